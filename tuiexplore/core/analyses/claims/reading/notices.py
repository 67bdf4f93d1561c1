"""Warnings for the author of a claim that may not say what they meant."""

import ast
from collections.abc import Iterator

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.claims.reading.over_class import drops_a_sign
from tuiexplore.core.analyses.claims.reading.trees import call, names_in, replaced, written_out
from tuiexplore.core.results.quantities import root

_IN_EACH_SAMPLE = {"risk_quantile": ast.Name("risk"), "gap_quantile": call("abs", ast.Name("gap"))}
_MEANS = ("risk", "train", "gap", "gen", "posterior_kl")


def notices(claim: Claim) -> Iterator[str]:
    """Yield one line for each likely misunderstanding in a claim."""
    named = {*claim.names}
    if "n" in named and "m" not in named and not any("n" in let for let in claim.lets):
        yield "Here n is the dimension, not the sample size m. If yours counts examples: --let n=m."
    if "N" in named and not named & {"m", "n"} and named & {*_MEANS}:
        yield "Here N is the number of coefficients, not m. If yours counts examples: --let N=m."
    if any(drops_a_sign(side.tree) for side in claim.formulas):
        yield (
            "Over all h, the gap is read as uniform_gap, which takes both signs. A bound on one "
            "sign may fail for that alone: put 2|H| or δ/2 in it."
        )
    if not claim.allowed and (meant := _probably_meant(claim)):
        what = (
            "a quantile against a mean" if _has_quantile(claim) else "two means against each other"
        )
        yield (
            f"This sets {what}, over all samples. To compare them on each "
            f'sample, write "with probability 1 - delta, {meant}".'
        )


def _probably_meant(claim: Claim) -> str | None:
    """Return the claim restated about each sample, if it seems to be meant so, or else None.

    It seems so if it mixes at least two of a mean, a quantile and a certificate.
    """
    kinds = {"mean" if name in _MEANS else root(name) for name in _bare(claim)}
    if _has_quantile(claim) + ("mean" in kinds) + ("certificate" in kinds) < 2:
        return None
    trees = [replaced(side.tree, _in_each_sample) for side in claim.formulas]
    sides = tuple(Side(written_out(tree), tree) for tree in trees)
    if not claim.relations or len({side.text for side in sides}) < len(sides):
        return None
    return Claim("", sides, claim.relations).inequality


def _in_each_sample(node: ast.expr) -> ast.expr | None:
    return _IN_EACH_SAMPLE.get(node.id) if isinstance(node, ast.Name) else None


def _bare(claim: Claim) -> list[str]:
    """Return the names in a claim that are outside any P, E or Quantile."""
    return [name for side in claim.formulas for name in names_in(side.tree, into_terms=False)]


def _has_quantile(claim: Claim) -> bool:
    return any(root(name) in _IN_EACH_SAMPLE for name in _bare(claim))
