"""What a finite class must provide."""

from abc import abstractmethod
from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from tuiexplore.core import limits
from tuiexplore.core.arrays import Array, chunks
from tuiexplore.core.errors import InputError
from tuiexplore.core.hypotheses import Hypothesis, Rule
from tuiexplore.core.problems import Distribution, Problem
from tuiexplore.core.specs import Component, Registry


class Domain(NamedTuple):
    distribution: Distribution
    n: int

    @classmethod
    def of(cls, problem: Problem) -> "Domain":
        return cls(problem.distribution, problem.n)

    @property
    def size(self) -> int | None:
        return self.distribution.support_size(self.n)

    @property
    def points(self) -> Array:
        return self.distribution.support_points(self.n, slice(None))


class FiniteClass(Component):
    """Its members are distinct functions, numbered from 0."""

    distributions: ClassVar[tuple[str, ...]]
    default_target: ClassVar[str | None] = None
    """A target that is a member."""
    default_n: ClassVar[int | None] = None

    @abstractmethod
    def size(self, domain: Domain) -> int:
        """|H|, without listing the members."""

    @abstractmethod
    def vc(self, domain: Domain) -> int: ...

    @abstractmethod
    def predict(self, members: Array, x: Array, domain: Domain) -> Array:
        """[member, point]: True where it is +1."""

    def check(self, domain: Domain) -> None:
        if self.size(domain) > limits.CLASS_SIZE:
            raise InputError(
                f"The class {self.name} at n = {domain.n} has more than {limits.CLASS_SIZE:,} "
                "members, which is the limit. Lower n."
            )

    def member(self, index: int, domain: Domain) -> Hypothesis:
        return Rule(lambda x: 2.0 * self.predict(np.array([index]), x, domain)[0] - 1)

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

    def sums_nanoseconds(self, domain: Domain) -> float:
        return self.size(domain) * (3 + (domain.size or 0) / 8)

    def best_agreement(self, problem: Problem) -> float | None:
        """The most chance that a member has of agreeing with the target, if that is known."""
        return _best_agreement(self, problem) if problem.support_size else None


@lru_cache(maxsize=4)
def _matrix(members: FiniteClass, domain: Domain) -> Array:
    everyone, points = np.arange(members.size(domain)), domain.points
    parts = chunks(len(everyone), len(points))
    return np.vstack([members.predict(everyone[rows], points, domain) for rows in parts])


@lru_cache(maxsize=2)
def _float_matrix(members: FiniteClass, domain: Domain) -> Array:
    return members.matrix(domain).astype(float)


@lru_cache(maxsize=64)
def _best_agreement(members: FiniteClass, problem: Problem) -> float:
    domain = Domain.of(problem)
    sums = members.positive_sums((problem.labels * problem.chances)[None], domain)
    (table,) = members.tables(sums.argmax(axis=1), domain)
    return 1 - float(problem.chances @ (table != (problem.labels > 0)))


CLASSES = Registry[FiniteClass]("class")
