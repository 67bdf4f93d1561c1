"""The base class of finite hypothesis classes, and their registry."""

import math
from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar

import numpy as np

from tuiexplore.core.numerics.arrays import Array, chunks, sgn
from tuiexplore.core.problems import Domain, Problem
from tuiexplore.core.problems.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.problems.traits import Traits
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component, Registry
from tuiexplore.core.specs.errors import InputError


class FiniteClass(Component):
    """A finite class of hypotheses. Its members are distinct functions, numbered from 0."""

    needs: ClassVar[Traits]
    default_target: ClassVar[str | None] = None
    """A target that is a member."""
    default_n: ClassVar[int | None] = None
    showcase: ClassVar[str] = ""
    """Settings under which a learner on this class visibly and quickly learns, as in `Hints`."""

    @property
    @abstractmethod
    def default_distribution(self) -> str:
        """The SPEC of the distribution to use if none is given."""

    @abstractmethod
    def size(self, domain: Domain) -> int:
        """Return |H|, without listing the members."""

    @abstractmethod
    def vc(self, domain: Domain) -> int:
        """Return the VC dimension, or an upper bound on it."""

    def exact_vc(self, domain: Domain) -> int | None:
        """Return the VC dimension, or None if only an upper bound is known."""
        return self.vc(domain)

    def point_names(self, domain: Domain) -> list[str]:
        """Return a short name for each listed point."""
        return [domain.distribution.point_name(x) for x in domain.points]

    @abstractmethod
    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        """Return a (members, points) matrix that is True where a member predicts +1."""

    def check(self, domain: Domain) -> None:
        """Raise InputError if the class cannot be listed on this domain."""
        if self.size(domain) > limits.CLASS_SIZE:
            raise InputError(
                f"The class {self.name} at n = {domain.n} has more than {limits.CLASS_SIZE:,} "
                "members, which is the limit. Lower n, or use fewer points."
            )

    def check_comparable(self, domain: Domain) -> None:
        """Raise InputError if the class is too large to compare every pair of members."""
        self.check(domain)
        size, points = self.size(domain), domain.size or math.inf
        if max(size, points) > limits.COMPARED_CLASS or size * points > limits.COMPARED_CELLS:
            listed = f"{points:,}" if domain.size else "over 2^20"
            raise InputError(
                f"The class {self.name} is too large here: {size:,} members on {listed} points. "
                f"The limit is {limits.COMPARED_CLASS:,} of either, and "
                f"{limits.COMPARED_CELLS:,} in their product. Lower n, or use fewer points."
            )

    def member(self, index: int, domain: Domain) -> Hypothesis:
        """Return the member with this index, as a hypothesis."""
        return Rule(lambda x: 2.0 * self.predict(np.array([index]), x, domain)[0] - 1)

    def majority(self, voters: Array, domain: Domain) -> Hypothesis:
        """Return the majority vote of the members with these indices, counting repeats."""
        members, votes = np.unique(voters, return_counts=True)
        return Rule(lambda x: sgn(votes @ (2.0 * self.predict(members, x, domain) - 1)))

    def tables(self, members: Array, domain: Domain) -> Array:
        """Return the truth tables of these members on a listed support, True where they are +1."""
        size = domain.size or 0
        if self.size(domain) * size <= limits.CLASS_CELLS:
            return np.asarray(self.matrix(domain)[members])
        parts = (
            self.predict(members, domain.distribution.support_points(domain.n, rows), domain)
            for rows in chunks(size, domain.n)
        )
        return np.hstack(list(parts))

    def matrix(self, domain: Domain) -> Array:
        """Return the truth tables of all the members, one per row, from a cache."""
        return _matrix(self, domain)

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        """Sum each row of weights over the points where each member is +1.

        `weights` has a column for each listed point, and the result has one for each member.
        """
        return np.asarray(weights @ _float_matrix(self, domain).T)

    def mistakes(self, tally: Tally) -> Array:
        """Return a (samples, members) matrix of the numbers of training mistakes."""
        sums = self.positive_sums(tally.signed.astype(float), tally.problem.domain)
        return np.asarray(tally.positives[:, None] - sums)

    def risks(self, problem: Problem) -> Array:
        """Return each member's risk on noisy labels, on a listed support."""
        return np.asarray(problem.noise + problem.rho * _errors(self, problem))

    def uniform_gaps(self, tally: Tally) -> Array:
        """Return the largest |R − R̂| of any member, for each sample."""
        risks = self.risks(tally.problem)
        return np.asarray(np.abs(self.mistakes(tally) / tally.m - risks).max(axis=1))

    def least_error(self, problem: Problem) -> float | None:
        """Return the least P(h ≠ f) of any member, or None if that is not known."""
        return _least_error(self, problem) if problem.support_size else None


@lru_cache(maxsize=4)
def _matrix(members: FiniteClass, domain: Domain) -> Array:
    everyone, points = np.arange(members.size(domain)), domain.points
    parts = chunks(len(everyone), len(points))
    return np.vstack([members.predict(everyone[rows], points, domain) for rows in parts])


@lru_cache(maxsize=2)
def _float_matrix(members: FiniteClass, domain: Domain) -> Array:
    return members.matrix(domain).astype(float)


@lru_cache(maxsize=4)
def _errors(members: FiniteClass, problem: Problem) -> Array:
    """Return P(h ≠ f) for each member h."""
    sums = members.positive_sums((problem.labels * problem.chances)[None], problem.domain)[0]
    return np.asarray(problem.chances @ (problem.labels > 0) - sums)


@lru_cache(maxsize=64)
def _least_error(members: FiniteClass, problem: Problem) -> float:
    """Return the least P(h ≠ f), recounted from the best member's table so that 0 is exact."""
    (table,) = members.tables(np.array([_errors(members, problem).argmin()]), problem.domain)
    return float(problem.chances @ (table != (problem.labels > 0)))


CLASSES = Registry[FiniteClass]("class")
