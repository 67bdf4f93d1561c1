"""Caps and theorems, and their mechanical composition.

A bound is a function whose parameters are its assumptions. Each is `point`, the name of a fact,
or the id of an outcome or information quantity whose row it reads.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from tuiexplore.core.facts import ASSUMPTIONS, NotApplicable
from tuiexplore.core.quantities import QUANTITIES, root

Formula = Callable[..., float | NotApplicable]
F = TypeVar("F", bound=Formula)


@dataclass(frozen=True)
class Bound:
    id: str
    kind: Literal["cap", "theorem"]
    formula: Formula
    words: str
    statement: str
    source: str
    correction: str = ""
    composes: bool = True
    cap: "Bound | None" = None
    """For a composed bound, the cap that stands in for the theorem's information quantity."""

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.formula).parameters)

    @cached_property
    def facts(self) -> tuple[str, ...]:
        return tuple(name for name in self.parameters if name in ASSUMPTIONS)

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        """The facts it cannot do without: those whose parameter has no default."""
        parameters = inspect.signature(self.formula).parameters
        return tuple(f for f in self.facts if parameters[f].default is inspect.Parameter.empty)

    @cached_property
    def reads(self) -> dict[str, str]:
        """Parameter, to the id of the row that feeds it."""
        rows = {name: name for name in self.parameters if name in QUANTITIES}
        return rows | ({root(self.cap.id): self.cap.id} if self.cap else {})


_WRITTEN: list[Bound] = []


def _declaring(kind: Literal["cap", "theorem"]) -> Callable[..., Callable[[F], F]]:
    def declare(
        id: str,
        words: str,
        statement: str,
        source: str,
        correction: str = "",
        composes: bool = True,
    ) -> Callable[[F], F]:
        def register(formula: F) -> F:
            _WRITTEN.append(
                Bound(id, kind, formula, words, statement, source, correction, composes)
            )
            return formula

        return register

    return declare


cap = _declaring("cap")
theorem = _declaring("theorem")


def compose() -> dict[str, Bound]:
    """Every bound, caps first, with each theorem followed by itself fed each cap it can take."""
    caps = [bound for bound in _WRITTEN if bound.kind == "cap"]
    bounds = list(caps)
    for bound in _WRITTEN:
        if bound.kind == "theorem":
            bounds.append(bound)
            bounds += [_fed(bound, c) for c in caps if bound.composes and root(c.id) in bound.reads]
    return {bound.id: bound for bound in bounds}


def _fed(theorem: Bound, cap: Bound) -> Bound:
    id = f"{theorem.id}.{cap.id.partition('.')[2]}"
    return replace(theorem, id=id, words=f"{theorem.words}, {cap.words}", cap=cap)
