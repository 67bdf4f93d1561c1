"""The perceptron's batched steps, against its pseudocode."""

import numpy as np
import pytest
from helpers import point

from tuiexplore.core.problems.tally import draw_examples


def by_pseudocode(points, passes):
    weights, errors = np.zeros(points.shape[1]), np.zeros(len(points))
    for _ in range(passes):
        for i, signed in enumerate(points):
            if weights @ signed <= 0:
                weights += signed
                errors[i] += 1
    return weights, errors


@pytest.mark.parametrize(
    ("passes", "settings"),
    [
        (50, {"n": 6, "m": 700}),
        (6, {"n": 10, "m": 3000}),
        (3, {"n": 11, "m": 513}),
        (9, {"n": 10, "m": 600, "noise": 0.01}),
        (9, {"n": 7, "m": 600, "target": "parity"}),
        (9, {"n": 9, "m": 1500, "target": "and", "distribution": "cube:p=0.8"}),
        (400, {"n": 1, "m": 3, "noise": 0.4}),
    ],
    ids=str,
)
def test_samples_that_step_together_make_the_mistakes_of_the_pseudocode(passes, settings):
    p = point(learner=f"perceptron:passes={passes}", **settings)
    problem, examples = p.problem, draw_examples(p.problem, (9, p.m), np.random.default_rng(0))
    fits = p.learner.fit_each(examples, problem, None)
    features = np.column_stack([np.ones(problem.support_size), problem.domain.points])
    for i, sample in enumerate(examples):
        flipped, places = np.divmod(sample, problem.support_size)
        labels = problem.labels[places] * (1.0 - 2 * flipped)
        weights, errors = by_pseudocode(labels[:, None] * features[places], passes)
        assert np.array_equal(fits.tables[i], features @ weights >= 0)
        assert fits.columns["mistakes"][i] == errors.sum()
        assert fits.columns["compression_size"][i] == np.count_nonzero(errors)
