"""The roots of the ladder: outcomes and information quantities, with their definitions."""

from typing import Literal, NamedTuple


class Quantity(NamedTuple):
    id: str
    kind: Literal["outcome", "information", "other"]
    words: str
    statement: str
    source: str = ""
    correction: str = ""
    nats: bool = False
    """Whether it is an amount of information, which a view may show in bits."""


def _outcome(id: str, words: str, statement: str) -> Quantity:
    return Quantity(id, "outcome", words, statement)


def _information(
    id: str, words: str, statement: str, source: str, correction: str = ""
) -> Quantity:
    return Quantity(id, "information", words, statement, source, correction, nats=True)


_ALL = (
    _outcome("risk", "risk", "E R, the chance of a mistake on a new example, noise included."),
    _outcome("train", "training error", "E R̂, the share of the sample that is misclassified."),
    _outcome("gap", "gap", "E G, where G = R − R̂. Bounds apply to its absolute value."),
    _outcome("abs_gap", "absolute gap", "E |G|, where G = R − R̂."),
    _outcome("risk_quantile", "risk quantile", "The (1−δ)-quantile of the risk R."),
    _outcome("gap_quantile", "gap quantile", "The (1−δ)-quantile of |G|, where G = R − R̂."),
    _outcome("failure", "chance of failure", "P(R > η + ε), where η is the label noise."),
    _information(
        "mi",
        "MI",
        "I(S;W): the mutual information between the sample and the output, as a function.",
        "Xu and Raginsky (2017); Tan (2023), section 3.2",
        "A deterministic learner on continuous data still has finite MI if its class is finite.",
    ),
    _information(
        "ismi",
        "ISMI",
        "I(Z_i;W), averaged over i: the information that the output has on one example.",
        "Bu, Zou and Veeravalli (2020); Tan (2023), section 3.3",
        "Summing each coefficient's own ISMI on the cube does not give an upper bound.",
    ),
    _information(
        "cmi",
        "CMI",
        "I(selector; W | supersample): of m pairs of examples one each is picked for training, "
        "and this is the information that the output has on the picks.",
        "Steinke and Zakynthinou (2020); Tan (2023), section 3.4",
    ),
    _information(
        "loss_cmi",
        "loss CMI",
        "(a+b)(ln 2 − h(a/(a+b))), with a = E[R(1−R̂)] and b = E[R̂(1−R)]: the information that "
        "one pair's difference of losses has on its selector.",
        "Derived here",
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
    Quantity(
        "coefficient",
        "other",
        "coefficient",
        "The target's Fourier coefficient E f(x)χ_S(x). Its estimate has mean μ, which is "
        "(1 − 2η) times this.",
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
        "slope",
        "other",
        "slope",
        "The least-squares slope of log value against log m or log n, over the upper half of "
        "the sweep, on the points that can be told from zero.",
    ),
)

QUANTITIES = {quantity.id: quantity for quantity in _ALL}


def root(id: str) -> str:
    return id.partition(".")[0]


def in_nats(id: str) -> bool:
    return root(id) in QUANTITIES and QUANTITIES[root(id)].nats
