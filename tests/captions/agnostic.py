"""What each caption of the lecture `agnostic` says."""

from pytest import approx


def needs_74(s):
    return s.needs(74)


def needs_299(s):
    return s.needs(299)


def nears_the_best_bit_at_the_cursor(least_risk):
    def fails_about_delta_at_the_cursor(s):
        half, double = (
            s.number("excess_failure", x=x)
            for x in (200 if s.grid.x == 450 else s.grid.x // 2, 2 * s.grid.x)
        )
        is_about_delta = s("excess_failure") == approx(0.05, abs=0.02)
        return s("least_risk") == least_risk and is_about_delta and double.high < 0.05 < half.low

    return fails_about_delta_at_the_cursor


STEPS = [
    needs_74,
    needs_299,
    nears_the_best_bit_at_the_cursor(0.34375),
    nears_the_best_bit_at_the_cursor(0.421875),
    nears_the_best_bit_at_the_cursor(0.4609375),
]
