"""The Proof view: a waterfall from the truth up to a bound, and each step's factor along x."""

from collections.abc import Sequence

from tuiexplore.core.analyses.claims.judging.constant import fitted
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.proof_steps import ProofStep, contenders, headline, steps_of
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.proofs import proof_of
from tuiexplore.core.measure.budget import Effort
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.results.quantities import OUTCOMES, in_nats, root
from tuiexplore.views.display import Display
from tuiexplore.views.needs import Needs, default_curves, ids_under, listed_rows
from tuiexplore.views.page import Chart, Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.pages.chain import chain_page
from tuiexplore.views.parts.pages.waterfall import (
    factors_chart,
    first_line,
    numbered_lines,
    waterfall,
)
from tuiexplore.views.parts.words import obstacles
from tuiexplore.views.parts.words.labels import label_of
from tuiexplore.views.parts.words.sentences import bound_name, tighter, verdict
from tuiexplore.views.parts.words.steps import step_name, where_most_is_lost, worst_step
from tuiexplore.views.parts.words.wording import (
    capital,
    words,
)
from tuiexplore.views.view import View, add_view, is_empty

_MOST_DRAWN = 4
_SHADING = "Each end of a bar lies somewhere in its shaded part, with 95% confidence."
_CIRCULAR = "This bound is computed from the errors that it bounds, so it predicts nothing."


def _chosen_chain(display: Display) -> Claim | None:
    chains = (claim for claim in display.claims if claim.is_chain)
    return None if display.proof or display.show else next(chains, None)


def _chosen_bound(display: Display) -> str | None:
    return display.proof or next((id for id in display.show or () if id in BOUNDS), None)


def _needs(experiment: Experiment, points: Sequence[Point], display: Display) -> Needs:
    """Every row of the proof, at every point, since the chart follows each step's factor."""
    if _chosen_chain(display):
        return Needs()
    hinted = [id for id in points[0].learner.hints.bounds if root(id) == "gap"]
    bounds = [*filter(None, [_chosen_bound(display)])] or hinted[:1]
    bounds = bounds or default_curves(points, "gap", Effort.of(experiment))
    stops = [link.id for id in bounds for link in proof_of(id)]
    return Needs([*map(root, bounds), *stops], listed_rows(points, [root(bounds[-1])]))


def proof_page(grid: Grid, display: Display) -> Page:
    """Build the Proof view's page, for the user's chain, the chosen bound or the headline bound."""
    if chain := _chosen_chain(display):
        return chain_page(fitted(chain, grid.report), grid)
    if (id := _chosen_bound(display) or headline(grid.report, grid.where)) is None:
        why = grid.number("gap.loss_cmi").note
        return Page(None, f"No bound on the gap has a value {grid.place}: {why}.", (), leads=True)
    steps = steps_of(grid.report, grid.where, id)
    sentence = _sentence(grid, id, steps)
    if _worst_step_is_unclear(steps):
        reasons = {grid.number(link.id).reason for link in proof_of(id)}
        is_large = reasons & {"too_large", "bracket"} and display.can_shrink
        sentence += (
            display.small_version if is_large else display.offer(" Press b for other proofs.")
        )
    if not steps:
        return Page(None, sentence, (), leads=True)
    chart = _chart(grid, id, steps)
    unit = display.unit if in_nats(id) else ""
    first = steps[0]
    label = label_of(first.ratio.lower, first.lower.method, [first.lower])
    lines = [first_line(label, first.ratio.lower, first, unit)]
    lines += numbered_lines(grid, steps, chart, unit)
    table = waterfall(", ".join(filter(None, [grid.place, grid.curve.label])), lines, unit)
    is_shaded = any(step.factor.method != "exact" for step in steps)
    said = tighter(grid, id), _CIRCULAR * BOUNDS[id].circular, _SHADING * is_shaded
    remarks = tuple(filter(None, said))
    return Page(chart if len(grid.xs) > 1 else None, sentence, (table,), remarks, leads=True)


def _sentence(grid: Grid, id: str, steps: list[ProofStep]) -> str:
    name, truth = bound_name(grid.where, id), grid.number(root(id))
    first = verdict(grid, root(id), id, name, rates=False)
    if steps and truth.value is None:
        return f"{first} Its first steps are unknown. {capital(words(root(id)))}: {truth.note}."
    if len(steps) != 1:
        return f"{first} {where_most_is_lost(steps)}".strip()
    if len(links := steps[0].links) == 1:
        return f"{first} Its proof has one step: ‘{links[0].words}’."
    return f"{first} What each of its {len(links)} steps loses cannot be measured here."


def _worst_step_is_unclear(steps: list[ProofStep]) -> bool:
    """Whether wide or missing rows leave it open where the proof loses."""
    worst = worst_step(steps)
    is_settled = worst and worst.is_certain and len(worst.step.links) == 1
    return sum(len(step.links) for step in steps) > 1 and not is_settled


def _chart(grid: Grid, id: str, steps: list[ProofStep]) -> Chart:
    """Chart the factors of the steps that lose most at the chosen point."""
    worst = contenders(steps)
    largest = sorted(steps, key=lambda step: (step not in worst, -step.span[0]))
    drawn = [step for step in steps if step in largest[:_MOST_DRAWN] and step.span[1] > 1.05]
    names = {step.ratio: capital(step_name(step)) for step in drawn}
    return factors_chart(grid, lambda where: steps_of(grid.report, where, id), names)


def _no_proof(grid: Grid) -> str | None:
    if is_empty(grid, ids_under(["gap"])[1:]):
        return obstacles.no_gap(grid) or "No bound on the gap has a value here."
    return obstacles.no_gap(grid)


add_view(
    View(
        "proof",
        "9",
        "Proof",
        proof_page,
        OUTCOMES,
        shows_one_bound=True,
        hint=("b", "other proofs"),
        about="Which step of a bound's proof loses the most. Each bar is one inequality.",
        needs=_needs,
        emptiness=_no_proof,
        examples=obstacles.EXAMPLES,
        suits=obstacles.learns_something,
    )
)
