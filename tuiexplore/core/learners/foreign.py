"""What learners share when their code is someone else's: any distribution, and unknown coins."""

from typing import ClassVar

from tuiexplore.core.learners.learner import Cost, Learner
from tuiexplore.core.problems import Problem


class ForeignLearner(Learner):
    overhead: ClassVar[float]
    """A guess at what one small fit costs, in nanoseconds."""

    @property
    def randomised(self) -> bool:
        return True

    def fit_nanoseconds(self, problem: Problem, m: int) -> float:
        return self.overhead + 10 * problem.n * m

    def cells(self, problem: Problem, m: int) -> int:
        """A fit may take seconds, and a block cannot be cut short."""
        return 4 * super().cells(problem, m)

    def cost(self, problem: Problem, m: int) -> Cost:
        shared = super().cost(problem, m)
        return Cost(shared.nanoseconds + 2 * self.overhead, 2 * shared.bytes)
