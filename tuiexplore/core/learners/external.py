"""The base class for learners whose code comes from a user or another library."""

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.traits import traits


class ExternalLearner(Learner):
    """Base class for outside code, which by default takes any distribution and is randomised.

    A fit may take a millisecond or an hour, so its fits are made one at a time and are counted.
    """

    needs = traits()
    randomised = True

    def memory(self, problem: Problem, m: int) -> float:
        return 2 * Learner.memory(self, problem, m)
