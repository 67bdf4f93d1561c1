"""Past n = 20 each trial's risk is itself an estimate. The constant's true risk here is ½."""

import math

import numpy as np
import pytest
from helpers import point

import tuiexplore
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.numerics.seeds import Streams, generator


def measured(trials, epsilon):
    """The columns that so many trials would give, without drawing their points."""
    task = Trials(point(learner="constant", target="majority", n=21, m=2, epsilon=epsilon), trials)
    rng, (error,) = generator(0, "fresh"), task.draw(1, Streams.of(0, ""))["risk_error"]
    risk, train = rng.binomial(10_000, 0.5, trials) / 10_000, rng.binomial(2, 0.5, trials) / 2
    return task, {"risk": risk, "train": train, "risk_error": error + 0 * risk}


@pytest.mark.parametrize("trials", [400, 100_000])
@pytest.mark.parametrize("level", [0.95, 0.999])
def test_the_intervals_hold_the_truth_at_any_level_and_number_of_trials(trials, level):
    task, columns = measured(trials, epsilon=0.5)
    numbers = task.numbers(columns, level)
    truths = {"failure": 0, "risk_quantile": 0.5, "gap_quantile": 0.5, "abs_gap": 0.25}
    for id, truth in truths.items():
        assert numbers[id].low <= truth <= numbers[id].high, id
    assert numbers["risk_quantile"].high - numbers["risk_quantile"].low < 16 / math.sqrt(40_000)


def test_a_failure_that_is_clear_of_the_noise_is_still_seen():
    task, columns = measured(2000, epsilon=0.45)
    assert task.numbers(columns, 0.999)["failure"].low > 0.99


@pytest.mark.parametrize("level", [0.95, 0.999])
def test_noise_in_the_risk_is_not_counted_as_a_certificates_failure(level):
    task, columns = measured(2000, epsilon=0.5)
    # Three trials in ten fail by far, and all the others pass by a hair.
    limits = np.where(np.arange(2000) < 600, 0.4, 0.5001)

    @tuiexplore.certificate
    def given(limit):
        return limit

    def failure(limits):
        return task.numbers(columns | {"own limit": limits}, level)["certificate_failure.given"]

    found = failure(limits)
    assert found.is_bracket and 0.25 < found.low <= 0.3 <= found.high
    clear = failure(np.where(limits > 0.5, 0.6, 0.4))
    assert (clear.value, clear.reason) == (0.3, "fresh_points")
