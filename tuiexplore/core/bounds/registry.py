"""Caps, theorems and certificates, and the mechanical composition of the first two.

A bound is a function whose parameters are its assumptions. Each names a setting, a fact, or an
outcome or information quantity whose row it reads. A certificate reads columns in place of rows.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from tuiexplore.core.bounds.facts import ASSUMPTIONS, YIELDING
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.quantities import PER_TRIAL, QUANTITIES, root
from tuiexplore.core.specs.errors import InputError, unknown

Formula = Callable[..., float | NotApplicable]
Kind = Literal["cap", "theorem", "certificate"]
READ_SETTINGS = ("m", "n", "epsilon", "delta", "noise", "rho", "alpha", "catoni_lambda")
COLUMNS = (*PER_TRIAL, "smoothed_errors")
"""What a certificate may read of each trial, beside a learner's own values."""
_FACT_OF_COLUMN = {"posterior_kl": "posterior", "smoothed_errors": "halfspace"}
_SOURCES = {
    "replicability_floor": ["min_entropy"],
    "excess_risk": ["risk"],
    "excess_failure": ["failure"],
}
F = TypeVar("F", bound=Callable[..., Any])


class After(NamedTuple):
    """A bound as the last step of a proof."""

    after: str
    """The row before it, which is at most it."""
    words: str
    discards: str
    """What the step throws away."""


@dataclass(frozen=True)
class Bound:
    id: str
    kind: Kind
    formula: Formula
    words: str
    statement: str
    source: str
    composes: bool = True
    step: After | None = None
    circular: bool = False
    """Whether it is computed from the very errors that it bounds, and so predicts nothing."""
    cap: "Bound | None" = None
    """For a composed bound, the cap that stands in for the theorem's information quantity."""
    file: str = ""
    """That defines it, if it is a user's."""
    absent: bool = False
    """Whether it is known only from a saved result, and so cannot be evaluated."""

    @property
    def is_own(self) -> bool:
        """Whether it rests on a user's word, and on no proof."""
        return bool(self.file or (self.cap and self.cap.file))

    @property
    def theorem(self) -> "Bound":
        """Itself without its cap."""
        return BOUNDS[self.id.rpartition(".")[0]] if self.cap else self

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.formula).parameters)

    @cached_property
    def settings(self) -> tuple[str, ...]:
        return tuple(name for name in self.parameters if name in READ_SETTINGS)

    @cached_property
    def facts(self) -> tuple[str, ...]:
        own = YIELDING if self.file else ()
        return tuple(name for name in self.parameters if name in ASSUMPTIONS and name not in own)

    @cached_property
    def required(self) -> tuple[str, ...]:
        """The parameters that have no default."""
        parameters = inspect.signature(self.formula).parameters.values()
        return tuple(each.name for each in parameters if each.default is each.empty)

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        """The facts it cannot do without."""
        named = (name for name in self.facts if name in self.required)
        implied = (fact for column, fact in _FACT_OF_COLUMN.items() if column in self.columns)
        return tuple(dict.fromkeys((*named, *implied)))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """What it reads of each trial, if it is a certificate."""
        return tuple(n for n in self.parameters if n in COLUMNS and self.kind == "certificate")

    @cached_property
    def others(self) -> tuple[str, ...]:
        """What else a user's bound names: parameters such as k, and a learner's own values."""
        known = (*READ_SETTINGS, *self.facts, *QUANTITIES, *self.columns)
        return tuple(name for name in self.parameters if name not in known)

    @cached_property
    def reads(self) -> dict[str, str]:
        """Parameter, to the id of the row that feeds it."""
        rows = {name: name for name in self.parameters if name in QUANTITIES.keys() - self.columns}
        return rows | ({root(self.cap.id): self.cap.id} if self.cap else {})


class Bounds(Mapping[str, Bound]):
    """Every bound by id: caps, then each theorem and itself fed each cap, then certificates.

    One that is added later is composed with the others at once.
    """

    def __init__(self) -> None:
        self._added = _Composed({})

    @property
    def _now(self) -> "_Composed":
        return _WITH_DESCRIBED.get() or self._added

    @property
    def written(self) -> dict[str, Bound]:
        """Those that have a formula of their own, and are not composed."""
        return self._now.written

    @property
    def certificates(self) -> dict[str, Bound]:
        return {id: bound for id, bound in self.written.items() if bound.kind == "certificate"}

    def add(self, bound: Bound) -> None:
        for name in () if bound.file else bound.others:
            known = [*READ_SETTINGS, *ASSUMPTIONS, *QUANTITIES]
            raise unknown(f"setting, fact or quantity for {bound.id} to read, called", name, known)
        self.keep(self._added.written | {bound.id: bound})

    def keep(self, written: dict[str, Bound]) -> None:
        """Hold these, and no others."""
        self._added = _Composed(written)

    @contextmanager
    def describing(self, saved: Iterable[Bound]) -> Iterator[None]:
        """Within this block, also know a saved result's own bounds, so that it can be shown."""
        lacking = {bound.id: bound for bound in saved if not self.is_own(bound.id)}
        token = _WITH_DESCRIBED.set(_Composed(self.written | lacking) if lacking else None)
        try:
            yield
        finally:
            _WITH_DESCRIBED.reset(token)

    def is_own(self, id: str) -> bool:
        """Whether this is the id of a bound that rests on a user's word."""
        return id in self and self[id].is_own

    def is_on_rows(self, id: str) -> bool:
        """Whether this is the id of a cap or a theorem. A certificate bounds no row."""
        return id in self and self[id].kind != "certificate"

    def __getitem__(self, id: str) -> Bound:
        return self._now.by_id[id]

    def __contains__(self, id: object) -> bool:
        return id in self._now.by_id

    def __iter__(self) -> Iterator[str]:
        return iter(self._now.by_id)

    def __len__(self) -> int:
        return len(self._now.by_id)


@dataclass(frozen=True)
class _Composed:
    written: dict[str, Bound]

    @cached_property
    def by_id(self) -> dict[str, Bound]:
        def of_kind(kind: str) -> list[Bound]:
            return [bound for bound in self.written.values() if bound.kind == kind]

        bounds = of_kind("cap")
        for bound in of_kind("theorem"):
            caps = [cap for cap in of_kind("cap") if bound.composes and root(cap.id) in bound.reads]
            bounds += [bound, *_fed(bound, caps)]
        return {bound.id: bound for bound in (*bounds, *of_kind("certificate"))}


_WITH_DESCRIBED: ContextVar[_Composed | None] = ContextVar("described bounds", default=None)
BOUNDS = Bounds()


def _declaring(kind: Kind) -> Callable[..., Callable[[F], F]]:
    def declare(id: str, words: str, statement: str, source: str, **more: Any) -> Callable[[F], F]:
        """`more` are further fields of `Bound`."""

        def register(formula: F) -> F:
            if (kind == "certificate") != (root(id) == "certificate"):
                raise InputError(
                    f"The ids of certificates, and no others, are like certificate.{id}."
                )
            BOUNDS.add(Bound(id, kind, formula, words, statement, source, **more))
            return formula

        return register

    return declare


cap = _declaring("cap")
theorem = _declaring("theorem")
certificate = _declaring("certificate")


def _fed(theorem: Bound, caps: list[Bound]) -> Iterator[Bound]:
    """The theorem with each cap in place of the quantity that it caps.

    Where caps on two quantities share a name, all but the last are spelt out, as in `mi_massey`.
    """
    last_of_name = {cap.id.partition(".")[2]: cap for cap in caps}
    reads_several = len({root(cap.id) for cap in caps}) > 1
    for cap in caps:
        quantity, _, name = cap.id.partition(".")
        if last_of_name[name] is not cap:
            name = f"{quantity}_{name}"
        which = f" on {QUANTITIES[quantity].words}" if reads_several else ""
        yield replace(
            theorem,
            id=f"{theorem.id}.{name}",
            words=f"{theorem.words}, {cap.words}{which}",
            cap=cap,
            circular=theorem.circular or cap.circular,
            absent=theorem.absent or cap.absent,
        )


def with_sources(ids: Iterable[str]) -> set[str]:
    """These rows, and those that they are computed from."""
    waiting = list(ids)
    for id in waiting:
        if id in BOUNDS:
            waiting += [*BOUNDS[id].reads.values(), *map(str.lower, BOUNDS[id].others)]
        waiting += _SOURCES.get(id, ())
    return {*waiting}
