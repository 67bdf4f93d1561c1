"""What each caption of the lecture `pac-bayes` says."""

import math

from pytest import approx


def has_a_risk_of_34_hundredths(s):
    return s("risk") == approx(0.34, abs=0.005)


def has_three_close_certificates_that_hold(s):
    return all(
        0.43 <= s(f"certificate.{name}") <= 0.45 and s.high(f"certificate_failure.{name}") < 0.01
        for name in ("mcallester", "pac_bayes_kl", "catoni")
    )


def tightens_with_kl_and_not_with_catoni(s):
    return s("certificate.pac_bayes_kl") - s("risk") < 0.04 and s("certificate.catoni") > 0.44


def has_a_kl_equal_to_its_mi(s):
    # Within four standard errors.
    return abs(s("mi.kl") - s("mi")) < s.high("mi.kl") - s.low("mi.kl")


def has_a_kl_far_above_its_mi(s):
    return s("mi") < 0.01 and s("mi.kl") == approx(math.log(3), abs=0.02)


STEPS = [
    has_a_risk_of_34_hundredths,
    has_three_close_certificates_that_hold,
    tightens_with_kl_and_not_with_catoni,
    has_a_kl_equal_to_its_mi,
    has_a_kl_far_above_its_mi,
]
