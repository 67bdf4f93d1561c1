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
    """Build the node for name(arguments)."""
    return ast.Call(ast.Name(name), [*arguments], [])


def called(node: ast.AST) -> str:
    """Return the name of the function that a node calls, or an empty string if it is no call."""
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def comparison(formulas: list[ast.expr], relations: list[str]) -> ast.Compare:
    """Build the node for a chain of formulas, with these relations between them."""
    return ast.Compare(formulas[0], [COMPARISONS[sign]() for sign in relations], formulas[1:])


def negated(event: ast.expr) -> ast.expr:
    """Return the negation of an event, by reversing its inequality if it has just one."""
    if isinstance(event, ast.Compare) and not event.ops[1:] and type(event.ops[0]) in _OPPOSITES:
        return ast.Compare(event.left, [_OPPOSITES[type(event.ops[0])]()], event.comparators)
    return ast.UnaryOp(ast.Not(), event)


def is_event(node: ast.expr) -> bool:
    """Return whether a node is true or false, and not a number."""
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare)


def parts(node: ast.AST) -> list[ast.expr]:
    """Return the formulas directly inside a node: its operands or its arguments."""
    inside = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
    return [each for each in inside if isinstance(each, ast.expr)]


def replaced(node: ast.expr, change: Callable[[ast.expr], ast.expr | None]) -> ast.expr:
    """Copy a tree, replacing each outermost node for which `change` returns a formula."""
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
    """Return whether a node is sum(formula, index, first, last)."""
    return called(node) == "sum" and len(parts(node)) == 4


def names_in(node: ast.AST, into_terms: bool = True) -> Iterator[str]:
    """Yield the names that a formula reads, apart from the index of a sum.

    Those inside P, E and Quantile are left out unless `into_terms` is set.
    """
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
    """Yield the outermost calls of P, E and Quantile in a formula."""
    if isinstance(node, ast.Call) and called(node) in TERMS:
        yield node
    else:
        yield from (term for part in parts(node) for term in terms_in(part))


def written_out(tree: ast.expr) -> str:
    """Return a formula as text, with every product and every bracket that matters.

    The text parses to the same tree.
    """

    def with_square_brackets(node: ast.expr) -> ast.expr | None:
        if called(node) != MEAN:
            return None
        return ast.Subscript(ast.Name(MEAN), replaced(parts(node)[0], with_square_brackets))

    text = ast.unparse(replaced(tree, with_square_brackets))
    return text.replace(" ** ", "^").replace(" * ", "*").replace(" / ", "/").replace("==", "=")
