"""One side of a claim, and its value at a point."""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from tuiexplore.core.analyses.claims.reading import names, spans, syntax
from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS, Span, UndefinedError
from tuiexplore.core.results.coordinates import PARTS, Coordinate, Where
from tuiexplore.core.results.indices import Index
from tuiexplore.core.results.numbers import ABSENT, Number, derived_from, infinite, unavailable
from tuiexplore.core.results.rows import Report

_OPERATIONS = {
    ast.Add: spans.add,
    ast.Sub: spans.subtract,
    ast.Mult: spans.multiply,
    ast.Div: spans.divide,
    ast.Pow: spans.power,
}
Adjustment = Callable[[str, Number], Number]
"""From a row's id and number, to the number to use."""


def parameter(name: str, where: Where) -> Coordinate | None:
    """The parameter that a name means here. The learner's own comes first, even before a row."""
    part, _, key = name.rpartition(".")
    is_row = names.built_in_row(name)
    parts = [part] if part else PARTS[:1] if is_row else PARTS
    specs = ((each, getattr(where, each)) for each in parts if each in PARTS)
    return next((Coordinate(key, each) for each, spec in specs if spec and key in spec.keys), None)


@dataclass(frozen=True)
class Side:
    text: str
    tree: ast.expr = field(compare=False)
    constant: float | None = None
    """The value of C, once it has one."""

    @cached_property
    def names(self) -> list[str]:
        found = (node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        return list(dict.fromkeys(name for name in found if name not in FUNCTIONS))

    @property
    def id(self) -> str | None:
        """The row that it is, if it is nothing more."""
        tree = self.tree
        if syntax.written_out(tree) == "abs(gap)":
            return "gap"
        name = tree.id if isinstance(tree, ast.Name) else None
        return name if name and names.is_drawn(name) else None

    def span(self, report: Report, where: Where, adjust: Adjustment | None = None) -> Span:
        """Raises UndefinedError where it has no value."""
        try:
            return _Evaluation(report, where, self.constant, adjust).value(self.tree).rounded()
        except OverflowError:
            raise UndefinedError("it overflows, as a part of it is above 1e308") from None

    def number(self, report: Report, where: Where) -> Number:
        try:
            span = self.span(report, where)
        except UndefinedError as error:
            return unavailable("undefined", str(error))
        if span.value == math.inf:
            return infinite("continuous", "it reads an infinite row")
        if not all(map(math.isfinite, span)):
            return unavailable("undefined", "its interval has no end")
        return derived_from((report.number(where, name) for name in self.names), *span)

    def overflows(self, where: Where) -> bool:
        """Whether any part that needs no row does."""
        evaluation = _Evaluation(Report({}, []), where)
        for node in ast.walk(self.tree):
            try:
                if isinstance(node, ast.BinOp | ast.Call):
                    evaluation.value(node)
            except UndefinedError:
                continue
            except OverflowError:
                return True
        return False


@dataclass(frozen=True)
class _Evaluation:
    report: Report
    where: Where
    constant: float | None = None
    adjust: Adjustment | None = None
    index: Index = None
    """Inside a sum, the one that it has come to."""

    def value(self, node: ast.expr) -> Span:
        if isinstance(node, ast.BinOp):
            return _OPERATIONS[type(node.op)](self.value(node.left), self.value(node.right))
        if isinstance(node, ast.UnaryOp):
            return spans.multiply(Span.of(-1.0), self.value(node.operand))
        if isinstance(node, ast.Call):
            return self._call(syntax.called(node), node)
        if isinstance(node, ast.Name):
            return self._named(node.id)
        return Span.typed(ast.literal_eval(node))

    def _call(self, name: str, node: ast.Call) -> Span:
        if syntax.runs_over_index(node):
            indices = self._indices(min(syntax.loose_indexed(node.args[0])))
            terms = (replace(self, index=each).value(node.args[0]) for each in indices)
            return FUNCTIONS[name].apply(*terms)
        arguments = [self.value(each) for each in node.args]
        if name in FUNCTIONS:
            return FUNCTIONS[name].apply(*arguments)
        at, low, high = arguments[0].rounded()
        if low != high:
            raise UndefinedError(f"{name} is looked up at an exact number, and this is an estimate")
        if name == "noise_sensitivity":
            return self._sensitivity(at)
        if not self.report.numbers(self.where, name, at):
            self._indices(name)
            raise UndefinedError(f"there is no {name}({at:g})")
        return self._row(name, name, at)

    def _sensitivity(self, gamma: float) -> Span:
        """½ Σ_k (1 − (1 − 2γ)^k) W_k."""
        if not 0 <= gamma < 0.5 + 1e-12:
            raise UndefinedError("noise_sensitivity takes a γ from 0 to 1/2")
        log = math.log1p(-min(2 * gamma, 1 - 1e-16))
        weights = (self._row("weight", "weight", k).value for k in self._indices("weight"))
        return Span.of(sum(-math.expm1(k * log) * weight for k, weight in enumerate(weights)) / 2)

    def _indices(self, id: str) -> list[Index]:
        rows = self.report.index.get(self.where, {})
        found = {at: numbers[0] for (each, at), numbers in rows.items() if each == id}
        first = next(iter(found.values()), unavailable("foreign", "this point has no such rows"))
        if first.value is None or first.reason:
            raise UndefinedError(f"{id} is not known at every index: {first.note}")
        return list(found)

    def _named(self, name: str) -> Span:
        if name in names.CONSTANTS:
            return Span.of(names.CONSTANTS[name])
        if (id := names.row_of(name)) and not parameter(name, self.where):
            return self._row(name, id, self.index if name in names.INDEXED else None)
        if name == names.FREE_CONSTANT:
            value = self.constant
        else:
            found = Coordinate(name) if name in names.SETTING_NAMES else parameter(name, self.where)
            value = found.of(self.where) if found else None
        if value is None:
            raise UndefinedError(f"{name} is no number here")
        return Span.of(value) if name == names.FREE_CONSTANT else Span.typed(value)

    def _row(self, name: str, id: str, at: Index) -> Span:
        found = self.report.number(self.where, id, at)
        found = self.adjust(id, found) if self.adjust else found
        if found.method == "infinite":
            return Span.of(math.inf)
        if found.value is None:
            reason = "the learner states none" if name in names.STATED else found.note
            if found == ABSENT and names.is_own(name):
                if name not in self.report.own_values:
                    raise UndefinedError(f"{name} is no number here")
                reason = "no trial gave it"
            raise UndefinedError(f"{name} has no value: {reason}")
        span = Span(found.value, *found.span)
        return spans.absolute(span) if name == "gap" else span
