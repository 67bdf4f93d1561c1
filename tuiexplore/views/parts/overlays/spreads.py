"""A claim about each sample is drawn as the spread of the trials, beside its limit."""

from collections.abc import Mapping

from tuiexplore.core.analyses.claims.judging.tails import Spread
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.rows import CLAIM_LEFT, Report
from tuiexplore.views.page import Series
from tuiexplore.views.parts.words.wording import side_name


def spread_series(
    claim: Claim, spread: Spread, report: Report, along: Mapping[float, Where], key: str
) -> Series:
    """A line that only the allowed share of runs passes, with a band back to their mean.

    The claim fails where this line crosses that of its limit.
    """
    points = tuple((x, _band(spread, report, where)) for x, where in along.items())
    label = spread_name(claim, spread, report, along)
    return Series(CLAIM_LEFT, label, key, 0, "line", points, spread=True)


def spread_name(claim: Claim, spread: Spread, report: Report, along: Mapping[float, Where]) -> str:
    assert claim.allowed
    shares = {claim.allowed.number(report, where).value for where in along.values()}
    share = next(iter(shares)) if len(shares) == 1 else None
    runs = f"{100 * (1 - share):.10g}%" if share else f"all but {claim.allowed.text}"
    return f"{side_name(spread.drawn)} in {runs} of runs"


def how_it_is_drawn(spread: Spread) -> str:
    """A remark for the reader."""
    said = f"The band is the spread of {spread.drawn.text}, from its mean to the line."
    if not spread.is_moved:
        return said
    return f"{said} Each run is set against its own bound, and drawn against the mean bound."


def _band(spread: Spread, report: Report, where: Where) -> Number:
    edge, mean = spread.edge.number(report, where), spread.mean.number(report, where)
    if edge.value is None or mean.value is None or edge.is_bracket:
        return edge
    low, high = sorted((edge.value, mean.value))
    # A logarithmic axis cannot reach a mean of 0.
    return edge._replace(low=max(low, high / 10) if high > 0 else low, high=high)
