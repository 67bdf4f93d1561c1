"""The index of Yehudayoff's notes: results, exercises, definitions, equations and sections."""

from typing import Any

from tuiexplore.core.bounds.sources.citation import NOTES, Citation

_SUMMED = 'check "m*ismi <= mi" --learner lmn --target majority -n 3 -m 1..6'
_REPEATS = "run --learner erm --target majority -n 3 -m 2..10 --view stability"


def _at(label: str, subject: str, *ids: str, **more: Any) -> Citation:
    return Citation(NOTES, label, subject, ids, **more)


_RESULTS = (
    _at("Lemma 1", "Uniform convergence makes ERM learn", "risk_quantile.agnostic"),
    _at("Theorem 2", "The fundamental theorem of PAC learning", "uniform_gap.vc", "vc"),
    _at(
        "Theorem 3",
        "Haussler's bound on covers",
        "cover.haussler",
        command="class ltfs -n 3",
        credit="Haussler",
    ),
    _at("Theorem 4", "The approximation parameter", "approximation"),
    _at("Theorem 5", "Compression gives learning", "risk_quantile.compression"),
    _at(
        "Theorem 6",
        "Compression from VC dimension",
        *("minimax_compression", "dual_vc"),
        remark="The scheme also keeps a little side information. Its size 2^O(d) has no constant, "
        "so no bound is drawn. It is an open question whether size O(d) is always possible.",
        credit="Moran and Yehudayoff",
    ),
    _at(
        "Theorem 7",
        "Compression from VC and dual VC dimension",
        *("minimax_compression", "scheme_size", "voters", "subsample_size"),
        command="run --learner minimax_compression:class=intervals -m 30 --trials 50",
        remark="The proof gives the size as k·t, which is measured. It has no constant for k ≈ d*, "
        "t ≈ d or O(d·d*), so no bound is drawn",
    ),
    _at("Theorem 8", "The minimax theorem", "minimax_compression", credit="von Neumann"),
    _at(
        "Theorem 9",
        "Little information, little overfitting",
        "abs_gap.mi",
        "gap_quantile.mi",
        credit="Bassily, Moran, Nachum, Shafer and Yehudayoff",
    ),
    _at("Theorem 10", "Little information gives stability", "tv_stability.mi"),
    _at("Lemma 11", "The ISMIs sum to at most the MI", "ismi", command=_SUMMED),
    _at("Lemma 12", "Pinsker's inequality", "tv_stability.ismi"),
)
_EXERCISES = (
    _at(
        "Exercise 1",
        "No classifier beats the Bayes optimal one",
        "bayes",
        command="run --learner bayes --learner lmn -n 5 --noise 0.1 --view risk",
        chapter=2,
    ),
    _at(
        "Exercise 2", "The VC dimension of halfspaces", "vc", command="class halfplanes", chapter=2
    ),
    _at(
        "Exercise 3",
        "A weak form of Haussler's theorem, from the Sauer-Shelah-Perles bound",
        "growth.sauer",
        "cover.haussler",
        command="class intervals",
        chapter=2,
    ),
    _at(
        "Exercise 4",
        "The approximation parameter is at least of the order of VC",
        "approximation",
        command="class ltfs -n 3",
        chapter=2,
    ),
    _at(
        "Exercise 1",
        "Halfspaces compress to 2d examples",
        "svm",
        command="run --learner svm -n 2 -m 40 --view sample",
        chapter=3,
    ),
    _at("Exercise 2", "Prove equation (3.1)", "growth.sauer", command="class intervals", chapter=3),
    _at(
        "Exercise 3",
        "A sample size that makes equation (3.2) true",
        "risk_quantile.compression",
        command="samples --learner rectangle -n 2",
        chapter=3,
    ),
    _at("Exercise 4", "Write the proof of Theorem 5 again", "risk_quantile.compression", chapter=3),
    _at(
        "Exercise 5",
        "The dual VC dimension is below 2^(VC+1)",
        "dual_vc.exponential",
        command="class ltfs -n 3",
        chapter=3,
    ),
    _at("Exercise 1", "Entropy is not negative", "information.entropy", chapter=4),
    _at(
        "Exercise 2",
        "The uniform law has the most entropy",
        "mi.class",
        command="run --learner erm --target majority -n 3 -m 1..6 --view entropy",
        chapter=4,
    ),
    _at(
        "Exercise 3",
        "Conditional entropy as an average",
        "information.conditional_entropy",
        chapter=4,
    ),
    _at(
        "Exercise 4",
        "Conditioning does not raise entropy",
        "information.conditional_entropy",
        chapter=4,
    ),
    _at(
        "Exercise 5",
        "Mutual information is 0 just under independence",
        "information.mutual_information",
        chapter=4,
    ),
    _at(
        "Exercise 6",
        "The chain rule for mutual information",
        "information.conditional_mutual_information",
        chapter=4,
    ),
    _at(
        "Exercise 7",
        "A learner of low information cost, for a known distribution",
        "cover",
        command="run --learner cover:class=intervals -m 1..20 --view entropy",
        remark="A cover of fixed radius shows the idea. For every m the exercise needs a radius of "
        "about 1/(10m), which is where its d log m comes from.",
        chapter=4,
    ),
    _at(
        "Exercise 8",
        "Total variation is half the sum of the differences",
        "information.total_variation",
        chapter=4,
    ),
    _at(
        "Exercise 9",
        "A stable learner does not overfit",
        "gap.tv_stability",
        "all_or_nothing",
        command="run --learner all_or_nothing -m 10..500 --trials 200 --show abs_gap",
        chapter=4,
    ),
    _at(
        "Exercise 10",
        "The uniform law has the most min-entropy",
        "min_entropy",
        "information.renyi_entropy",
        chapter=4,
    ),
    _at(
        "Exercise 11",
        "Global stability gives replicability",
        "replicability_floor",
        command=_REPEATS,
        chapter=4,
    ),
    _at(
        "Exercise 12",
        "The uniform law has the most collision entropy",
        "collision_entropy",
        "information.renyi_entropy",
        chapter=4,
    ),
)
# The notes do not number their definitions or sections, so each goes by its term or its title.
_DEFINITIONS = (
    _at("Definition: learning algorithm", "A map from samples to hypotheses"),
    _at("Definition: proper", "Every output is in the class", "erm"),
    _at("Definition: population loss", "The mean loss on a new example", "risk"),
    _at("Definition: empirical loss", "The mean loss on the sample", "train"),
    _at("Definition: realizable", "The class has a least population loss of 0", "least_risk"),
    _at(
        "Definition: realizable PAC", "The mean risk can be brought below any ε", "risk", "measured"
    ),
    _at(
        "Definition: agnostic PAC",
        "The mean risk can be brought within any ε of the class's best",
        "excess_risk",
    ),
    _at(
        "Definition: uniform convergence",
        "The largest gap in the class can be made small",
        "uniform_gap",
    ),
    _at("Definition: ball", "The hypotheses that are near a given one", "cover"),
    _at("Definition: cover number", "The fewest balls that hold the whole class", "cover"),
    _at("Definition: approximation", "A few points that stand for a distribution", "approximation"),
    _at("Definition: shattering", "Every pattern of labels is shown", "growth"),
    _at("Definition: VC dimension", "The size of the largest shattered set", "vc"),
    _at(
        "Definition: sample compression scheme",
        "A few examples, which give back every label of the sample",
        "compression_size",
        credit="Littlestone and Warmuth",
    ),
    _at("Definition: dual class", "Points and hypotheses, with their roles exchanged", "dual_vc"),
    _at("Definition: entropy", "The mean surprise of an outcome", "information.entropy"),
    _at(
        "Definition: conditional entropy",
        "The entropy that is left once another variable is known",
        "information.conditional_entropy",
    ),
    _at(
        "Definition: mutual information",
        "The entropy that another variable removes",
        "information.mutual_information",
    ),
    _at(
        "Definition: conditional mutual information",
        "Mutual information, given a third variable",
        "information.conditional_mutual_information",
    ),
    _at(
        "Definition: information cost",
        "The mutual information between the sample and the output",
        "mi",
    ),
    _at("Definition: overfitting", "A mean absolute gap above 1/10", "abs_gap"),
    _at(
        "Definition: perturbation",
        "One example of the sample is replaced",
        "tv_stability",
        "replace_one",
    ),
    _at(
        "Definition: total variation",
        "The most by which two laws differ on an event",
        "information.total_variation",
    ),
    _at(
        "Definition: stable",
        "Fixing one example moves the output's law by under 1/10, on average",
        "tv_stability",
    ),
    _at(
        "Definition: replicable",
        "Two samples with the same coins likely give one output",
        "replicability",
        credit="Impagliazzo, Lei, Pitassi and Sorrell",
    ),
    _at(
        "Definition: global stability",
        "Some one output has a decent chance",
        "min_entropy",
        credit="Bun, Livni and Moran",
    ),
    _at("Definition: min-entropy", "Minus the logarithm of the largest chance", "min_entropy"),
    _at(
        "Definition: colliding",
        "Two independent runs likely give one output",
        "collision_entropy",
        credit="Chase, Moran and Yehudayoff",
    ),
    _at(
        "Definition: Renyi entropy",
        "Minus the logarithm of the chance of a collision",
        "collision_entropy",
    ),
)
_EQUATIONS = (
    _at("Equation 3.1", "How many small subsamples there are", "growth.sauer"),
    _at("Equation 3.2", "The chance that a compression scheme fails", "risk_quantile.compression"),
)
_SECTIONS = (
    _at("Chapter 1", "Introduction"),
    _at("Chapter 2", "Basic definitions", remark="See the lecture notes-2."),
    _at("Section: PAC", "In chapter 2", "risk", "failure"),
    _at("Section: Uniform convergence", "In chapter 2", "uniform_gap"),
    _at("Section: A metric perspective", "In chapter 2", "cover"),
    _at("Section: Approximations", "In chapter 2", "approximation"),
    _at("Section: VC dimension", "In chapter 2", "vc"),
    _at("Chapter 3", "Sample compression schemes", remark="See the lecture notes-3."),
    _at("Section: Basic definitions", "In chapter 3", "compression_size"),
    _at("Section: Compression and learning", "In chapter 3", "risk_quantile.compression"),
    _at("Section: Learning and compression", "In chapter 3", "minimax_compression"),
    _at("Chapter 4", "Information complexity and stability", remark="See the lecture notes-4."),
    _at("Section: Information theory", "In chapter 4", "information.entropy"),
    _at("Section: Information cost", "In chapter 4", "mi"),
    _at("Section: Overfitting", "In chapter 4", "abs_gap.mi"),
    _at("Section: Stability", "In chapter 4", "tv_stability"),
    _at(
        "Section: Other notions",
        "In chapter 4",
        "replicability",
        "min_entropy",
        "collision_entropy",
    ),
)
LECTURE_NOTES = (*_RESULTS, *_EXERCISES, *_DEFINITIONS, *_EQUATIONS, *_SECTIONS)
