"""Definitions of the other rows: properties of classes, targets, tables and proofs."""

from tuiexplore.core.results.quantities import Quantity

_NOTES = "Yehudayoff's notes, chapter"
_TAN = "Tan (2023), section "


def _property(id: str, words: str, statement: str, source: str) -> Quantity:
    return Quantity(id, "other", words, statement, source)


_ALL = (
    _property("size", "members", "|H|, the number of distinct functions.", ""),
    _property(
        "vc",
        "VC dimension",
        "The most points on which the class shows every pattern of labels.",
        f"Vapnik and Chervonenkis (1971); {_NOTES} 2",
    ),
    _property(
        "dual_vc",
        "dual VC dimension",
        "The VC dimension with the roles of points and hypotheses exchanged.",
        f"{_NOTES} 3",
    ),
    _property(
        "dual_vc.exponential",
        "its bound, 2^(VC+1)",
        "The dual VC dimension is below 2^(d+1), for VC dimension d.",
        f"{_NOTES} 3, Exercise 5",
    ),
    _property(
        "chow_unique",
        "functions with their own Chow parameters",
        "How many of all the functions on the cube share their Chow parameters with no other. "
        "Every threshold function is among them, and up to n = 4 no other is.",
        "Chow (1961); Tannenbaum (1961); the proof of Tan (2023), Theorem 13",
    ),
    _property("growth", "patterns", "The most patterns of labels on any m points.", f"{_NOTES} 2"),
    _property(
        "growth.sauer",
        "Sauer's bound",
        "Σ_{i≤d} C(m,i), for VC dimension d.",
        f"Sauer (1972), Shelah and Perles; {_NOTES} 2, Exercise 3",
    ),
    _property(
        "cover",
        "cover number",
        "The fewest members such that every member is less than ε from one. The distance is the "
        "chance of disagreeing.",
        f"{_NOTES} 2",
    ),
    _property(
        "cover.haussler",
        "Haussler's bound",
        "e(d+1)(2e/ε)^d, for VC dimension d and any distribution.",
        "Haussler (1995); Yehudayoff's notes, Theorem 3",
    ),
    _property(
        "approximation",
        "approximation parameter",
        "The fewest points, with repeats, on which every member's share of +1 is less than 1/10 "
        "from its chance. It is given for the chosen distribution; the notes take the worst one.",
        "Yehudayoff's notes, Theorem 4",
    ),
    _property(
        "weight", "weight", "The sum of the squared coefficients of one degree.", _TAN + "5.1"
    ),
    _property("degree", "degree", "The highest degree that has any weight.", _TAN + "5.2.5"),
    _property(
        "influence", "influence", "The chance that flipping one coordinate changes f.", _TAN + "5.2"
    ),
    _property(
        "total_influence",
        "total influence",
        "I[f], the sum of the influences, which is also Σ |S|·f̂(S)².",
        _TAN + "5.2",
    ),
    _property(
        "noise_sensitivity",
        "noise sensitivity",
        "NS_γ, the chance that f changes when each coordinate is flipped with probability γ. On "
        "Gaussian points, the two have correlation 1 − 2γ.",
        _TAN + "5.2",
    ),
    _property(
        "noise_sensitivity.peres",
        "Peres's bound",
        "NS_γ ≤ s/√⌊1/γ⌋, for a function of s halfspaces.",
        "Peres (2021); Tan (2023), Theorem 23",
    ),
    _property(
        "concentration_degree",
        "true degree",
        "The least degree with weight at most ε above it.",
        _TAN + "5.1",
    ),
    _property(
        "concentration_degree.influence",
        "via influence",
        "The weight above degree I[f]/ε is at most ε.",
        "O'Donnell (2021); Tan (2023), Lemma 10",
    ),
    _property(
        "concentration_degree.monotone",
        "via monotonicity",
        "The same with the total influence of majority, which no monotone function passes.",
        "O'Donnell (2021); Tan (2023), Lemma 11",
    ),
    _property(
        "concentration_degree.noise",
        "via noise sensitivity",
        "The weight above degree 1/γ is at most 3·NS_γ. This is for the largest γ with 3·NS_γ ≤ ε.",
        "O'Donnell (2021); Tan (2023), Lemma 12",
    ),
    _property(
        "concentration_degree.peres",
        "via Peres's bound",
        "⌈(3s/ε)²⌉, for a function of s halfspaces.",
        "Tan (2023), Lemma 12 and Theorem 23",
    ),
    _property(
        "coefficient_count",
        "coefficients",
        "How many coefficients lie at or below a degree: what it would cost lmn. In a run, the "
        "learner's N.",
        _TAN + "5.2",
    ),
    _property(
        "divergence",
        "divergence",
        "The KL divergence of a sum of m half-normals from the Gaussian of its mean and variance.",
        "Barron (1986); Tan (2023), Theorem 26",
    ),
    _property(
        "divergence_limit",
        "0.990566/12m",
        "What the divergence tends to: a half-normal's squared skewness over 12m.",
        "Bobkov, Chistyakov and Götze (2013); Tan (2023), Theorem 28",
    ),
    _property(
        "loss_width", "width of the loss", "b − a, for a loss from a to b other than 0-1.", ""
    ),
    _property(
        "least_risk",
        "least risk in the class",
        "R*, the least risk of any member of the learner's class.",
        f"Tan (2023), Definition 3; {_NOTES} 2",
    ),
    _property("largest_loss", "largest loss", "b, for a loss from a to b other than 0-1.", ""),
    _property(
        "inequality",
        "inequality",
        "The larger side less the smaller, for an inequality of the Stability view. Its reason is "
        "holds, fails or undecided.",
        f"{_NOTES} 4",
    ),
    _property(
        "step",
        "step of a proof",
        "The factor that one step loses: a row of the proof over the one before it.",
        "",
    ),
    _property(
        "worst_step", "worst step", "The step that loses most, if the intervals settle it.", ""
    ),
    _property(
        "certificate",
        "certificate",
        "The mean, over samples, of a bound on the risk that is computed from one sample and holds "
        "with probability 1 − δ. It is random, and no bound on the risk's quantile.",
        "",
    ),
    _property(
        "certificate_failure",
        "failures of a certificate",
        "The share of trials whose risk is above their certificate. It should be at most δ.",
        "",
    ),
    _property(
        "certificate_spread",
        "spread of a certificate",
        "Its standard deviation from one sample to the next.",
        "",
    ),
    _property("table_rows", "rows of the table", "Those that samples are drawn from.", ""),
    _property(
        "positive_share",
        "share of +1",
        "Of a table's rows; with more classes, the largest one's share. Its note names the labels.",
        "",
    ),
)

PROPERTIES = {measure.id: measure for measure in _ALL}
