"""What each caption of the lecture `proper-improper` says."""

from pytest import approx

from captions.slide import BIT


def is_stuck_at_a_quarter(s):
    return {s("risk", x=x) for x in s.grid.xs} == {0.25}


def does_better_by_a_vote(s):
    return s.high("risk", 1) < 0.25 == s("risk")


def learns_the_dnf(s):
    return s.high("risk") < 0.01


def pays_for_448_clauses(s):
    return (
        s("mi.class") == approx(448 * BIT)
        and s.found["risk_quantile.occam"].value > 3000
        and s.high("failure", x=200) < 0.05
    )


STEPS = [is_stuck_at_a_quarter, does_better_by_a_vote, learns_the_dnf, pays_for_448_clauses]
