"""What each caption of the lecture `mi-cmi-ismi` says."""

from pytest import approx

from captions.slide import BIT


def has_an_ismi_that_falls(s):
    return all(s("ismi", x=x + 1) < s("ismi", x=x) for x in range(1, 8))


def has_its_tightest_bound_from_ismi(s):
    return s("gap.ismi") < s.low("gap.cmi") and all(
        s("gap.ismi", x=x) <= s("gap.mi", x=x) + 1e-12 for x in s.grid.xs
    )


def has_infinite_mi_and_small_cmi(s):
    return s.number("mi").method == "infinite" and s("cmi") < 3 * BIT and s("gap.cmi") < 1


def reveals_its_whole_selector(s):
    return s("cmi") == approx(100 * BIT) and s("gap.cmi") > 1 > s("gap.ismi.hermite")


STEPS = [
    has_an_ismi_that_falls,
    has_its_tightest_bound_from_ismi,
    has_infinite_mi_and_small_cmi,
    reveals_its_whole_selector,
]
