"""What each caption of the lecture `notes-4` says."""

import math

from pytest import approx

from captions.slide import BIT


def has_an_mi_of_19_hundredths(s):
    return round(s.row("mi", "X;Y") / BIT, 2) == 0.19


def shows_that_conditioning_raises_information(s):
    return s.row("mi", "X;Y") == 0 and s.row("cmi", "X;Y|Z") == approx(BIT)


def orders_three_learners_by_information(s):
    return s("mi") > s("mi", 1) > s("mi", 2) == 0


def has_a_bound_that_holds_and_falls(s):
    return s.bounds("abs_gap.mi") and all(s(id) < s(id, x=1) for id in ("abs_gap", "abs_gap.mi"))


def costs_at_most_the_logarithm_of_its_cover(s):
    return s("mi.class") == approx(math.log(41)) and s.high("train") < 0.1


def has_ismi_that_adds_up_to_at_most_mi(s):
    return all(x * s("ismi", x=x) <= s("mi", x=x) + 1e-12 for x in s.grid.xs)


def has_stability_bounded_by_ismi(s):
    return s.bounds("tv_stability.ismi")


def has_a_stability_bound_half_that_of_mi(s):
    return s("gap") < s("gap.tv_stability") == approx(s("gap.mi") / 2, rel=0.1)


def is_stable_and_overfits(s):
    return all(
        s(id, x=m) == v for m in s.grid.xs for id, v in (("gap.tv_stability", 0), ("abs_gap", 0.5))
    )


def is_more_replicable_when_rounded(s):
    return s.low("replicability", 1) > s.high("replicability")


def orders_its_three_entropies(s):
    return s("min_entropy") < s("collision_entropy") < s("output_entropy")


STEPS = [
    has_an_mi_of_19_hundredths,
    shows_that_conditioning_raises_information,
    orders_three_learners_by_information,
    has_a_bound_that_holds_and_falls,
    costs_at_most_the_logarithm_of_its_cover,
    has_ismi_that_adds_up_to_at_most_mi,
    has_stability_bounded_by_ismi,
    has_a_stability_bound_half_that_of_mi,
    is_stable_and_overfits,
    is_more_replicable_when_rounded,
    orders_its_three_entropies,
]
