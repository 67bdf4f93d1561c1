"""What each caption of the lecture `epsilon-delta` says."""


def errs_only_left_of_its_threshold(s):
    return (s.found.truth > s.found.predicted).any() and (s.found.truth >= s.found.predicted).all()


def fails_in_12_percent_of_runs(s):
    return round(s("failure"), 2) == 0.12


def needs_29(s):
    return s.needs(29) and s("risk_quantile") <= 0.1


def needs_59_at_half_the_epsilon(s):
    return s.needs(59)


def needs_51_at_a_tenth_of_the_delta(s):
    return s.needs(51)


def has_theorems_that_ask_for_more_than_29(s):
    return s.needs(29) and [
        s.found[f"risk_quantile.{id}"].value for id in ("compression", "vc")
    ] == [70, 291]


STEPS = [
    errs_only_left_of_its_threshold,
    fails_in_12_percent_of_runs,
    needs_29,
    needs_59_at_half_the_epsilon,
    needs_51_at_a_tenth_of_the_delta,
    has_theorems_that_ask_for_more_than_29,
]
