import numpy as np
import pytest
from helpers import point
from scipy.stats import binom, binomtest

from tuiexplore.core.measure.sampled.replicas import from_fingerprints
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.results import intervals
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import SlopeOf
from tuiexplore.core.results.numbers import exact
from tuiexplore.core.results.rows import Row
from tuiexplore.core.results.slopes import slope_rows

REPEATS = 1000
# A true 95% interval covers less often than this in one test of a thousand.
LEAST = binom.ppf(1e-3, REPEATS, 0.95)


def coverage(make, truth):
    rng = np.random.default_rng(0)
    spans = [make(rng).span for _ in range(REPEATS)]
    return sum(low <= truth <= high for low, high in spans)


def test_means_cover_without_being_wasteful():
    assert LEAST <= coverage(lambda rng: intervals.mean(rng.beta(2, 5, 200), 0.95), 2 / 7) < 975


@pytest.mark.parametrize("chance", [0.0005, 0.003, 0.006, 0.02, 0.1])
def test_means_of_rare_events_cover(chance):
    def make(rng):
        return intervals.mean((rng.random(500) < chance) / 16, 0.95)

    assert coverage(make, chance / 16) >= LEAST


def test_a_rare_large_change_among_many_small_ones_is_covered():
    """Like the risk on a tilted cube."""
    values, chances = np.array([0, 0.0099, 0.01]), [0.001, 0.139, 0.86]

    def make(rng):
        return intervals.mean(rng.choice(values, 500, p=chances), 0.95)

    assert coverage(make, values @ chances) >= LEAST


def test_values_that_differ_only_by_rounding_count_as_one():
    plain = np.array([0.3] * 12 + [0.2] * 3)
    rounded = plain + np.tile([0, 6e-17, -6e-17], 5)
    assert intervals.mean(rounded, 0.95).span == pytest.approx(intervals.mean(plain, 0.95).span)


def test_identical_trials_leave_a_width_of_three_over_trials():
    assert intervals.mean(np.zeros(1000), 0.95).span == pytest.approx((0, 0.003), rel=0.01)
    assert intervals.mean(np.array([0.5]), 0.95).span == pytest.approx((0.025, 0.975))


@pytest.mark.parametrize("events", [0, 1, 17, 50])
def test_proportions_are_clopper_and_pearsons(events):
    expected = binomtest(events, 50).proportion_ci(0.95, "exact")
    assert intervals.proportion(events, 50, 0.95).span == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("delta", "trials"), [(0.05, 72), (0.05, 500), (0.5, 40), (0.9, 100)])
def test_quantiles_cover(delta, trials):
    def make(rng):
        return intervals.upper_quantile(rng.random(trials), delta, 0.95)

    assert coverage(make, 1 - delta) >= LEAST


def test_a_quantile_names_the_trials_that_it_needs():
    risks = np.linspace(0, 1, 71)
    number = Trials(point(m=10), 71).numbers({"risk": risks, "train": risks}, 0.95)["risk_quantile"]
    assert number.method == "unavailable" and "72 trials" in number.note


@pytest.mark.slow
@pytest.mark.parametrize("shared", [0, 0.3])
def test_loss_cmi_covers(shared):
    # R = c + U/4 and R̂ = c + V/8, with c uniform on [0, shared].
    product = shared**2 / 3 + shared / 2 * (1 / 8 + 1 / 16) + 1 / 128
    a, b = shared / 2 + 1 / 8 - product, shared / 2 + 1 / 16 - product
    truth = a * np.log(2 * a / (a + b)) + b * np.log(2 * b / (a + b))
    task = Trials(point(m=10), 200)

    def make(rng):
        common, first, second = rng.random((3, 200))
        columns = {"risk": shared * common + first / 4, "train": shared * common + second / 8}
        return task.numbers(columns, 0.95)["loss_cmi"]

    assert coverage(make, truth) >= LEAST


def test_slopes_cover():
    def make(rng):
        numbers = {
            m: intervals.mean(rng.exponential(1 / m, 300), 0.95)
            for m in (10, 20, 50, 100, 200, 500)
        }
        (slope,) = slope_rows(
            [Row(Where(n=1, m=m), "gap", number) for m, number in numbers.items()]
        )
        return slope.number

    assert LEAST <= coverage(make, -1) < 975


def test_a_slope_uses_the_upper_half_of_the_sweep():
    values = {1: 9, 2: 9, 4: 4**-0.5, 8: 8**-0.5}
    (slope,) = slope_rows([Row(Where(n=n, m=5), "gap.vc", exact(v)) for n, v in values.items()])
    assert (slope.at, slope.where, slope.number.value) == (SlopeOf("gap.vc", "n"), Where(m=5), -0.5)


def test_the_intervals_of_the_entropies_cover():
    law = 0.7 ** np.arange(30) / (0.7 ** np.arange(30)).sum()
    truths = [-law @ np.log(law), -np.log(law @ law), -np.log(law[0])]
    rng, covered = np.random.default_rng(0), np.zeros(3)
    for _ in range(300):
        numbers = from_fingerprints(rng.choice(30, 300, p=law), 0.95, randomised=True)
        covered += [n.low <= t <= n.high for n, t in zip(numbers.values(), truths, strict=True)]
    assert (covered / 300 > 0.92).all()


def test_a_mean_whose_range_is_one_point_is_that_point_at_any_level():
    assert intervals.mean(np.zeros(50), 1 - 1e-9, 0, 0)[1:4] == (0, 0, 0)
