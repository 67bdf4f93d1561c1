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
    """Makes `def name(x, y, rng)`, which returns a predict function, a learner called `name`.

    `x` has a row for each example, `y` holds their labels, and `rng` is the learner's coins.
    Further keywords with defaults are its parameters. It may return a `Posterior` or a
    `GaussianPosterior`, and a dict of values beside any of these. Each
    fact turns on the bounds that assume it.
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
    """Makes `def name(m, n, rng)`, which returns m independent examples as `x, y`, a distribution.

    Labels are ±1 under the 0-1 loss, unless `loss(guess, y)` gives another, for arrays. Bounds that
    need a bounded loss need its `loss_range`.
    """
    decorate = _decorator(
        "distribution", add_distribution, {"loss": loss, "loss_range": loss_range}
    )
    return decorate if function is None else decorate(function)


def bound(quantity: str, /) -> Callable[[F], F]:
    """Makes `def name(mi, m)` the bound `quantity.name`, as in `@bound("gap")`.

    Its parameters name what it reads: settings, facts, quantities, and a learner's own parameters
    and values. Information is in nats. It may return None where it does not apply.
    """
    if callable(quantity):
        raise InputError('Say what it bounds, as in @tuiexplore.bound("gap").')
    id = bounded(quantity)
    return _decorator("bound", lambda definition: add_bound(id, definition), {})


def certificate(function: F, /) -> F:
    """Makes `def name(train, m, delta)` a certificate: a bound on the risk from one sample.

    Its parameters name settings, facts, and things that are known of each trial, such as `train`,
    `posterior_kl` and a learner's own values. It is called with one trial's numbers. The rows
    `certificate` and `certificate_failure` at `name` give its mean, and how often it fails.
    """
    add_bound("certificate", Definition.of("certificate", function, {}))
    return function


def _decorator(
    name: str, add: Callable[[Definition], None], stated: dict[str, Any]
) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        add(Definition.of(name, function, stated))
        return function

    return decorate
