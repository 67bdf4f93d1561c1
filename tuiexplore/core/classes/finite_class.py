"""What a finite class must provide."""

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
    """Its members are distinct functions, numbered from 0."""

    needs: ClassVar[Traits]
    default_target: ClassVar[str | None] = None
    """A target that is a member."""
    default_n: ClassVar[int | None] = None
    showcase: ClassVar[str] = ""
    """As for a learner."""

    @property
    @abstractmethod
    def default_distribution(self) -> str: ...

    @abstractmethod
    def size(self, domain: Domain) -> int:
        """|H|, without listing the members."""

    @abstractmethod
    def vc(self, domain: Domain) -> int:
        """The VC dimension, or an upper limit on it."""

    def exact_vc(self, domain: Domain) -> int | None:
        return self.vc(domain)

    def point_names(self, domain: Domain) -> list[str]:
        return [domain.distribution.point_name(x) for x in domain.points]

    @abstractmethod
    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        """[member, point]: True where it is +1."""

    def check(self, domain: Domain) -> None:
        if self.size(domain) > limits.CLASS_SIZE:
            raise InputError(
                f"The class {self.name} at n = {domain.n} has more than {limits.CLASS_SIZE:,} "
                "members, which is the limit. Lower n, or use fewer points."
            )

    def check_comparable(self, domain: Domain) -> None:
        """For work that compares every pair of members."""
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
        return Rule(lambda x: 2.0 * self.predict(np.array([index]), x, domain)[0] - 1)

    def majority(self, voters: Array, domain: Domain) -> Hypothesis:
        members, votes = np.unique(voters, return_counts=True)
        return Rule(lambda x: sgn(votes @ (2.0 * self.predict(members, x, domain) - 1)))

    def tables(self, members: Array, domain: Domain) -> Array:
        """Truth tables on a listed support."""
        size = domain.size or 0
        if self.size(domain) * size <= limits.CLASS_CELLS:
            return np.asarray(self.matrix(domain)[members])
        parts = (
            self.predict(members, domain.distribution.support_points(domain.n, rows), domain)
            for rows in chunks(size, domain.n)
        )
        return np.hstack(list(parts))

    def matrix(self, domain: Domain) -> Array:
        """Every truth table."""
        return _matrix(self, domain)

    def positive_sums(self, weights: Array, domain: Domain) -> Array:
        """For each row of weights on the support, and each member: their sum where it is +1."""
        return np.asarray(weights @ _float_matrix(self, domain).T)

    def mistakes(self, tally: Tally) -> Array:
        """[sample, member]."""
        sums = self.positive_sums(tally.signed.astype(float), tally.problem.domain)
        return np.asarray(tally.positives[:, None] - sums)

    def risks(self, problem: Problem) -> Array:
        """Each member's, on a listed support."""
        return np.asarray(problem.noise + problem.rho * _errors(self, problem))

    def uniform_gaps(self, tally: Tally) -> Array:
        """For each sample, the largest |R − R̂| of any member."""
        risks = self.risks(tally.problem)
        return np.asarray(np.abs(self.mistakes(tally) / tally.m - risks).max(axis=1))

    def least_error(self, problem: Problem) -> float | None:
        """The least P(h ≠ f) of any member, if that is known."""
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
    sums = members.positive_sums((problem.labels * problem.chances)[None], problem.domain)[0]
    return np.asarray(problem.chances @ (problem.labels > 0) - sums)


@lru_cache(maxsize=64)
def _least_error(members: FiniteClass, problem: Problem) -> float:
    """Counted again from the best member's table, so that none is exactly 0."""
    (table,) = members.tables(np.array([_errors(members, problem).argmin()]), problem.domain)
    return float(problem.chances @ (table != (problem.labels > 0)))


CLASSES = Registry[FiniteClass]("class")
