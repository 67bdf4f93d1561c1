"""Facts: what a learner states about itself on a problem, for bounds to read."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from tuiexplore.core.arrays import Array
from tuiexplore.core.boolean.parities import Basis


class NotApplicable(NamedTuple):
    """In place of a fact or a bound's value: why there is none."""

    reason: str


NOISY = NotApplicable("needs labels without noise")
CONFLICTING = NotApplicable("needs a table in which equal rows have equal labels")
NOT_UNIFORM = NotApplicable("needs the uniform cube, with p = 0.5")
OUTSIDE_CLASS = NotApplicable("needs a target in the class, and this one is not")


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The target's coefficients E f·χ_S on the parities that a learner reads."""

    basis: Basis
    coefficients: Array
    rho: float

    @property
    def means(self) -> Array:
        """The true means μ_j of the learner's statistics."""
        return self.rho * self.coefficients


def _fact(assumption: str) -> Any:
    return field(default=NotApplicable(f"needs {assumption}"), metadata={"assumption": assumption})


@dataclass(frozen=True, eq=False)
class Facts:
    """A bound asks for a fact by naming it as a parameter."""

    counts: int | NotApplicable = _fact(
        "a learner that reads the sample only through N sums of ±1, chosen in advance"
    )
    spectrum: Spectrum | NotApplicable = _fact(
        "a learner that reads the sample only through N sums of ±1, whose means are known"
    )
    vc: int | NotApplicable = _fact("outputs in a class of known VC dimension d")
    exact_vc: int | NotApplicable = _fact("a class whose VC dimension is known exactly")
    least_risk: float | NotApplicable = _fact("exact ERM over a class whose least risk is known")
    optimal_vote: int | NotApplicable = _fact(
        "Hanneke's majority vote, over a class of VC dimension d that holds the target"
    )
    compression: int | NotApplicable = _fact("compression to k examples, with k fixed in advance")
    stable_compression: int | NotApplicable = _fact(
        "compression to k examples that dropping any other example leaves unchanged"
    )
    log_class_size: float | NotApplicable = _fact("outputs in a finite class H")
    privacy: float | NotApplicable = _fact("a p-differentially private learner")
    consistent: bool | NotApplicable = _fact("a training error that is always zero")
    tail_weight: float | NotApplicable = _fact(
        "the sign of the estimated low-degree part, on the uniform cube"
    )
    rounding_degree: int | NotApplicable = _fact(
        "estimates rounded to multiples of 2^(1−k), for a target of degree at most k ≥ 1 on the "
        "uniform cube"
    )
    mean_direction: bool | NotApplicable = _fact(
        "the halfspace along the mean of y·x, on Gaussian points with an unbiased target"
    )


ASSUMPTIONS: dict[str, str] = {fact.name: fact.metadata["assumption"] for fact in fields(Facts)}
