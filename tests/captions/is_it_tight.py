"""What each caption of the lecture `is-it-tight` says."""

from pytest import approx


def has_a_gap_that_falls_as_one_over_m(s):
    return s.slope("gap", -1)


def has_a_bound_that_falls_as_the_root(s):
    return round(s("gap.ismi.hermite") / s("gap"), 1) == 4.5 and s.slope("gap.ismi.hermite", -0.5)


def grows_from_12_to_nearly_40(s):
    here, later = (s("gap.ismi.hermite", x=m) / s("gap", x=m) for m in (1000, 10_000))
    return round(here) == 12 and 37 < later < 40 and later / here == approx(10**0.5, rel=0.05)


def has_a_gap_that_grows_as_n_and_a_bound_as_its_root(s):
    return s.grid.axis == "n" and s.slope("gap", 1) and s.slope("gap.ismi.hermite", 0.5)


def loses_under_a_tenth_to_its_cap(s):
    return 1 < s("gap.ismi.hermite") / s("gap.ismi.statistic") < 1.1


def has_a_gap_near_the_square_of_its_bound(s):
    return (
        s("gap") == approx(9 / 20_000, rel=0.02) and 0.5 < s("gap.ismi.hermite") ** 2 / s("gap") < 2
    )


STEPS = [
    has_a_gap_that_falls_as_one_over_m,
    has_a_bound_that_falls_as_the_root,
    grows_from_12_to_nearly_40,
    has_a_gap_that_grows_as_n_and_a_bound_as_its_root,
    loses_under_a_tenth_to_its_cap,
    has_a_gap_near_the_square_of_its_bound,
]
