"""What is said of every hypothesis in a class is said of the uniform gap."""

import ast

from tuiexplore.core.analyses.claims.reading.trees import names_in, written_out
from tuiexplore.core.specs.errors import InputError

_GAPS = ("gap", "gen", "risk - train", "train - risk")
_UNIFORM_GAP = ast.Name("uniform_gap")
_ONLY_GAPS = (
    "Over all h, only the gap can be read: as in sup_h |risk - train| <= …, or "
    "∀h: risk <= train + …. Both mean uniform_gap."
)


def supremum(node: ast.expr) -> ast.expr:
    """The largest value of a formula over the class."""
    if not _is_gap(node):
        raise InputError(_ONLY_GAPS)
    return _UNIFORM_GAP


def for_every_member(formulas: list[ast.expr], at_most: bool) -> list[ast.expr]:
    """An inequality that holds for every member, as one about the uniform gap."""
    small, *larger = formulas if at_most else formulas[::-1]
    other = {"risk": "train", "train": "risk"}.get(written_out(small))
    if other:
        larger = [_without(each, other) for each in larger]
    elif not _is_gap(small):
        raise InputError(_ONLY_GAPS)
    if {"risk", "train", "gap", "gen"} & {n for each in larger for n in names_in(each, False)}:
        raise InputError(_ONLY_GAPS)
    return [_UNIFORM_GAP, *larger] if at_most else [*larger[::-1], _UNIFORM_GAP]


def _is_gap(node: ast.expr) -> bool:
    return written_out(node) in (*_GAPS, *(f"abs({gap})" for gap in _GAPS))


def _without(node: ast.expr, name: str) -> ast.expr:
    """A sum, less its term that is just this name."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)):
        raise InputError(_ONLY_GAPS)
    if isinstance(node.op, ast.Add):
        for first, second in ((node.left, node.right), (node.right, node.left)):
            if written_out(first) == name:
                return second
    return ast.BinOp(_without(node.left, name), node.op, node.right)
