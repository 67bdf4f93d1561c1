"""The outcomes and information quantities that bounds apply to, with their definitions."""

from typing import Literal, NamedTuple


class Quantity(NamedTuple):
    """The definition of a row's id: a short label (`words`), a statement and a source."""

    id: str
    kind: Literal["outcome", "information", "other"]
    words: str
    statement: str
    source: str = ""
    nats: bool = False
    """Whether it is an amount of information, which a view may show in bits."""


def _outcome(id: str, words: str, statement: str) -> Quantity:
    return Quantity(id, "outcome", words, statement)


def _information(id: str, words: str, statement: str, source: str) -> Quantity:
    return Quantity(id, "information", words, statement, source, nats=True)


_NOTES = "Yehudayoff's notes, chapter 4"
_THEOREM_7 = "Yehudayoff's notes, the proof of Theorem 7"
_ALL = (
    _outcome(
        "risk",
        "risk",
        "The average loss on a new example, E R. For the 0-1 loss it is the chance of a mistake.",
    ),
    _outcome(
        "train",
        "training error",
        "The average loss on the sample, E R̂. For the 0-1 loss it is the share misclassified.",
    ),
    _outcome(
        "gap",
        "gap",
        "The average of true error minus training error: E G, where G = R − R̂. Bounds apply to "
        "its absolute value.",
    ),
    _outcome(
        "abs_gap", "absolute gap", "The average size of true error minus training error: E |R − R̂|."
    ),
    _outcome(
        "risk_quantile",
        "risk quantile",
        "The risk R that all but a share δ of runs stay within: its (1−δ)-quantile.",
    ),
    _outcome("gap_quantile", "gap quantile", "The (1−δ)-quantile of |G|, where G = R − R̂."),
    _outcome("failure", "chance of failure", "P(R > η + ε), where η is the label noise."),
    _outcome("uniform_gap", "uniform gap", "E max |G(h)|, over the members h of a finite class."),
    _outcome("risk_median", "median risk", "The median of the risk R. It needs no finite mean."),
    _outcome(
        "excess_risk",
        "excess risk",
        "E R − R*, where R* is the least risk in the learner's class.",
    ),
    _outcome(
        "excess_failure",
        "chance of excess above ε",
        "P(R > R* + ε), where R* is the least risk in the learner's class.",
    ),
    _information(
        "mi",
        "MI",
        "I(S;W): the mutual information between the sample and the output, as a function.",
        "Russo and Zou (2016); Xu and Raginsky (2017); Tan (2023), section 3.2",
    ),
    _information(
        "ismi",
        "ISMI",
        "I(Z_i;W), averaged over i: the information that the output has on one example.",
        "Bu, Zou and Veeravalli (2020); Tan (2023), section 3.3",
    ),
    _information(
        "cmi",
        "CMI",
        "I(selector; W | supersample): of m pairs of examples one each is picked for training, "
        "and this is the information that the output has on the picks.",
        "Steinke and Zakynthinou (2020); Tan (2023), section 3.4",
    ),
    _information(
        "prediction_cmi",
        "prediction CMI",
        "The CMI of the output's predictions on the supersample, given the coins. It is at most "
        "the CMI if the learner has no coins.",
        "After Harutyunyan, Raginsky, Ver Steeg and Galstyan (2021)",
    ),
    _information(
        "loss_cmi",
        "loss CMI",
        "(a+b)(ln 2 − h(a/(a+b))), with a = E[R(1−R̂)] and b = E[R̂(1−R)]: the information that "
        "one pair's difference of losses has on its selector. Under a real-valued loss ℓ, scaled "
        "to lie from 0 to 1, it is that of a coin with chance ℓ, and less than that of ℓ itself.",
        "Wang and Mao (2023)",
    ),
    _information(
        "pair_cmi",
        "pair CMI",
        "I(the two predictions on pair i; its selector | supersample), averaged over i and not "
        "given the coins. It lies between the loss CMI and CMI/m.",
        "After Harutyunyan, Raginsky, Ver Steeg and Galstyan (2021)",
    ),
    _information(
        "sibson",
        "Sibson's information",
        "I_α(S;W), of the order that the setting alpha gives.",
        "Sibson (1969)",
    ),
    _information(
        "leakage",
        "maximal leakage",
        "ln Σ_w max_s P(w|s), over the samples s that can occur.",
        "Issa, Kamath and Wagner (2016)",
    ),
    _information(
        "output_entropy",
        "output entropy H",
        "H(W), the entropy of the output as a function. Without coins it equals the MI.",
        _NOTES,
    ),
    _information(
        "collision_entropy",
        "collision entropy H₂",
        "−ln of the chance that two runs, each with its own sample and coins, give one output.",
        _NOTES,
    ),
    _information(
        "min_entropy",
        "min-entropy H∞",
        "−ln of the chance of the likeliest output. That chance is the global stability.",
        f"Bun, Livni and Moran (2020), for global stability; {_NOTES}",
    ),
    Quantity(
        "replicability",
        "information",
        "replicability",
        "The chance that two runs on independent samples, with the same coins, give one output.",
        f"Impagliazzo, Lei, Pitassi and Sorrell (2022); {_NOTES}",
    ),
    Quantity(
        "tv_stability",
        "information",
        "TV stability",
        "The total variation between the joint law of the output and one example, and the "
        "product of their laws. Smaller is more stable.",
        _NOTES,
    ),
    Quantity(
        "replace_one",
        "information",
        "replace-one change",
        "E D. One example is replaced by a fresh one, and the learner is fitted again with the "
        "same coins. D is the largest change in the loss on any example. Under the 0-1 loss, E D "
        "is the chance that some prediction changes. Smaller is more stable.",
        "After Bousquet and Elisseeff (2002)",
    ),
    Quantity(
        "coefficient",
        "other",
        "coefficient",
        "The target's Fourier coefficient E f(x)χ_S(x). The mean μ of y·χ_S(x) is ρ = 1 − 2η "
        "times this, so the Fourier view divides its estimates by ρ.",
        "Tan (2023), section 4.1",
    ),
    Quantity(
        "coefficient_entropy",
        "other",
        "entropy of a coefficient",
        "The entropy of one estimated coefficient, which is that of Bin(m, (1+μ)/2).",
        "Tan (2023), eq. 4.19",
        nats=True,
    ),
    Quantity(
        "unseen_risk",
        "other",
        "risk on the rows not drawn",
        "On a table, the mean error on the rows that are not in the sample, over the trials that "
        "leave some out. Cross-validation estimates the like. The risk counts drawn rows too.",
    ),
    Quantity(
        "gap_median",
        "other",
        "median gap",
        "The median of true error minus training error. It is given under an unbounded loss, where "
        "the mean may be infinite.",
    ),
    Quantity(
        "chow_error",
        "other",
        "error of the estimates",
        "The mean of ‖μ̂/ρ − f̂‖₂, over the coefficients that a learner on the cube reads.",
        "Tan (2023), section 4.6",
    ),
    Quantity("compression_size", "other", "examples kept", "The mean size of the compression set."),
    Quantity(
        "side_information",
        "other",
        "side information",
        "The mean length of what reconstruction needs beyond the kept examples.",
        nats=True,
    ),
    Quantity("voters", "other", "voters", "The mean number k of subsamples that vote.", _THEOREM_7),
    Quantity(
        "subsample_size",
        "other",
        "largest subsample",
        "The mean of t, the most examples that any one voter keeps.",
        _THEOREM_7,
    ),
    Quantity(
        "scheme_size",
        "other",
        "size of the scheme, k·t",
        "The mean of k·t, which the proof takes as the size of the compression. It is at least the "
        "examples kept, since voters share some. The proof has no constant for k ≈ d* or t ≈ d.",
        _THEOREM_7,
    ),
    Quantity(
        "replicability_floor",
        "other",
        "global stability⁴",
        "ρ⁴, where ρ = exp(−H∞) is the global stability. The replicability is at least this.",
        f"{_NOTES}, Exercise 11",
    ),
    Quantity("mistakes", "other", "mistakes", "The mean number of updates while learning."),
    Quantity(
        "measured",
        "other",
        "really needed",
        "The least m at which the chance of failure is at most δ.",
    ),
    Quantity(
        "measured_excess",
        "other",
        "really needed to near the best",
        "The least m at which P(R > R* + ε) is at most δ, where R* is the least risk in the "
        "learner's class.",
        "Tan (2023), Definition 3; Yehudayoff's notes, chapter 2",
    ),
    Quantity(
        "worst_case_lower",
        "other",
        "worst-case lower bound",
        "(d−1)/(32ε). Any learner needs this many examples on the hardest distribution, if the "
        "class has VC dimension d ≥ 2, ε ≤ 1/8 and δ ≤ 1/100.",
        "Ehrenfeucht, Haussler, Kearns and Valiant (1989)",
    ),
    Quantity(
        "slope",
        "other",
        "slope",
        "The least-squares slope of log value against log m or log n, over the upper half of "
        "the sweep. It is withheld unless every point there can be told from zero.",
    ),
)

QUANTITIES = {quantity.id: quantity for quantity in _ALL}
ENTROPIES = ("output_entropy", "collision_entropy", "min_entropy")
OUTCOMES = tuple(quantity.id for quantity in _ALL if quantity.kind == "outcome")
AGAINST_THE_BEST = ("excess_risk", "excess_failure")
"""The outcomes that need the least risk in the learner's class."""
OF_OUTPUT = tuple(id for id in OUTCOMES if id not in ("uniform_gap", *AGAINST_THE_BEST))
"""The outcomes that follow from the output's own errors."""
PER_TRIAL = (
    *("risk", "train", "gap", "excess_risk", "posterior_kl", "uniform_gap", "compression_size"),
    *("mistakes", "side_information", "voters", "subsample_size", "scheme_size", "chow_error"),
)
"""The per-trial values for claims and certificates, besides certificates and users' values."""
EACH_TRIAL = "each trial"
"""A special id that, among the wanted rows, asks for the trials themselves or their law."""


def root(id: str) -> str:
    """Return the first part of a dotted id, such as gap for gap.mi."""
    return id.partition(".")[0]


def in_nats(id: str) -> bool:
    """Return whether the rows with this id are amounts of information, measured in nats."""
    return root(id) in QUANTITIES and QUANTITIES[root(id)].nats
