"""What each caption of the lecture `privacy` says."""

from pytest import approx

from captions.slide import BIT


def errs_less_with_less_privacy(s):
    return [round(s("risk", x=p), 2) for p in (0.1, 10)] == [0.36, 0.14]


def reveals_more_with_less_privacy(s):
    return (
        s("mi", x=0.1) < 0.002
        and round(s("mi", x=10) / BIT, 2) == 0.44
        and s("mi", x=0.2) / s("mi", x=0.1) == approx(4, rel=0.05)
    )


def has_a_privacy_bound_that_holds(s):
    return s.bounds("gap.privacy")


def recovers_with_more_examples(s):
    return s.high("risk") < 0.11


STEPS = [
    errs_less_with_less_privacy,
    reveals_more_with_less_privacy,
    has_a_privacy_bound_that_holds,
    recovers_with_more_examples,
]
