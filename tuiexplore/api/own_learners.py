"""The decorator that makes a user's function a learner."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

from tuiexplore.core.learners.plugin import register
from tuiexplore.core.specs.errors import unknown

F = TypeVar("F", bound=Callable[..., Any])
_FACTS = ("vc", "class_size", "compression", "privacy", "consistent")
Fact = int | Callable[[int], int] | None


@overload
def learner(function: F, /) -> F: ...
@overload
def learner(
    *,
    vc: Fact = None,
    class_size: Fact = None,
    compression: Fact = None,
    privacy: float | Callable[[int], float] | None = None,
    consistent: bool | Callable[[int], bool] | None = None,
) -> Callable[[F], F]: ...
def learner(function: Any = None, /, **facts: Any) -> Any:
    """Makes `def name(x, y, rng)`, which returns a predict function, a learner called `name`.

    `x` has a row for each example, `y` holds their labels ±1, and `rng` is the learner's coins.
    Each fact is a value or a function of n, and turns on the bounds that assume it.
    """
    for name in facts.keys() - set(_FACTS):
        raise unknown("fact", name, _FACTS)

    def decorate(decorated: F) -> F:
        register(decorated, {k: v for k, v in facts.items() if v is not None})
        return decorated

    return decorate if function is None else decorate(function)
