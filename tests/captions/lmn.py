"""What each caption of the lecture `lmn` says."""

import numpy as np


def has_nine_tenths_of_its_weight_up_to_degree_three(s):
    return sum(s.row("weight", k) for k in "0123") > 0.9


def has_a_tenth_of_the_risk_at_degree_three(s):
    return s.high("risk", 1) < s.low("risk") / 10


def has_three_times_the_gap_at_degree_three(s):
    return [s("coefficient_count", i) for i in (0, 1)] == [10, 130] and all(
        s.low(id, 1) > 3 * s.high(id) for id in ("gap", "gap.mi.massey")
    )


def is_least_at_degree_two_or_three(s):
    risks = [s.grid.report.number(where, "risk").value for where in s.grid.curve.points.values()]
    return np.argmin(risks) in (2, 3) and risks[-1] > 1.5 * min(risks)


STEPS = [
    has_nine_tenths_of_its_weight_up_to_degree_three,
    has_a_tenth_of_the_risk_at_degree_three,
    has_three_times_the_gap_at_degree_three,
    is_least_at_degree_two_or_three,
]
