"""A member of a finite class, as a target."""

from typing import Annotated

from pydantic import Field

from tuiexplore.core.classes.finite_class import CLASSES, FiniteClass
from tuiexplore.core.numerics.arrays import Rng
from tuiexplore.core.problems.distribution import DISTRIBUTIONS, Distribution, Domain, check_suits
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.target import TARGETS, Target
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.specs.ranges import Range


@TARGETS.add
class Member(Target):
    """The member of a finite class that is a fraction `place` of the way through it.

    Place 0 is the first member, which ties favour, and place 1 is the last.
    """

    name = "member"
    in_words = "a member of a class"
    example = "member:class=dictators:place=1"
    needs = traits(Trait.LISTED)
    default_distribution = "cube"

    members: Annotated[FiniteClass, CLASSES] = Field(alias="class", description="that it is in")
    place: Annotated[float, Range("place", 0, 1)] = Field(
        1.0, description="from 0 for the first to 1 for the last", examples=["0,0.25,0.5,0.75,1"]
    )

    def check_on(self, distribution: Distribution, n: int) -> None:
        check_suits(f"The class {self.members.name}", self.members.needs, distribution)
        self.members.check(Domain(distribution, n))

    def function(self, n: int, rng: Rng) -> Hypothesis:
        return self.on(DISTRIBUTIONS.one(self.members.default_distribution), n, rng)

    def on(self, distribution: Distribution, n: int, rng: Rng) -> Hypothesis:
        domain = Domain(distribution, n)
        return self.members.member(round(self.place * (self.members.size(domain) - 1)), domain)
