"""Facts: what a learner states about itself on a problem, for bounds to read."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from tuiexplore.core.fourier.parities import Basis
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.results.numbers import NotApplicable

LossRange = tuple[float, float]

NOT_UNIFORM = NotApplicable("needs the uniform cube, with p = 0.5")
OUTSIDE_CLASS = NotApplicable("needs a target in the class, and this one is not")


def rescaled(share: float, loss_range: LossRange) -> float:
    """Convert a bound on the normalised loss (loss − a)/(b − a) to a bound on the loss."""
    return loss_range[0] + (loss_range[1] - loss_range[0]) * share


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The target's coefficients E f·χ_S on the parities that a learner reads."""

    coefficients: Array
    rho: float = 1.0
    basis: Basis | None = None

    @property
    def means(self) -> Array:
        """The true means μ_j of the learner's statistics."""
        return self.rho * self.coefficients


def _fact(assumption: str) -> Any:
    """Return a field of `Facts` whose default says that this assumption is not met."""
    return field(
        default=NotApplicable(f"needs {assumption}", "foreign"), metadata={"assumption": assumption}
    )


@dataclass(frozen=True, eq=False)
class Facts:
    """The assumptions that a learner satisfies on one problem.

    Each field holds a value, or a `NotApplicable` that says why the assumption fails. A bound asks
    for a fact by naming it as a parameter. A learner states the facts about itself, and `with_loss`
    adds those about the loss.
    """

    counts: int | NotApplicable = _fact(
        "a learner that reads the sample only through N sums of ±1, chosen in advance"
    )
    spectrum: Spectrum | NotApplicable = _fact(
        "a learner that reads the sample only through N sums of ±1, whose means are known"
    )
    variances: Array | NotApplicable = _fact(
        "a learner that reads the sample only through N sums of ±1, whose covariance is known"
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
    gibbs_privacy: float | NotApplicable = _fact(
        "a learner that picks h with a chance proportional to exp(−p·mistakes/2)"
    )
    stability: float | NotApplicable = _fact(
        "uniform stability β: replacing one example changes no loss by more than β"
    )
    consistent: bool | NotApplicable = _fact(
        "a training error that is always zero, or the least that the loss can be"
    )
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
    halfspace: bool | NotApplicable = _fact("an output sgn(w·x), for features x fixed in advance")
    posterior: bool | NotApplicable = _fact(
        "an output drawn from a known posterior Q, and a prior P that is fixed in advance"
    )
    error_variance: float | NotApplicable = _fact(
        "the loss ‖w − z‖², where w − z is normal with variance s in each coordinate"
    )
    squared_bias: float | NotApplicable = _fact("that the mean of w − z has squared length b")
    loss_range: LossRange | NotApplicable = _fact("a loss between known limits a and b")
    loss_width: float | NotApplicable = _fact(
        "a bounded loss; if its range has a width other than 1, multiply by that"
    )
    zero_one: bool | NotApplicable = _fact("the 0-1 loss on labels ±1")
    counts_mistakes: bool | NotApplicable = _fact("the 0-1 loss, on any number of classes")

    def with_loss(self, loss: Loss) -> "Facts":
        """Return a copy with the facts about the loss filled in: its range, width and kind."""
        unbounded = NotApplicable("needs a bounded loss")
        return replace(
            self,
            loss_range=loss.range or unbounded,
            loss_width=loss.range[1] - loss.range[0] if loss.range else unbounded,
            zero_one=loss.labels == "signs" or NotApplicable("needs the 0-1 loss on labels ±1"),
            counts_mistakes=bool(loss.labels) or NotApplicable("needs the 0-1 loss"),
        )


ASSUMPTIONS: dict[str, str] = {fact.name: fact.metadata["assumption"] for fact in fields(Facts)}
LETTERS = {"N": "counts", "d": "vc"}
"""The usual letters for two facts, which a user's bound may use as parameter names."""
LOW_PRIORITY_FACTS = {"stability"}
"""Facts that have low priority when a user's bound names them.

A parameter or reported value with the same name is used in preference to the fact.
"""
