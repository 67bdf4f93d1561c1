"""What each caption of the lecture `where-it-is-lost` says."""

from pytest import approx


def has_a_bound_ten_times_the_gap(s):
    return round(s("gap.mi.massey") / s("gap")) == 10


def loses_most_at_the_first_of_seven_steps(s):
    return len(s.steps) == 7 and s.first_step_loses_most(2.5)


def loses_under_two_percent_to_its_caps(s):
    return s("gap.mi.massey") / s.steps[-3].lower.low < 1.02


def loses_more_at_the_first_step_as_m_grows(s):
    return (
        s.first_step_loses_most(6)
        and -1 < s.grid.slope("gap").value < -0.85
        and s.low("tv_stability", x=100) / s.low("tv_stability") == approx(10**0.5, rel=0.15)
    )


def loses_most_at_the_first_step_for_lmn(s):
    return s.first_step_loses_most(2.5)


def loses_most_at_the_first_step_for_hermite(s):
    return s.first_step_loses_most(3) and round(s.steps[-1].factor.value, 2) == 1.06


def is_nearly_tight_for_erm(s):
    return s("gap.mi.class") / s.low("gap") < 1.5


STEPS = [
    has_a_bound_ten_times_the_gap,
    loses_most_at_the_first_of_seven_steps,
    loses_under_two_percent_to_its_caps,
    loses_more_at_the_first_step_as_m_grows,
    loses_most_at_the_first_step_for_lmn,
    loses_most_at_the_first_step_for_hermite,
    is_nearly_tight_for_erm,
]
