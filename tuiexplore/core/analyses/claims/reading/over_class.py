"""Formulas over many hypotheses: every member of the class, or the draws of a posterior."""

import ast

from tuiexplore.core.analyses.claims.reading.trees import called, names_in, written_out
from tuiexplore.core.specs.errors import InputError

_GAPS = ("gap", "gen", "risk - train", "train - risk")
_SIGNED = "read from a signed gap"
_ONLY_GAPS = (
    "Over all h, only the gap can be read: as in sup_h |risk - train| <= …, or "
    "∀h: risk <= train + …. Both mean uniform_gap."
)


def supremum(node: ast.expr) -> ast.expr:
    """Rewrite the supremum of a gap over the class as `uniform_gap`, or raise InputError."""
    if not _is_gap(node):
        raise InputError(_ONLY_GAPS)
    return _uniform_gap(node)


def infimum(node: ast.expr) -> ast.expr:
    """Rewrite the infimum of the risk over the class as `least_risk`, or raise InputError."""
    if written_out(node) != "risk":
        raise InputError("Over all h, only the least risk can be read: min_h risk is least_risk.")
    return ast.Name("least_risk")


def posterior_mean(node: ast.expr) -> ast.expr:
    """Check that a formula may be averaged over the posterior Q, and return it unchanged.

    No rewriting is needed, since the whole claim then reads averages over Q.
    """
    if written_out(node) not in ("risk", "train", *_GAPS):
        raise InputError("Over the posterior, only the mean of risk, train or gap can be read.")
    return node


def _uniform_gap(typed: ast.expr) -> ast.expr:
    name = ast.Name("uniform_gap")
    vars(name)[_SIGNED] = called(typed) != "abs"
    return name


def drops_a_sign(tree: ast.expr) -> bool:
    """Return whether a signed gap was typed and is read as the two-sided uniform gap."""
    return any(vars(node).get(_SIGNED) for node in ast.walk(tree))


def for_every_member(formulas: list[ast.expr], at_most: bool) -> list[ast.expr]:
    """Rewrite an inequality about every member of the class as one about the uniform gap."""
    small, *larger = formulas if at_most else formulas[::-1]
    other = {"risk": "train", "train": "risk"}.get(written_out(small))
    if other:
        larger = [_without(each, other) for each in larger]
    elif not _is_gap(small):
        raise InputError(_ONLY_GAPS)
    if {"risk", "train", "gap", "gen"} & {n for each in larger for n in names_in(each, False)}:
        raise InputError(_ONLY_GAPS)
    return [_uniform_gap(small), *larger] if at_most else [*larger[::-1], _uniform_gap(small)]


def _is_gap(node: ast.expr) -> bool:
    return written_out(node) in (*_GAPS, *(f"abs({gap})" for gap in _GAPS))


def _without(node: ast.expr, name: str) -> ast.expr:
    """Remove from a sum the term that is just this name, or raise InputError."""
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)):
        raise InputError(_ONLY_GAPS)
    if isinstance(node.op, ast.Add):
        for first, second in ((node.left, node.right), (node.right, node.left)):
            if written_out(first) == name:
                return second
    return ast.BinOp(_without(node.left, name), node.op, node.right)
