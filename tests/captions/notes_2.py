"""What each caption of the lecture `notes-2` says."""

from pytest import approx


def fits_its_sample_and_still_errs(s):
    return s.never_errs_on_its_sample() and s("risk") > 0 and s.slope("risk", -1)


def nears_the_noise_level(s):
    return s("risk", 1) == approx(0.1) and s.high("risk") < 0.11


def passes_delta_between_50_and_100(s):
    return s.low("failure", x=50) > 0.05 > s.high("failure", x=100)


def has_a_uniform_gap_that_falls_as_the_root(s):
    return s.slope("uniform_gap", -0.5) and s("uniform_gap") > s("abs_gap")


def meets_sauers_bound(s):
    return (
        s.row("vc") == 2
        and all(s.row("growth", str(m)) == s.row("growth.sauer", str(m)) for m in range(1, 17))
        and 100 * s.row("cover", "0.1") < s.row("cover.haussler", "0.1")
        and s.row("approximation") == 8
    )


def shatters_three_points_and_not_four(s):
    return (s.row("vc"), s.row("growth", "3"), s.row("growth", "4")) == (3, 8, 14)


def has_a_vc_bound_over_five_times_too_big(s):
    return s("risk_quantile.vc") > 5 * s.high("risk_quantile")


STEPS = [
    None,
    fits_its_sample_and_still_errs,
    nears_the_noise_level,
    passes_delta_between_50_and_100,
    has_a_uniform_gap_that_falls_as_the_root,
    meets_sauers_bound,
    shatters_three_points_and_not_four,
    has_a_vc_bound_over_five_times_too_big,
]
