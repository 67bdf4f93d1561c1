"""The target that comes with a user's table."""

import numpy as np

from tuiexplore.core.numerics.arrays import Rng, sgn
from tuiexplore.core.numerics.grouping import as_keys
from tuiexplore.core.problems.distribution import Distribution
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems.target import TARGETS, Target
from tuiexplore.core.problems.traits import Trait, traits


@TARGETS.add
class LabelColumn(Target):
    """The label column of your table. Where equal rows disagree, bayes takes their majority."""

    name = "label"
    in_words = "the label column"
    group = "From the distribution"
    needs = traits(Trait.OWN_LABELS)
    default_distribution = "data"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        raise NotImplementedError("It depends on the table.")

    def on(self, distribution: Distribution, n: int, rng: Rng) -> Hypothesis:
        assert isinstance(distribution, Data)
        points, labels, chances = distribution.arrays[:3]
        _, same = np.unique(as_keys(points), return_inverse=True)
        if distribution.class_count == 2:
            majority = sgn(np.bincount(same, labels * chances))[same]
        else:
            votes = np.zeros((same.max() + 1, distribution.class_count))
            votes[same, labels] = chances
            majority = votes.argmax(axis=1)[same]
        return Rule(lambda x: majority[distribution.support_index(x)])
