"""What each caption of the lecture `memorising` says."""

from pytest import approx

from captions.slide import BIT


def has_no_training_error_and_guesses(s):
    return s.never_errs_on_its_sample() and s("risk") == approx(0.5, abs=0.01)


def has_a_gap_of_a_half(s):
    return s("gap") == approx(0.5, abs=0.01)


def fails_without_overfitting(s):
    return (s("risk"), s("train"), s("gap")) == (0.5, 0.5, 0)


def reveals_its_sample_where_the_constant_reveals_nothing(s):
    return s("mi") > 3 * BIT and s("mi", 1) == 0


def learns_with_small_training_error_and_gap(s):
    return s.high("risk") < 0.03 and max(s.high("gap"), s.high("train")) < 0.02


STEPS = [
    has_no_training_error_and_guesses,
    has_a_gap_of_a_half,
    fails_without_overfitting,
    reveals_its_sample_where_the_constant_reveals_nothing,
    learns_with_small_training_error_and_gap,
]
