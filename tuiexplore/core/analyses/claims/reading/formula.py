"""One side of a claim, and its value at a point."""

import ast
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from tuiexplore.core.analyses.claims.reading import names, spans, syntax
from tuiexplore.core.analyses.claims.reading.over_trials import NoTrialsError, OverTrials
from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS, Span, UndefinedError
from tuiexplore.core.analyses.claims.reading.trees import (
    CHANCE,
    MEAN,
    QUANTILE,
    TERMS,
    called,
    is_counted_sum,
    is_event,
    names_in,
    replaced,
    terms_in,
    written_out,
)
from tuiexplore.core.results.coordinates import PARTS, Coordinate, Where
from tuiexplore.core.results.indices import Index
from tuiexplore.core.results.numbers import ABSENT, Number, derived_from, infinite, unavailable
from tuiexplore.core.results.rows import CLAIM_TERM, Report

_OPERATIONS = {
    ast.Add: spans.add,
    ast.Sub: spans.subtract,
    ast.Mult: spans.multiply,
    ast.Div: spans.divide,
    ast.Pow: spans.power,
}
_MOST_TERMS = 2000
_SIZES_OF_GAP = ("gen", "abs(gap)", "abs(gen)", "abs(E[gap])", "abs(E[gen])")
_LIKE = {CHANCE: "failure", MEAN: "risk", QUANTILE: "risk_quantile"}
"""For each term, a row whose rounding is like its own."""
Adjustment = Callable[[str, Number], Number]
"""A function from a row's id and number to the number to use, such as a wider one."""


def parameter(name: str, where: Where) -> Coordinate | None:
    """Return the parameter that a name means at this point, or None.

    The learner's own parameter comes first, even before a row of that name.
    """
    part, _, key = name.rpartition(".")
    is_row = names.built_in_row(name)
    parts = [part] if part else PARTS[:1] if is_row else PARTS
    specs = ((each, getattr(where, each)) for each in parts if each in PARTS)
    return next((Coordinate(key, each) for each, spec in specs if spec and key in spec.keys), None)


@dataclass(frozen=True)
class Side:
    """One formula of a claim, as text and as a tree."""

    text: str
    tree: ast.expr = field(compare=False)
    constant: float | None = None
    """The value of C, once it has one."""
    averaged: bool = False
    """Whether its terms read the errors averaged over the posterior."""

    def of(self, tree: ast.expr) -> "Side":
        """Return a side for another formula, with the same C and the same averaging."""
        return replace(self, text=written_out(tree), tree=tree)

    @cached_property
    def names(self) -> list[str]:
        """The distinct names that the formula reads, in order."""
        return list(dict.fromkeys(names_in(self.tree)))

    @property
    def mean_rows(self) -> set[str]:
        """The ids of the rows that give its means, as `abs_gap` gives E[|gap|]."""
        rows = (_mean_row(n, self.averaged) for n in ast.walk(self.tree) if isinstance(n, ast.Call))
        return {id for row in rows if row and (id := names.row_of(row))}

    @cached_property
    def terms(self) -> list[ast.Call]:
        """The calls of P, E and Quantile that no row gives, and that so need the trials."""
        found = (term for term in terms_in(self.tree) if not _mean_row(term, self.averaged))
        return [term for term in found if called(term) != MEAN or _may_vary(term)]

    @property
    def id(self) -> str | None:
        """The id of the quantity or bound, if the formula is just that, or else None."""
        text = written_out(self.tree)
        name = "gap" if text in _SIZES_OF_GAP else text
        return name if names.is_drawn(name) else None

    def evaluation(
        self, report: Report, where: Where, adjust: Adjustment | None = None
    ) -> "Evaluation":
        """Return an evaluator at one point, with this side's C and averaging."""
        return Evaluation(report, where, self.constant, self.averaged, adjust)

    def span(self, report: Report, where: Where, adjust: Adjustment | None = None) -> Span:
        """Return the value and interval at a point. Raise UndefinedError if there is none."""
        return self.evaluation(report, where, adjust).rounded(self.tree)

    def number(self, report: Report, where: Where) -> Number:
        """Return the value at a point as a Number, which gives the reason if there is none."""
        evaluation = self.evaluation(report, where)
        try:
            span = evaluation.rounded(self.tree)
        except UndefinedError as error:
            return unavailable("undefined", str(error))
        if span.value == math.inf:
            return infinite("continuous", "it reads an infinite row")
        if not all(map(math.isfinite, span)):
            return unavailable("undefined", "its interval has no end")
        return derived_from(evaluation.read, *span)

    def overflows(self, where: Where) -> bool:
        """Return whether any part that needs no row overflows a float at this point."""
        evaluation = Evaluation(Report({}, []), where)
        for node in ast.walk(self.tree):
            try:
                if isinstance(node, ast.BinOp | ast.Call) and not is_counted_sum(node):
                    evaluation.value(node)
            except UndefinedError:
                continue
            except OverflowError:
                return True
        return False


@dataclass(frozen=True)
class Evaluation:
    """An evaluator of formulas at one point of a report."""

    report: Report
    where: Where
    constant: float | None = None
    averaged: bool = False
    adjust: Adjustment | None = None
    index: Index = None
    """Inside a sum, max or min over an indexed row, the current index."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """Inside sums with limits, the value of each one's index."""
    repeats: int = 1
    """How many terms those sums have in all."""
    read: list[Number] = field(default_factory=list)
    """The numbers that it has read."""

    def rounded(self, node: ast.expr) -> Span:
        """Evaluate a formula to plain floats. Raise UndefinedError if it has no value."""
        try:
            return self.value(node).rounded()
        except OverflowError:
            raise UndefinedError("it overflows, as a part of it is above 1e308") from None

    def value(self, node: ast.expr) -> Span:
        """Evaluate a formula to 50 digits. This may raise UndefinedError or OverflowError."""
        if isinstance(node, ast.BinOp):
            return _OPERATIONS[type(node.op)](self.value(node.left), self.value(node.right))
        if isinstance(node, ast.UnaryOp):
            return spans.multiply(Span.of(-1.0), self.value(node.operand))
        if isinstance(node, ast.Call):
            return self._call(called(node), node)
        if isinstance(node, ast.Name):
            return self._named(node.id)
        return Span.typed(ast.literal_eval(node))

    def over_trials(self, node: ast.expr, free: Collection[str] = ()) -> OverTrials:
        """Prepare a formula for the trials, by evaluating the parts that they all share.

        The names in `free` are left for the caller to fill.
        """
        fixed: dict[str, Span] = {}

        def held(part: ast.expr) -> ast.expr | None:
            varies = any(name in free or self._varies(name) for name in names_in(part, False))
            if varies or is_event(part):
                return None
            fixed[name := f"_{len(fixed)}"] = self.rounded(part)
            return ast.Name(name)

        tree, tables = replaced(node, held), (self.report.trials or {}).get(self.where, ())
        for table in (table for table in tables if table.refusals):
            raise UndefinedError(f"no claim is judged where {table.refusals}")
        return OverTrials(tree, fixed, tables, self.report.level, self.averaged)

    def from_trials(self, text: str, compute: Callable[[], Number]) -> Number:
        """Return `compute()`, or for a saved result the row that stores the term `text`.

        A saved result has that row only if its own claim read the term. Raises UndefinedError if
        there is neither such a row nor the trials that are needed.
        """
        if self.report.trials is None:
            if found := self.report.numbers(self.where, CLAIM_TERM, text):
                return found[0]
            raise UndefinedError(f"{text} needs single trials, which a saved result does not hold")
        try:
            return compute()
        except NoTrialsError as error:
            row = self.report.number(self.where, names.row_of(error.name) or error.name)
            why = row.note if row.value is None and row != ABSENT else "it needs trials"
            raise UndefinedError(f"{error.name} has no value in each trial: {why}") from None

    def term(self, node: ast.Call) -> tuple[str, Number]:
        """Evaluate a call of P, E or Quantile. Return a text that identifies it, and its number."""
        has_constant = names.FREE_CONSTANT in names_in(node)
        text = written_out(node) + (f" at C = {self.constant}" if has_constant else "")
        text += " over the posterior" * self.averaged

        def compute() -> Number:
            formula = self.over_trials(node.args[0])
            if called(node) == QUANTILE:
                return formula.quantile(self.rounded(node.args[1]).value)
            return formula.chance() if called(node) == CHANCE else formula.mean()

        return text, self.from_trials(text, compute)

    def _varies(self, name: str) -> bool:
        is_per_trial = names.is_per_trial(name) or name in self.report.own_values
        return is_per_trial and name not in self.counters and not parameter(name, self.where)

    def _term(self, node: ast.Call) -> Span:
        inside = node.args[0]
        if called(node) == MEAN and not any(map(self._varies, names_in(inside, False))):
            return self.value(inside)
        if row := _mean_row(node, self.averaged):
            return self._named(row, signed=True)
        found = self.term(node)[1]
        found = self.adjust(_LIKE[called(node)], found) if self.adjust else found
        self.read.append(found)
        return Span(found.value or 0.0, *found.span)

    def _counted_sum(self, formula: ast.expr, index: ast.expr, *limits: ast.expr) -> Span:
        ends = [self.value(end).rounded() for end in limits]
        if any(end.low != end.high or math.isinf(end.value) for end in ends):
            raise UndefinedError("the limits of a sum must be exact")
        first, last = math.ceil(ends[0].value), math.floor(ends[1].value)
        name, count = ast.unparse(index), max(last - first + 1, 0)
        if not count or name not in names_in(formula):
            return spans.multiply(Span.of(count), self.value(formula)) if count else Span.of(0.0)
        if (terms := count * self.repeats) > _MOST_TERMS:
            raise UndefinedError(f"a sum has more than {_MOST_TERMS:,} terms")
        each = (
            replace(self, counters={**self.counters, name: k}, repeats=terms)
            for k in range(first, last + 1)
        )
        return FUNCTIONS["sum"].apply(*(inner.value(formula) for inner in each))

    def _call(self, name: str, node: ast.Call) -> Span:
        if name in TERMS:
            return self._term(node)
        if is_counted_sum(node):
            return self._counted_sum(*node.args)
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
            if name == "growth":
                raise UndefinedError("growth is known at m, 2m and m², for a known class")
            self._indices(name)
            raise UndefinedError(f"there is no {name}({at:g})")
        return self._row(name, name, at)

    def _sensitivity(self, gamma: float) -> Span:
        """Return the noise sensitivity ½ Σ_k (1 − (1 − 2γ)^k) W_k."""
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

    def _named(self, name: str, signed: bool = False) -> Span:
        """Evaluate a bare name. `gap` is the absolute mean gap, unless it is `signed`."""
        if name in self.counters:
            return Span.of(self.counters[name])
        if name in names.CONSTANTS:
            return Span.of(names.CONSTANTS[name])
        if (id := names.row_of(name)) and not parameter(name, self.where):
            id = name if name in self.report.own_values else id
            found_row = self._row(name, id, self.index if name in names.INDEXED else None)
            return spans.absolute(found_row) if id == "gap" and not signed else found_row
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
        if found.reason == "some_refused":
            raise UndefinedError(f"no claim is judged on {name} here: {found.note}")
        self.read.append(found)
        return Span(found.value, *found.span)


def _mean_row(term: ast.Call, averaged: bool) -> str | None:
    """Return the name of the row that equals this mean, or None.

    A row is preferred to the trials, since it may be exact where no law is known.
    """
    if called(term) != MEAN:
        return None
    inside = written_out(term.args[0])
    if inside in ("abs(gap)", "abs(risk - train)", "abs(train - risk)"):
        return None if averaged else "abs_gap"
    return "gap" if inside == "risk - train" else inside if names.is_per_trial(inside) else None


def _may_vary(term: ast.Call) -> bool:
    """Return whether a term may read a number that changes from trial to trial."""
    return any(names.is_per_trial(name) or names.is_own(name) for name in names_in(term))
