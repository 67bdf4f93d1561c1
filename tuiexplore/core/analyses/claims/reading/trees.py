"""The shape of a formula's tree, which is one of Python's `ast`. It is never run.

A *term* is a call of P, E or Quantile: a number that sums up a formula over the trials.
"""

import ast
import copy
from collections.abc import Callable, Iterator

from tuiexplore.core.analyses.claims.reading.spans import FUNCTIONS

CHANCE, MEAN, QUANTILE = TERMS = ("P", "E", "Quantile")
COMPARISONS = {"<=": ast.LtE, "<": ast.Lt, ">=": ast.GtE, ">": ast.Gt, "=": ast.Eq}
_OPPOSITES = {ast.LtE: ast.Gt, ast.Lt: ast.GtE, ast.GtE: ast.Lt, ast.Gt: ast.LtE}


def call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), [*arguments], [])


def called(node: ast.AST) -> str:
    """The function that a node calls. It is empty if the node is no call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def comparison(formulas: list[ast.expr], relations: list[str]) -> ast.Compare:
    return ast.Compare(formulas[0], [COMPARISONS[sign]() for sign in relations], formulas[1:])


def negated(event: ast.expr) -> ast.expr:
    """The event that this one does not happen."""
    if isinstance(event, ast.Compare) and not event.ops[1:] and type(event.ops[0]) in _OPPOSITES:
        return ast.Compare(event.left, [_OPPOSITES[type(event.ops[0])]()], event.comparators)
    return ast.UnaryOp(ast.Not(), event)


def is_event(node: ast.expr) -> bool:
    """Whether it is true or false, and not a number."""
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare)


def parts(node: ast.AST) -> list[ast.expr]:
    """The formulas that a node is made of."""
    inside = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return [each for each in inside if isinstance(each, ast.expr)]


def replaced(node: ast.expr, change: Callable[[ast.expr], ast.expr | None]) -> ast.expr:
    """A copy, with the outermost nodes for which `change` gives a formula replaced by that."""
    if (changed := change(node)) is not None:
        return changed
    copied = copy.copy(node)
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.expr) and name != "func":
            setattr(copied, name, replaced(value, change))
        elif name in ("args", "comparators"):
            setattr(copied, name, [replaced(each, change) for each in value])
    return copied


def is_counted_sum(node: ast.AST) -> bool:
    """Whether it is sum(formula, index, first, last)."""
    return called(node) == "sum" and len(parts(node)) == 4


def names_in(node: ast.AST, into_terms: bool = True) -> Iterator[str]:
    """The names that it reads, which do not include the index of a sum."""
    name, inside = called(node), parts(node)
    if isinstance(node, ast.Name):
        yield node.id
    elif is_counted_sum(node):
        index = ast.unparse(inside[1])
        yield from (each for each in names_in(inside[0], into_terms) if each != index)
        yield from (each for end in inside[2:] for each in names_in(end, into_terms))
    elif into_terms or name not in TERMS:
        if name and name not in FUNCTIONS and name not in TERMS:
            yield name
        yield from (each for part in inside for each in names_in(part, into_terms))


def terms_in(node: ast.AST) -> Iterator[ast.Call]:
    """Its outermost terms."""
    if isinstance(node, ast.Call) and called(node) in TERMS:
        yield node
    else:
        yield from (term for part in parts(node) for term in terms_in(part))


def written_out(tree: ast.expr) -> str:
    """With every product and every bracket that matters. It parses to the same tree."""

    def squared(node: ast.expr) -> ast.expr | None:
        if called(node) != MEAN:
            return None
        return ast.Subscript(ast.Name(MEAN), replaced(parts(node)[0], squared))

    text = ast.unparse(replaced(tree, squared))
    return text.replace(" ** ", "^").replace(" * ", "*").replace(" / ", "/").replace("==", "=")
