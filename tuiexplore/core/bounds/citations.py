"""Every numbered result of the two sources, and where it is in this program."""

import re
from typing import NamedTuple

TAN, NOTES = "Tan (2023)", "Yehudayoff's notes"


class Citation(NamedTuple):
    source: str
    label: str
    subject: str
    ids: tuple[str, ...] = ()
    """Of bounds, quantities or learners, or a function of `tuiexplore.information`."""
    command: str = ""
    remark: str = ""
    correction: str = ""


def _tan(label: str, subject: str, *ids: str, **more: str) -> Citation:
    return Citation(TAN, label, subject, ids, **more)


def _notes(label: str, subject: str, *ids: str, **more: str) -> Citation:
    return Citation(NOTES, label, subject, ids, **more)


_MAJORITY = "fourier --target majority -n 5"
_GAUSSIAN = "fourier --target halfspace"
_CHAIN = "run --learner lmn --target majority -n 3 -m 1..6 --view entropy"

CITATIONS = (
    _tan("Theorem 1", "A finite class is learnable", "risk_quantile.occam"),
    _tan("Theorem 2", "VC dimension, realisable", "risk_quantile.vc", "worst_case_lower"),
    _tan("Theorem 3", "VC dimension, agnostic", "risk_quantile.agnostic"),
    _tan("Theorem 4", "Compression gives learning", "risk_quantile.compression"),
    _tan("Theorem 5", "Gibbs's inequality", "information.kl_divergence"),
    _tan("Theorem 6", "Mutual information is not negative", "information.mutual_information"),
    _tan("Theorem 7", "Data processing", "mi.statistic"),
    _tan("Theorem 8", "The entropy of a Gaussian"),
    _tan("Theorem 9", "The gap from MI", "gap.mi"),
    _tan("Theorem 10", "The gap from ISMI", "gap.ismi"),
    _tan("Theorem 11", "The gap from CMI", "gap.cmi"),
    _tan("Theorem 12", "The Fourier expansion", "coefficient", command=_MAJORITY),
    _tan("Theorem 13", "Chow parameters determine a threshold function", "chow"),
    _tan("Theorem 14", "The gap of the Chow learner", "gap.mi.massey", command="run --preset chow"),
    _tan("Theorem 15", "Massey's bound on an integer's entropy", "mi.massey_target"),
    _tan("Theorem 16", "The parities are orthonormal"),
    _tan("Theorem 17", "Plancherel's identity"),
    _tan("Theorem 18", "Parseval's identity", "weight", command=_MAJORITY),
    _tan(
        "Theorem 19",
        "A threshold function from approximate Chow parameters",
        "chow",
        remark="Its algorithm is doubly exponential in 1/ε, and is not implemented. In its place "
        "chow minimises the convex function E ln cosh(w·χ) − w·μ̂/ρ + (λ/2)‖w‖².",
    ),
    _tan(
        "Theorem 20",
        "Chow's theorem for polynomial threshold functions",
        "chow",
        command="run --learner chow:degree=2 --target random_ptf -n 6 --view risk",
    ),
    _tan("Theorem 21", "The sample complexity of LMN", "risk_quantile.lmn"),
    _tan("Theorem 22", "The gap of LMN", "gap.mi.massey", command="run --preset lmn"),
    _tan("Theorem 23", "Peres's bound", "noise_sensitivity.peres", "concentration_degree.peres"),
    _tan(
        "Theorem 24",
        "The Hermite basis",
        "weight",
        command=_GAUSSIAN,
        correction="In Theorem 24, each polynomial h_k must be divided by √k! to have norm 1.",
    ),
    _tan(
        "Theorem 25",
        "The gap of the Hermite learner",
        "gap.ismi.hermite",
        command="run --preset hermite",
    ),
    _tan("Theorem 26", "The entropic central limit theorem", "divergence", command=_GAUSSIAN),
    _tan("Theorem 27", "The Gaussian has the most entropy", "ismi.hermite"),
    _tan("Theorem 28", "The rate of Theorem 26", "divergence_limit", command=_GAUSSIAN),
    _tan(
        "Theorem 29",
        "Risk from the error of the Hermite coefficients",
        "risk_quantile.hermite",
        command=_GAUSSIAN,
        remark="Its sharp form is P(h ≠ f) ≤ arcsin(‖μ̂ − ρcw‖/(ρc))/π, with c = √(2/π), "
        "wherever the argument is below 1.",
    ),
    _tan("Theorem 30", "The weak law of large numbers"),
    _tan("Theorem 31", "The central limit theorem"),
    _tan("Theorem 32", "Jensen's inequality"),
    _tan("Theorem 33", "Markov's inequality", "risk_quantile.mi"),
    _tan("Theorem 34", "Hoeffding's inequality"),
    _tan("Theorem 35", "Samples enough for a mean", "risk_quantile.lmn", "failure.rounding"),
    _tan("Theorem 36", "L'Hôpital's rule"),
    _tan("Theorem 37", "Change of variables"),
    _tan("Lemma 1", "Entropy is not negative", "information.entropy"),
    _tan("Lemma 2", "An injection keeps entropy"),
    _tan("Lemma 3", "Conditioning does not raise entropy", "information.conditional_entropy"),
    _tan("Lemma 4", "The chain rule", "information.conditional_entropy"),
    _tan("Lemma 5", "Entropy is subadditive", "mi.binomial", command=_CHAIN),
    _tan("Lemma 6", "Mutual information from entropies", "information.mutual_information"),
    _tan("Lemma 7", "Scaling keeps mutual information"),
    _tan(
        "Lemma 8",
        "Scaling shifts differential entropy",
        correction="In Lemma 8 the shift is ln|a| in each dimension.",
    ),
    _tan("Lemma 9", "A shift keeps differential entropy"),
    _tan("Lemma 10", "Concentration from influence", "concentration_degree.influence"),
    _tan("Lemma 11", "The influence of a monotone function", "concentration_degree.monotone"),
    _tan("Lemma 12", "Concentration from noise sensitivity", "concentration_degree.noise"),
    _tan("Lemma 13", "The information that a sum has on one term", "ismi.statistic"),
    _tan("Algorithm 1", "The low-degree algorithm", "lmn"),
    _notes("Lemma 1", "Uniform convergence makes ERM learn", "risk_quantile.agnostic"),
    _notes("Theorem 2", "The fundamental theorem of PAC learning", "uniform_gap.vc", "vc"),
    _notes("Theorem 3", "Haussler's bound on covers", "cover.haussler", command="class ltfs -n 3"),
    _notes("Theorem 4", "The approximation parameter", "approximation"),
    _notes("Theorem 5", "Compression gives learning", "risk_quantile.compression"),
    _notes(
        "Theorem 6",
        "Compression from VC dimension",
        *("minimax_compression", "dual_vc"),
        remark="Its size 2^O(d) has no constant, so no bound is drawn",
    ),
    _notes(
        "Theorem 7",
        "Compression from VC and dual VC dimension",
        *("minimax_compression", "scheme_size", "voters", "subsample_size"),
        command="run --learner minimax_compression:class=intervals -m 30 --trials 50",
        remark="The proof gives the size as k·t, which is measured. It has no constant for k ≈ d*, "
        "t ≈ d or O(d·d*), so no bound is drawn",
    ),
    _notes("Theorem 8", "The minimax theorem", "minimax_compression"),
    _notes("Theorem 9", "Little information, little overfitting", "abs_gap.mi", "gap_quantile.mi"),
    _notes("Theorem 10", "Little information gives stability", "tv_stability.mi"),
    _notes("Lemma 11", "The ISMIs sum to at most the MI", "ismi", command=_CHAIN),
    _notes("Lemma 12", "Pinsker's inequality", "tv_stability.ismi"),
    _notes(
        "Exercise 11",
        "In chapter 4: global stability gives replicability",
        "replicability_floor",
        command="run --learner erm --target majority -n 3 -m 2..10 --view stability",
    ),
)

_KINDS = {"th": "Theorem", "le": "Lemma", "al": "Algorithm", "ex": "Exercise"}
_LABEL = re.compile(
    r"(?<![a-z])(thm|theorem|lem|lemma|alg|algo|algorithm|ex|exercise)[\s._-]*0*(\d+)\b"
)


def cited(text: str) -> list[Citation] | None:
    """What text such as "thm 14" or "notes lemma 11" names. None if it is no such text."""
    if not (found := _LABEL.search(text := text.lower())):
        return None
    label, rest = f"{_KINDS[found[1][:2]]} {found[2]}", _LABEL.sub("", text)
    named = {
        TAN: re.search(r"tan|thesis|\bt\b", rest),
        NOTES: re.search(r"yehuda|notes|\by\b", rest),
    }
    sources = [source for source in named if named[source]] or list(named)
    return [each for each in CITATIONS if each.label == label and each.source in sources]
