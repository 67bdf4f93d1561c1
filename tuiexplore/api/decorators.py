"""The decorators that make a user's function a learner, distribution, bound or certificate."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from tuiexplore.core.bounds.user_bounds import add_bound, bounded
from tuiexplore.core.learners.plugin import add_learner
from tuiexplore.core.learners.plugin.stated_facts import FACTS
from tuiexplore.core.problems.user_distribution import add_distribution
from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.core.specs.user_code import Definition

F = TypeVar("F", bound=Callable[..., Any])
Fact = int | Callable[..., int] | None


@overload
def learner(function: F, /) -> F: ...
@overload
def learner(
    *,
    vc: Fact = None,
    class_size: Fact = None,
    compression: Fact = None,
    privacy: float | Callable[..., float] | None = None,
    stability: float | Callable[..., float] | None = None,
    consistent: bool | Callable[..., bool] | None = None,
    order_blind: bool = False,
    loss_range: tuple[float, float] | None = None,
) -> Callable[[F], F]: ...
def learner(function: Any = None, /, **facts: Any) -> Any:
    """Register the decorated function as a learner, under the function's name.

    Write the function as `def name(x, y, rng)`. `x` has a row for each example, `y` holds their
    labels, and `rng` is the NumPy generator from which all of the learner's randomness must come.
    Further keywords with defaults are the learner's parameters, which an experiment can sweep.

    The function returns a predict function, a `Posterior` or a `GaussianPosterior`. It may return a
    dict of values beside that, and the mean of each value becomes a row.

    Use `@learner` alone, or state facts as keywords. Each fact is optional, and turns on the bounds
    that assume it. `vc`, `class_size`, `compression`, `privacy` and `consistent` may be functions
    of n, and `stability` may be a function of m.

    Parameters
    ----------
    vc : int or callable, optional
        The outputs lie in a class of at most this VC dimension.
    class_size : int or callable, optional
        The outputs lie in a class with this many members.
    compression : int or callable, optional
        This many of the examples are enough to give the output again.
    privacy : float or callable, optional
        The learner is differentially private with this parameter.
    stability : float or callable, optional
        Replacing one example changes no loss by more than this.
    consistent : bool or callable, optional
        The training error is always zero.
    order_blind : bool, default False
        The order of the examples does not matter. On small problems this gives exact information.
    loss_range : (float, float), optional
        The loss lies between these numbers. It is used where the distribution states no range.

    Examples
    --------
    >>> @learner(class_size=2)
    ... def first_bit(x, y, rng):
    ...     sign = 1 if y @ x[:, 0] >= 0 else -1
    ...     return lambda points: sign * points[:, 0]
    """
    allowed = (*FACTS, "order_blind", "loss_range")
    for name in facts.keys() - set(allowed):
        raise unknown("fact", name, allowed)
    decorate = _decorator("learner", add_learner, facts)
    return decorate if function is None else decorate(function)


@overload
def distribution(function: F, /) -> F: ...
@overload
def distribution(
    *, loss: Callable[[Any, Any], Any] | None = None, loss_range: tuple[float, float] | None = None
) -> Callable[[F], F]: ...
def distribution(function: Any = None, /, *, loss: Any = None, loss_range: Any = None) -> Any:
    """Register the decorated function as a distribution, under the function's name.

    Write the function as `def name(m, n, rng)`. It returns m independent examples as `x, y`, where
    `x` has the shape (m, n) and `y` holds the labels. Further keywords with defaults are the
    distribution's parameters. Use `@distribution` alone, or with these keywords.

    Parameters
    ----------
    loss : callable, optional
        `loss(guess, y)` takes arrays of predictions and labels, and returns the loss of each. By
        default the labels are ±1, under the 0-1 loss.
    loss_range : (float, float), optional
        The least and the greatest value of `loss`. Bounds that need a bounded loss need this.

    Examples
    --------
    >>> @distribution(loss=lambda guess, y: abs(guess - y), loss_range=(0, 2))
    ... def slope(m, n, rng):
    ...     x = rng.uniform(-0.5, 0.5, (m, n))
    ...     return x, x[:, 0] + rng.uniform(-0.5, 0.5, m)
    """
    decorate = _decorator(
        "distribution", add_distribution, {"loss": loss, "loss_range": loss_range}
    )
    return decorate if function is None else decorate(function)


def bound(quantity: str, /) -> Callable[[F], F]:
    """Return a decorator that registers a function as an upper bound on a quantity.

    The bound's id is the quantity, a dot and the function's name. The function's parameters name
    what it reads: settings such as `m`, facts such as `vc`, quantities such as `mi`, and a
    learner's own parameters and values. Information is in nats. The function returns a number, or
    None where the bound does not apply.

    Parameters
    ----------
    quantity : str
        The id of the quantity that is bounded, such as "gap", "risk" or "mi".

    Examples
    --------
    >>> @bound("gap")
    ... def mine(mi, m):
    ...     return (mi / m) ** 0.5
    >>> evaluate("gap.mine", mi=1, m=100)
    0.1
    """
    if callable(quantity):
        raise InputError('Say what it bounds, as in @tuiexplore.bound("gap").')
    id = bounded(quantity)
    return _decorator("bound", lambda definition: add_bound(id, definition), {})


def certificate(function: F, /) -> F:
    """Register the decorated function as a certificate: a bound on the risk from one sample.

    The function is called with one trial's numbers, and returns a bound on that trial's risk. Its
    parameters name what it reads: settings, facts, and per-trial values such as `train`,
    `posterior_kl` and a learner's own values.

    A run then has further rows, whose `at` is the function's name. `certificate` is the mean of
    the bound, and `certificate_failure` is how often the risk exceeds it.

    Examples
    --------
    >>> import math
    >>> @certificate
    ... def occam(train, log_class_size, m, delta):
    ...     return train + ((log_class_size - math.log(delta)) / (2 * m)) ** 0.5
    """
    add_bound("certificate", Definition.of("certificate", function, {}))
    return function


def _decorator(
    name: str, add: Callable[[Definition], None], stated: dict[str, Any]
) -> Callable[[F], F]:
    """Return a decorator that registers a function with `add`, and leaves it unchanged."""

    def decorate(function: F) -> F:
        add(Definition.of(name, function, stated))
        return function

    return decorate
