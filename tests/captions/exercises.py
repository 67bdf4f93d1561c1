"""What each caption of the lecture `exercises` says."""

import math

from pytest import approx

from captions.slide import BIT


def needs_21(s):
    return s.needs(21) and [round(s("failure", x=m), 4) for m in (20, 21)] == [0.0115, 0.0092]


def shows_that_conditioning_raises_information(s):
    return s.row("mi", "X;Z") == approx(0) and s.row("cmi", "X;Z|Y") == approx(BIT)


def has_the_growth_of_intervals(s):
    return s.row("vc") == 2 and [s.row("growth", str(m)) for m in (3, 4, 5)] == [7, 11, 16]


def falls_faster_than_its_bound(s):
    return s.slope("gap", -1) and s.slope("gap.ismi.hermite", -0.5)


def reveals_under_three_bits_and_less_with_more_examples(s):
    return s("mi.class") == approx(3 * BIT) and s("mi", x=10) < s("mi", x=4) < s("mi", x=2)


def loses_under_a_tenth_in_its_caps(s):
    factors = [step.factor.value for step in s.steps]
    return len(factors) == 7 and math.prod(factors[4:]) < 1.1 < factors[0]


STEPS = [
    needs_21,
    shows_that_conditioning_raises_information,
    has_the_growth_of_intervals,
    falls_faster_than_its_bound,
    reveals_under_three_bits_and_less_with_more_examples,
    loses_under_a_tenth_in_its_caps,
]
