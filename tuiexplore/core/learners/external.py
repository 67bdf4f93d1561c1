"""What learners share when their code is someone else's: any distribution, and unknown coins."""

from tuiexplore.core.learners.learner import Learner
from tuiexplore.core.problems.problem import Problem
from tuiexplore.core.problems.traits import traits


class ExternalLearner(Learner):
    """A fit may take a millisecond or an hour, so its fits are made one by one, and are counted."""

    needs = traits()
    randomised = True

    def memory(self, problem: Problem, m: int) -> float:
        return 2 * Learner.memory(self, problem, m)
