"""A claim, and the value of each of its sides at a point."""

import ast
import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from tuiexplore.core.analyses.claims import spans, syntax
from tuiexplore.core.analyses.claims.spans import FUNCTIONS, Span, UndefinedError
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.results.numbers import ABSENT, Number, derived_from, infinite, unavailable
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT, Report, Row
from tuiexplore.core.specs.errors import InputError, quoted

MOST_CHARACTERS = 400

_RELATION = re.compile(r"(<=|>=|=<|=>|[≤≥⩽⩾<>])")
_OPERATIONS = {
    ast.Add: spans.add,
    ast.Sub: spans.subtract,
    ast.Mult: spans.multiply,
    ast.Div: spans.divide,
    ast.Pow: spans.power,
}


@dataclass(frozen=True)
class Side:
    text: str
    tree: ast.expr = field(compare=False)

    @property
    def names(self) -> list[str]:
        return [node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)]

    @property
    def id(self) -> str | None:
        """The row that it is, if it is nothing more."""
        name = self.tree.id if isinstance(self.tree, ast.Name) else None
        return name if name in QUANTITIES or name in BOUNDS else None

    def span(self, where: Where, number: Callable[[str], Number]) -> Span:
        """Raises UndefinedError where it has no value."""
        try:
            return _value(self.tree, lambda name: _named(name, where, number))
        except OverflowError:
            place = f" at n = {where.n}, m = {where.m}" if where.m else ""
            raise InputError(
                f"{quoted(self.text)} overflows{place}: a part of it is above 1e308. "
                "Write it in logarithms, or use smaller numbers.",
                "claim",
            ) from None

    def number(self, report: Report, where: Where) -> Number:
        try:
            span = self.span(where, lambda id: report.number(where, id))
        except UndefinedError as error:
            return unavailable("undefined", str(error))
        if span.value == math.inf:
            return infinite("continuous", "it reads an infinite row")
        if not all(map(math.isfinite, span)):
            return unavailable("undefined", "its interval has no end")
        return derived_from((report.number(where, name) for name in self.names), *span)


@dataclass(frozen=True)
class Claim:
    """`left ≤ right`, or `left ≥ right`, or a formula alone, which is then the right side."""

    text: str
    left: Side | None
    right: Side
    at_most: bool = True

    @classmethod
    def read(cls, typed: object) -> "Claim":
        if not isinstance(typed, str) or not 0 < len(typed.strip()) <= MOST_CHARACTERS:
            raise InputError(
                f"A claim is text of 1 to {MOST_CHARACTERS} characters, such as "
                f'"gap <= sqrt(n/m)/2", not {quoted(typed)}.'
            )
        text = " ".join(typed.split())
        parts = [part.strip() for part in _RELATION.split(text)]
        if len(parts) > 3 or not all(parts) or "=" in "".join(parts[::2]):
            raise InputError(f"{quoted(text)} must be two formulas with one <= or >= between them.")
        if parts[1:2] in (["<"], [">"]):
            raise InputError(
                f"Write {parts[1]}= in {quoted(text)}: no computation can tell it from {parts[1]}."
            )
        *left, right = (Side(part, syntax.parse(part)) for part in parts[::2])
        claim = cls(text, next(iter(left), None), right, not left or bool({*parts[1]} & {*"<≤⩽"}))
        claim.check([Where()])
        return claim

    @property
    def sides(self) -> dict[str, Side]:
        return ({CLAIM_LEFT: self.left} if self.left else {}) | {CLAIM_RIGHT: self.right}

    @property
    def subject(self) -> str | None:
        """The quantity that it is about, if one side is just that."""
        return next((side.id for side in self.sides.values() if side.id), None)

    @property
    def ids(self) -> list[str]:
        """The rows that it names, its subject first."""
        names = [self.subject, *(name for side in self.sides.values() for name in side.names)]
        return [name for name in names if name and (name in QUANTITIES or name in BOUNDS)]

    @property
    def reads(self) -> set[str]:
        """The ids of the rows that it reads, and of those that they come from."""
        waiting = self.ids
        for id in waiting:
            waiting += BOUNDS[id].reads.values() if id in BOUNDS else []
        return set(waiting)

    def check(self, points: Iterable[Where]) -> None:
        """Refuses an overflow in any part that needs no row, before anything is computed."""
        parts = [
            Side(side.text, node)
            for side in self.sides.values()
            for node in ast.walk(side.tree)
            if isinstance(node, ast.BinOp | ast.Call)
        ]
        for where in {where._replace(**dict.fromkeys(PARTS)) for where in points}:
            for part in parts:
                with suppress(UndefinedError):
                    part.span(where, lambda id: ABSENT)

    def rows(self, report: Report) -> Iterator[Row]:
        for where in report.points:
            yield from (Row(where, id, s.number(report, where)) for id, s in self.sides.items())


def _value(node: ast.expr, named: Callable[[str], Span]) -> Span:
    if isinstance(node, ast.BinOp):
        return _OPERATIONS[type(node.op)](_value(node.left, named), _value(node.right, named))
    if isinstance(node, ast.UnaryOp):
        sign = -1.0 if isinstance(node.op, ast.USub) else 1.0
        return spans.multiply(Span.of(sign), _value(node.operand, named))
    if isinstance(node, ast.Call):
        return FUNCTIONS[ast.unparse(node.func)](*(_value(each, named) for each in node.args))
    return named(node.id) if isinstance(node, ast.Name) else Span.of(ast.literal_eval(node))


def _named(name: str, where: Where, number: Callable[[str], Number]) -> Span:
    if name in syntax.CONSTANTS:
        return Span.of(syntax.CONSTANTS[name])
    if name in syntax.SETTING_NAMES and (setting := getattr(where, name)) is not None:
        return Span.of(float(setting))
    found = number(syntax.FACTS.get(name, name))
    if found.method == "infinite":
        return Span.of(math.inf)
    if found.value is None:
        reason = "the learner states none" if name in syntax.FACTS else found.note
        raise UndefinedError(f"{name} has no value: {reason}")
    span = Span(found.value, *found.span)
    return spans.absolute(span) if name == "gap" else span
