"""Makes the report of a run: all that follows from what was measured at each point."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from tuiexplore.core.analyses.claims.described import described_rows
from tuiexplore.core.analyses.claims.judging.claim_rows import claim_rows
from tuiexplore.core.analyses.claims.judging.constant import fitted
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.inequalities import flagged, inequality_rows
from tuiexplore.core.analyses.proof_steps import step_rows
from tuiexplore.core.analyses.rates import rate_rows
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.point_rows import point_rows
from tuiexplore.core.numerics.arrays import Columns
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.results.trial_table import TrialTable

_STEP_IDS = ("step", "worst_step")


def rows_at_point(
    planned: Plan, draws: list[Columns | str | None], level: float, described: Collection[str] = ()
) -> list[Row]:
    """Return a point's own rows, its inequalities, and the steps of its headline bound.

    `described` adds the rows of the target or the class that have these ids.
    """
    where = planned.point.where
    rows = [*point_rows(planned, draws, level), *described_rows(planned.point, described)]
    alone = Report({}, [row for row in rows if row.at is None])
    rows = [flagged(row, alone) for row in rows]
    return [*rows, *inequality_rows(alone, where), *step_rows(alone, where)]


def make_report(
    experiment: Experiment,
    at_points: Iterable[list[Row]],
    partial: bool,
    trials: Mapping[Where, Sequence[TrialTable]],
) -> Report:
    """Join the rows of all the points into a report, adding the slopes between them."""
    rows = [row for each in at_points for row in each]
    rows += list(rate_rows(rows))
    return Report(experiment.resolved(), rows, partial, trials=trials, about=experiment.origins)


def with_proof_and_claims(report: Report, proof: str | None, claims: Sequence[Claim]) -> Report:
    """Return the report with the steps of this proof and the sides of these claims, if given."""
    rows = report.rows
    if proof:
        rows = [row for row in rows if row.id not in _STEP_IDS]
        rows += [row for where in report.points for row in step_rows(report, where, proof)]
    if claims:
        rows = [row for row in rows if not row.is_of_claim]
        rows += claim_rows([fitted(claim, report) for claim in claims], report)
    return replace(report, rows=rows)
