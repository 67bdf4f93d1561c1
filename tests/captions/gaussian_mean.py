"""What each caption of the lecture `gaussian-mean` says."""

from pytest import approx

from captions.slide import BIT


def has_a_gap_of_four_tenths(s):
    return s("gap") == approx(0.4)


def has_infinite_mi_and_finite_ismi(s):
    return s.number("mi").method == "infinite" and round(s("ismi") / BIT, 2) == 0.15


def has_a_bound_from_its_cumulant_alone(s):
    return s("gap.ismi") is None and round(s("gap.cumulant") / s("gap"), 1) == 2.2


def has_finite_mi_with_jitter(s):
    return round(s("mi") / BIT, 1) == 3.5 and s("gap") == approx(0.4)


def drifts_to_22_times_the_gap(s):
    return (
        s.slope("gap", -1)
        and s.slope("gap.cumulant", -0.5)
        and round(s("gap.cumulant") / s("gap")) == 22
    )


def loses_under_two_percent_at_its_last_step(s):
    return s("gap.cumulant.variance") / s("gap.cumulant") < 1.02


STEPS = [
    has_a_gap_of_four_tenths,
    has_infinite_mi_and_finite_ismi,
    has_a_bound_from_its_cumulant_alone,
    has_finite_mi_with_jitter,
    drifts_to_22_times_the_gap,
    loses_under_two_percent_at_its_last_step,
]
