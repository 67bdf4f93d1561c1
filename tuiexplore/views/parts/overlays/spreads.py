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
    points = tuple((x, spread.edge.number(report, where)) for x, where in along.items())
    means = (spread.mean.number(report, where) for where in along.values())
    band = tuple(_band(edge, mean) for (_, edge), mean in zip(points, means, strict=True))
    runs = _runs(claim, report, along)
    label = f"{side_name(spread.drawn)} in {runs} of runs"
    label = f"what {runs} of runs need" if spread.is_moved else label
    return Series(CLAIM_LEFT, label, key, 0, "line", points, band=band)


def _runs(claim: Claim, report: Report, along: Mapping[float, Where]) -> str:
    """The share of runs in which the claim must hold, as text."""
    assert claim.allowed
    shares = {claim.allowed.number(report, where).value for where in along.values()}
    share = next(iter(shares)) if len(shares) == 1 else None
    return f"{100 * (1 - share):.10g}%" if share else f"all but {claim.allowed.text}"


def how_it_is_drawn(spread: Spread) -> str:
    """Explain to the reader what the band of a claim about each sample shows."""
    if not spread.is_moved:
        return f"The band is the spread of {spread.drawn.text} over the runs, from its mean on."
    return (
        "Your bound differs from run to run, and its mean is drawn. The band ends where that "
        "would have to be, if the bound were shifted until just enough runs met it."
    )


def _band(edge: Number, mean: Number) -> tuple[float, float] | None:
    if edge.value is None or mean.value is None or edge.is_bracket:
        return None
    low, high = sorted((edge.value, mean.value))
    # A logarithmic axis cannot reach a mean of 0.
    return max(low, high / 10) if high > 0 else low, high
