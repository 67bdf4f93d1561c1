"""What each caption of the lecture `double-descent` says."""

import itertools

from pytest import approx


def falls_at_first(s):
    return [round(s("risk", x=m), 2) for m in (2, 10)] == [1.18, 1.03]


def rises_with_no_training_error(s):
    return s("risk") == approx(4.85) and s("train") == 0


def has_an_infinite_mean_and_a_finite_median(s):
    infinite = [m for m in s.grid.xs if s.number("risk", x=m).method == "infinite"]
    return infinite == [19, 20, 21] and s.low("risk_median") < 11 < s.high("risk_median")


def falls_a_second_time(s):
    risks = [s("risk", x=m) for m in s.grid.xs if m > 21]
    return risks == sorted(risks, reverse=True) and round(s("risk"), 3) == 0.313


def falls_straight_without_noise(s):
    return all(s("risk", x=m) == approx(max(1 - m / 20, 0)) for m in s.grid.xs)


def has_no_peak_with_a_penalty(s):
    pairs = itertools.pairwise(s.grid.xs)
    return round(s("risk"), 1) == 0.7 and all(
        s.low("risk", x=b) < s.high("risk", x=a) for a, b in pairs
    )


STEPS = [
    falls_at_first,
    rises_with_no_training_error,
    has_an_infinite_mean_and_a_finite_median,
    falls_a_second_time,
    falls_straight_without_noise,
    has_no_peak_with_a_penalty,
]
