"""What learners share when their code is someone else's: any distribution, and unknown coins."""

from typing import ClassVar

from tuiexplore.core.learners.base import EVERYWHERE, Cost, Learner
from tuiexplore.core.problems import Problem


class Foreign(Learner):
    distributions: ClassVar[tuple[str, ...]] = EVERYWHERE
    randomised: ClassVar[bool] = True
    overhead: ClassVar[float]
    """A guess at what one small fit costs, in nanoseconds."""

    def fit_nanoseconds(self, problem: Problem, m: int) -> float:
        return self.overhead + 10 * problem.n * m

    def cost(self, problem: Problem, m: int) -> Cost:
        shared = super().cost(problem, m)
        return Cost(shared.nanoseconds + 2 * self.overhead, 2 * shared.bytes)
