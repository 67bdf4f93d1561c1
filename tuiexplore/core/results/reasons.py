"""The codes that say why a number is missing, or what caveat it has.

Code should test these codes. The note beside each number is only for people to read.
"""

from typing import Literal

Reason = Literal[
    "foreign", "assumption", "too_large", "not_enumerable", "no_trials", "few_trials", "pending",
    "not_asked", "refused", "unrepeatable", "undefined", "no_error", "no_power_law", "not_reached",
    "continuous", "overflow", "quadrature", "fresh_points", "given_coins", "random_target",
    "one_sided", "bracket", "plug_in", "listed_in_part", "holds", "fails", "undecided", "other",
    "own_value", "contradicted", "over_budget", "heavy_tail", "some_refused",
]  # fmt: skip

REASONS: dict[Reason, str] = {
    "foreign": "it assumes a kind of learner that this is not",
    "assumption": "an assumption fails on this problem, or at this m",
    "too_large": "the problem is too large to enumerate",
    "not_enumerable": "no problem of this kind can be enumerated",
    "no_trials": "it needs trials",
    "few_trials": "it needs more trials",
    "pending": "it is not computed yet",
    "not_asked": "it was not asked for",
    "refused": "the learner refused to be fitted",
    "unrepeatable": "the same sample and coins gave two hypotheses",
    "undefined": "a formula has no value here",
    "no_error": "the learner made no error, so there is no slope",
    "no_power_law": "no power law can be fitted",
    "not_reached": "no m, or no degree, that was tried is enough",
    "continuous": "the output is continuous",
    "overflow": "it is too large for a floating-point number",
    "quadrature": "it is by quadrature, which gives a chance under 1e-12 as 0",
    "fresh_points": "each trial's risk is measured on fresh points",
    "given_coins": "it is given the learner's coins",
    "random_target": "each n has its own random target",
    "one_sided": "a search was not exhaustive, and the limits are certain",
    "bracket": "low and high enclose the truth, and the value is only their midpoint",
    "plug_in": "it is a plug-in estimate, which is biased low",
    "listed_in_part": "not every index has a row",
    "holds": "the inequality holds",
    "fails": "the inequality fails",
    "undecided": "the intervals overlap",
    "own_value": "the mean of your learner's own value, whose tails are taken to be as seen",
    "over_budget": "it needs more fits than --fits allows",
    "contradicted": "the ends of a bracket cross, so a stated fact is almost surely false",
    "heavy_tail": "rare samples give so large a loss that its mean or its variance is infinite",
    "some_refused": "it leaves out the fits that were refused, so no bound is held against it",
    "other": "only the note says why",
}
