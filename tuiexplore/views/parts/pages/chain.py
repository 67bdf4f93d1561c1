"""A user's chain of inequalities, which is a proof whose rows are formulas."""

from dataclasses import replace
from functools import partial

from tuiexplore.core.analyses.claims.judging.comparison import compared
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import Side
from tuiexplore.core.analyses.proof_steps import ProofStep
from tuiexplore.core.bounds.proofs import Link
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Ratio
from tuiexplore.core.results.rows import Report
from tuiexplore.views.page import Chart, Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.overlays.claims import first_look, reading_of
from tuiexplore.views.parts.pages.waterfall import factors_chart, first_line, step_line, waterfall
from tuiexplore.views.parts.words.steps import step_name, worst_step
from tuiexplore.views.parts.words.wording import side_name
from tuiexplore.views.table import Table

_VERDICTS = {"refuted": "fails", "open": "undecided"}


def chain_page(claim: Claim, grid: Grid) -> Page:
    """Build the page that shows what each link of a chain of inequalities loses.

    The chain runs from the smallest formula to the largest, whichever way it was written.
    """
    steps_at = partial(_steps, claim, grid.report)
    names = (f"to {side_name(_ends(claim, link)[1])}" for link in _upwards(claim))
    ratios = (step.ratio for step in steps_at(grid.where))
    chart = factors_chart(grid, steps_at, dict(zip(ratios, names, strict=True)))
    place = ", ".join(filter(None, [grid.place, grid.curve.label]))
    look = first_look(claim, grid, "Your chain")
    sentence = f"{_finding(claim, grid)} {look}; `check` gives a verdict.".strip()
    remark = f"It is read as {reading_of(claim)}. Information is in nats."
    table = chain_table(claim, grid.report, grid.where, place, chart)
    return Page(chart if grid.xs[1:] else None, sentence, (table,), (remark,), leads=True)


def chain_table(
    claim: Claim, report: Report, where: Where, title: str, chart: Chart | None = None
) -> Table:
    """Tabulate a chain at one point as a waterfall, marking failed and undecided links."""
    links, steps = _upwards(claim), _steps(claim, report, where)
    lines = [first_line(side_name(_ends(claim, links[0])[0]), "", steps[0])]
    for link, step in zip(links, steps, strict=True):
        verdict = _verdict(link, report, where)
        label = f"{'=' if link.relations == ('=',) else '≤'} {side_name(_ends(claim, link)[1])}"
        bar = f"{label} ({verdict})" if verdict else label
        line = step_line(step, label, bar, chart, verdict=verdict)
        lines.append(replace(line, details=(f"The link is {link.reading}.", *line.details)))
    return waterfall(f"{title}; means over runs" if claim.allowed else title, lines)


def _verdict(step: Claim, report: Report, where: Where) -> str:
    """Return "fails" or "undecided" if the step is so at this point, and otherwise ""."""
    found = {compared(link, report, where)[0].status for link in step.links}
    return next((_VERDICTS[status] for status in _VERDICTS if status in found), "")


def _upwards(claim: Claim) -> list[Claim]:
    return claim.steps if claim.at_most else claim.steps[::-1]


def _ends(chain: Claim, link: Claim) -> tuple[Side, ...]:
    """A link's smaller side, and then its larger."""
    return link.formulas if chain.at_most else link.formulas[::-1]


def _steps(claim: Claim, report: Report, where: Where) -> list[ProofStep]:
    return [
        ProofStep(
            Ratio(f"formula {place + 1}", f"formula {place}"),
            (Link("", link.text, link.reading, ""),),
            claim.on_average(_ends(claim, link)[0]).number(report, where),
            claim.on_average(_ends(claim, link)[1]).number(report, where),
            proved=False,
        )
        for place, link in enumerate(_upwards(claim), 1)
    ]


def _finding(claim: Claim, grid: Grid) -> str:
    """Name the first link that fails, or else the one that loses most."""
    for link in _upwards(claim):
        if _verdict(link, grid.report, grid.where) == "fails":
            return f"The link ‘{link.text}’ fails {grid.place}."
    if not (worst := worst_step(_steps(claim, grid.report, grid.where))):
        return ""
    return f"Most {'is' if worst.is_certain else 'may be'} lost at ‘{step_name(worst.step)}’."
