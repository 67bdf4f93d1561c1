"""What each caption of the lecture `entropy-ladder` says."""


def reads_four_counts(s):
    return s("coefficient_count") == 4


def loses_under_a_tenth_to_massey(s):
    return 1 < s("mi.massey") / s("mi.binomial") < 1.1


def loses_under_a_tenth_to_dependence(s):
    return 1 < s("mi.binomial") / s("mi.statistic") < 1.1


def reveals_under_half_of_its_counts(s):
    return s("mi") < s("mi.statistic") / 2


def has_a_theorem_three_times_too_big(s):
    return round(s("gap.mi") / s("gap")) == 3 > s("gap.mi.massey") / s("gap.mi")


STEPS = [
    reads_four_counts,
    loses_under_a_tenth_to_massey,
    loses_under_a_tenth_to_dependence,
    reveals_under_half_of_its_counts,
    has_a_theorem_three_times_too_big,
]
