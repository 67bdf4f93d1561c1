"""What to tell the author of a claim at once, since it may not say what they meant."""

import ast
from collections.abc import Iterator

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.claims.reading.trees import call, names_in, replaced, written_out
from tuiexplore.core.results.quantities import root

_IN_EACH_SAMPLE = {"risk_quantile": ast.Name("risk"), "gap_quantile": call("abs", ast.Name("gap"))}
_MEANS = ("risk", "train", "gap", "gen", "posterior_kl")


def notices(claim: Claim) -> Iterator[str]:
    """One line for each likely misunderstanding."""
    named = {*claim.names}
    if "n" in named and "m" not in named and not any("n" in let for let in claim.lets):
        yield "Here n is the dimension, and m the sample size. If your n is that, add --let n=m."
    if not claim.allowed and (meant := _probably_meant(claim)):
        yield (
            "This sets a quantile against a mean over all samples. To compare them on each "
            f'sample, write "with probability 1 - delta, {meant}".'
        )


def _probably_meant(claim: Claim) -> str | None:
    """If it compares a quantile with a mean or a certificate: the same, about each sample."""
    bare = [name for side in claim.formulas for name in names_in(side.tree, into_terms=False)]
    has_quantile = any(root(name) in _IN_EACH_SAMPLE for name in bare)
    if not (has_quantile and any(name in _MEANS or root(name) == "certificate" for name in bare)):
        return None
    trees = [replaced(side.tree, _in_each_sample) for side in claim.formulas]
    sides = tuple(Side(written_out(tree), tree) for tree in trees)
    if not claim.relations or len({side.text for side in sides}) < len(sides):
        return None
    return Claim("", sides, claim.relations).inequality


def _in_each_sample(node: ast.expr) -> ast.expr | None:
    return _IN_EACH_SAMPLE.get(node.id) if isinstance(node, ast.Name) else None
