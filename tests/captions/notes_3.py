"""What each caption of the lecture `notes-3` says."""


def keeps_at_most_four_examples(s):
    return len(s.found.kept) <= 4 and not s.picked_errors()


def keeps_at_most_three_examples(s):
    return len(s.found.kept) <= 3 and not s.picked_errors()


def has_a_compression_bound_that_holds(s):
    return s.bounds("risk_quantile.compression")


def has_a_leave_one_out_bound_within_a_tenth(s):
    return 1 <= s("risk.leave_one_out") / s("risk") < 1.1


def has_vc_4_and_dual_vc_3(s):
    return (s.row("vc"), s.row("dual_vc")) == (4, 3)


def fits_its_sample_by_a_vote(s):
    return not s.picked_errors() and "voter 3" in dict(s.found.workings)


def learns_to_a_risk_of_a_hundredth(s):
    return s.never_errs_on_its_sample() and round(s("risk"), 2) == 0.01


STEPS = [
    keeps_at_most_four_examples,
    keeps_at_most_three_examples,
    has_a_compression_bound_that_holds,
    has_a_leave_one_out_bound_within_a_tenth,
    has_vc_4_and_dual_vc_3,
    fits_its_sample_by_a_vote,
    learns_to_a_risk_of_a_hundredth,
    None,
]
