"""The rows in which a result records its claims."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tuiexplore.core.analyses.claims.judging.constant import larger_c_weakens
from tuiexplore.core.analyses.claims.judging.tails import Tail, spread_of
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.claims.reading.spans import UndefinedError
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.rows import CLAIM_TERM, Report, Row


def claim_rows(claims: Sequence[Claim], report: Report) -> Iterator[Row]:
    """Yield rows for the sides of each inequality, and then for the terms read from trials.

    Inequalities after the first have their number as their index. The terms are kept so that a
    saved result can be drawn without its trials.
    """
    for number, link in enumerate((link for claim in claims for link in claim.links), 1):
        for where, (id, side) in itertools.product(report.points, link.sides.items()):
            yield Row(where, id, side.number(report, where), number if number > 1 else None)
    terms = (term for claim in claims if claim.term_count for term in _terms(claim, report))
    for (where, text), found in dict(terms).items():
        if all(map(math.isfinite, found.span)):
            yield Row(where, CLAIM_TERM, found, text)


def _terms(claim: Claim, report: Report) -> Iterator[tuple[tuple[Where, str], Number]]:
    for side, where in itertools.product(_sides_read(claim), report.points):
        for term in side.terms:
            with suppress(UndefinedError):
                text, found = side.evaluation(report, where).term(term)
                yield (where, text), found
    for link in claim.links:
        if (tail := Tail.of(link)) and tail.has_own_constant:
            least = larger_c_weakens(link, report, report.points)
            for where in report.points:
                with suppress(UndefinedError):
                    text, found = tail.need(report, where, least, None)
                    yield (where, text), found


def _sides_read(claim: Claim) -> list[Side]:
    """Return the formulas that are needed to judge a claim, and to draw it."""
    sides = [side for link in claim.links for side in link.formulas]
    if spread := spread_of(claim):
        return [*sides, spread.mean, spread.edge, spread.mean_limit]
    return [*sides, *(claim.on_average(side) for side in claim.formulas)]
