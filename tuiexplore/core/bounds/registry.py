"""The registry of caps, theorems and certificates, which combines each theorem with each cap.

A theorem bounds an outcome, such as the gap, and a cap bounds an information quantity. A bound is a
function whose parameters are its assumptions. Each names a setting, a fact, or an outcome or
information quantity whose row it reads. A certificate reads columns in place of rows.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from tuiexplore.core.bounds.facts import ASSUMPTIONS, LOW_PRIORITY_FACTS
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.quantities import PER_TRIAL, QUANTITIES, root
from tuiexplore.core.specs.errors import InputError, unknown

Formula = Callable[..., float | NotApplicable]
Kind = Literal["cap", "theorem", "certificate"]
READ_SETTINGS = ("m", "n", "epsilon", "delta", "noise", "rho", "alpha", "catoni_lambda")
COLUMNS = (*PER_TRIAL, "smoothed_errors")
"""The per-trial columns that a certificate may read, besides the values that a learner reports."""
_FACT_OF_COLUMN = {"posterior_kl": "posterior", "smoothed_errors": "halfspace"}
_COMPUTED_FROM = {
    "replicability_floor": ["min_entropy"],
    "excess_risk": ["risk"],
    "excess_failure": ["failure"],
}
F = TypeVar("F", bound=Callable[..., Any])


class After(NamedTuple):
    """The last step in the proof of a bound: where it starts, its name and what it loses."""

    after: str
    """The id of the previous row in the proof, whose value is at most the bound's."""
    words: str
    discards: str
    """A description, for the user, of what the step throws away."""


@dataclass(frozen=True)
class Bound:
    """A cap, theorem or certificate: its formula, and the text that describes it."""

    id: str
    kind: Kind
    formula: Formula
    words: str
    statement: str
    source: str
    composes: bool = True
    """Whether a theorem is also combined with each cap on the quantities that it reads."""
    step: After | None = None
    circular: bool = False
    """Whether the bound is computed from the errors that it bounds, and so predicts nothing."""
    cap: "Bound | None" = None
    """For a composed bound, the cap that replaces the theorem's information quantity."""
    file: str = ""
    """The file that defines a user's bound. Empty for a built-in one."""
    absent: bool = False
    """Whether the bound is known only from a saved result, and so cannot be evaluated."""

    @property
    def is_own(self) -> bool:
        """Whether the bound or its cap was defined by a user, and so is taken on trust."""
        return bool(self.file or (self.cap and self.cap.file))

    @property
    def theorem(self) -> "Bound":
        """The theorem that a composed bound was made from. Any other bound returns itself."""
        return BOUNDS[self.id.rpartition(".")[0]] if self.cap else self

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of the formula's parameters, in order."""
        return tuple(inspect.signature(self.formula).parameters)

    @cached_property
    def settings(self) -> tuple[str, ...]:
        """The parameters that name settings, such as `m` and `delta`."""
        return tuple(name for name in self.parameters if name in READ_SETTINGS)

    @cached_property
    def facts(self) -> tuple[str, ...]:
        """The parameters that name fields of `Facts`."""
        own = LOW_PRIORITY_FACTS if self.file else ()
        return tuple(name for name in self.parameters if name in ASSUMPTIONS and name not in own)

    @cached_property
    def required(self) -> tuple[str, ...]:
        """The parameters that have no default."""
        parameters = inspect.signature(self.formula).parameters.values()
        return tuple(each.name for each in parameters if each.default is each.empty)

    @cached_property
    def assumptions(self) -> tuple[str, ...]:
        """The facts that the bound requires: those with no default, and those its columns imply."""
        named = (name for name in self.facts if name in self.required)
        implied = (fact for column, fact in _FACT_OF_COLUMN.items() if column in self.columns)
        return tuple(dict.fromkeys((*named, *implied)))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The per-trial columns that a certificate reads. Empty for other kinds of bound."""
        return tuple(n for n in self.parameters if n in COLUMNS and self.kind == "certificate")

    @cached_property
    def others(self) -> tuple[str, ...]:
        """The remaining parameters, which only a user's bound may have.

        They name components' parameters, such as k, or values that the learner reports.
        """
        known = (*READ_SETTINGS, *self.facts, *QUANTITIES, *self.columns)
        return tuple(name for name in self.parameters if name not in known)

    @cached_property
    def reads(self) -> dict[str, str]:
        """A map from each parameter that reads a row to the id of that row."""
        rows = {name: name for name in self.parameters if name in QUANTITIES.keys() - self.columns}
        return rows | ({root(self.cap.id): self.cap.id} if self.cap else {})


class Bounds(Mapping[str, Bound]):
    """A mapping from id to bound, which includes every composition of a theorem with a cap.

    Caps come first, then each theorem followed by its compositions, then certificates. A bound that
    is added later is composed with the others at once.
    """

    def __init__(self) -> None:
        self._added = _Composed({})

    @property
    def _current(self) -> "_Composed":
        return _WITH_SAVED_BOUNDS.get() or self._added

    @property
    def written(self) -> dict[str, Bound]:
        """The bounds that have a formula of their own, by id. Compositions are left out."""
        return self._current.written

    @property
    def certificates(self) -> dict[str, Bound]:
        """The certificates, by id."""
        return {id: bound for id, bound in self.written.items() if bound.kind == "certificate"}

    def add(self, bound: Bound) -> None:
        """Register a bound, replacing any with the same id.

        Raise InputError if a built-in bound has a parameter that is not a setting, fact or
        quantity.
        """
        for name in () if bound.file else bound.others:
            known = [*READ_SETTINGS, *ASSUMPTIONS, *QUANTITIES]
            raise unknown(f"setting, fact or quantity for {bound.id} to read, called", name, known)
        self.keep(self._added.written | {bound.id: bound})

    def keep(self, written: dict[str, Bound]) -> None:
        """Replace all the registered bounds with these."""
        self._added = _Composed(written)

    @contextmanager
    def describing(self, saved: Iterable[Bound]) -> Iterator[None]:
        """Temporarily add the user's bounds from a saved result, so that it can be shown."""
        lacking = {bound.id: bound for bound in saved if not self.is_own(bound.id)}
        token = _WITH_SAVED_BOUNDS.set(_Composed(self.written | lacking) if lacking else None)
        try:
            yield
        finally:
            _WITH_SAVED_BOUNDS.reset(token)

    def is_own(self, id: str) -> bool:
        """Return whether this id names a user's bound, or a theorem composed with a user's cap."""
        return id in self and self[id].is_own

    def is_on_rows(self, id: str) -> bool:
        """Return whether this id names a cap or a theorem. A certificate bounds no row."""
        return id in self and self[id].kind != "certificate"

    def __getitem__(self, id: str) -> Bound:
        return self._current.by_id[id]

    def __contains__(self, id: object) -> bool:
        return id in self._current.by_id

    def __iter__(self) -> Iterator[str]:
        return iter(self._current.by_id)

    def __len__(self) -> int:
        return len(self._current.by_id)


@dataclass(frozen=True)
class _Composed:
    """A fixed set of written bounds, whose compositions are computed when first needed."""

    written: dict[str, Bound]

    @cached_property
    def by_id(self) -> dict[str, Bound]:
        def of_kind(kind: str) -> list[Bound]:
            return [bound for bound in self.written.values() if bound.kind == kind]

        bounds = of_kind("cap")
        for bound in of_kind("theorem"):
            caps = [cap for cap in of_kind("cap") if bound.composes and root(cap.id) in bound.reads]
            bounds += [bound, *_compose_with_caps(bound, caps)]
        return {bound.id: bound for bound in (*bounds, *of_kind("certificate"))}


_WITH_SAVED_BOUNDS: ContextVar[_Composed | None] = ContextVar("described bounds", default=None)
BOUNDS = Bounds()


def _make_decorator(kind: Kind) -> Callable[..., Callable[[F], F]]:
    """Return the decorator factory that registers a function as a bound of this kind."""

    def declare(id: str, words: str, statement: str, source: str, **more: Any) -> Callable[[F], F]:
        """Return a decorator that registers a formula. `more` holds further fields of `Bound`."""

        def register(formula: F) -> F:
            if (kind == "certificate") != (root(id) == "certificate"):
                raise InputError(
                    f"The ids of certificates, and no others, are like certificate.{id}."
                )
            BOUNDS.add(Bound(id, kind, formula, words, statement, source, **more))
            return formula

        return register

    return declare


cap = _make_decorator("cap")
theorem = _make_decorator("theorem")
certificate = _make_decorator("certificate")


def _compose_with_caps(theorem: Bound, caps: list[Bound]) -> Iterator[Bound]:
    """Yield the theorem composed with each cap, which replaces the quantity that it bounds.

    Where caps on two quantities share a name, all but the last get the quantity as a prefix, as in
    `mi_massey`.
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
    """Return these row ids, with those of all the rows they are computed from, recursively."""
    waiting = list(ids)
    for id in waiting:
        if id in BOUNDS:
            waiting += [*BOUNDS[id].reads.values(), *map(str.lower, BOUNDS[id].others)]
        waiting += _COMPUTED_FROM.get(id, ())
    return {*waiting}
