"""The placeholder target for a distribution that draws its own labels."""

from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.target import TARGETS, Target
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.errors import InputError


@TARGETS.add
class OwnLabels(Target):
    """No function: the distribution draws what is to be guessed along with each example."""

    name = "own"
    in_words = "from examples"
    group = "From the distribution"
    needs = traits(Trait.OWN_EXAMPLES)
    default_distribution = "location"

    def function(self, n: int, rng: Rng) -> Hypothesis:
        raise InputError("This needs a target function, and the distribution has none.")
