"""What each caption of the lecture `open-questions` says."""

from pytest import approx


def has_a_looser_bound_from_cmi(s):
    return round(s("gap.cmi.massey") / s("gap.mi.massey"), 1) == 1.8


def falls_faster_than_the_root(s):
    return s.grid.slope("gap").span[1] < -0.8 and s.slope("gap.mi.massey", -0.5)


def falls_as_the_root(s):
    return s.slope("gap", -0.5)


def has_a_tail_bound_below_vcs(s):
    return all(s("gap_quantile.leakage.counts", x=m) < s("gap_quantile.vc", x=m) for m in s.grid.xs)


def reveals_about_n_over_2m(s):
    return all(
        2 < m * s.low("ismi.statistic", x=m) < m * s.high("ismi.statistic", x=m) < 5
        for m in s.grid.xs
    )


def needs_degree_two_for_a_ball(s):
    return s("risk") == approx(0.5, abs=0.01) and round(s("risk", 1), 2) == 0.11


STEPS = [
    has_a_looser_bound_from_cmi,
    falls_faster_than_the_root,
    falls_as_the_root,
    has_a_tail_bound_below_vcs,
    reveals_about_n_over_2m,
    needs_degree_two_for_a_ball,
]
