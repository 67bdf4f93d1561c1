"""What each caption of the lecture `chow` says."""


def has_104_functions_with_their_own_parameters(s):
    return s.row("size") == s.row("chow_unique") == 104


def beats_the_estimates_used_as_weights(s):
    return s("risk", 1) == 1 / 16 and s.high("risk") < 0.002


def has_a_bound_about_ten_times_the_gap(s):
    return s("coefficient_count") == 11 and 9 < s("gap.mi.massey") / s("gap") < 11


def has_a_gap_that_falls_as_the_root_on_parity(s):
    return s.slope("gap", -0.5) and s("gap.mi.massey") < 4 * s.low("gap")


STEPS = [
    None,
    has_104_functions_with_their_own_parameters,
    beats_the_estimates_used_as_weights,
    has_a_bound_about_ten_times_the_gap,
    has_a_gap_that_falls_as_the_root_on_parity,
]
