"""Computes every step of a lecture, and writes its handout."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from tuiexplore.cli.computing import Reporter
from tuiexplore.cli.options import Options
from tuiexplore.cli.streams import divert_prints, remark, status
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run, working
from tuiexplore.files.disk import check_spares, check_writable, write_bytes
from tuiexplore.files.presets import Preset
from tuiexplore.render.formats import check_matplotlib
from tuiexplore.views.display_options import read_display
from tuiexplore.views.pages import finder
from tuiexplore.views.parts.captions import plain_caption
from tuiexplore.views.parts.grid import cursor_at


def write_handout(preset: Preset, path: Path, options: Options) -> None:
    is_pdf = path.suffix.lower() == ".pdf"
    if not is_pdf and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A handout's name ends in .html or .pdf, and {path} does not.")
    check_matplotlib()
    if is_pdf and not find_spec("fpdf"):
        raise InputError("A PDF handout needs fpdf2. Install it: pip install fpdf2")
    check_spares(path, [*preset.files, *options.inputs])
    check_writable(path)
    divert_prints()
    from tuiexplore.render.handouts.as_html import html_handout
    from tuiexplore.render.handouts.sheets import Sheet, sheet_of, sheet_without_run

    def sheets(scheduler: Scheduler) -> Iterator[Sheet]:
        steps = preset.steps or (preset.base._replace(caption=""),)
        displays = [replace(read_display(step.display), draw=step.draw - 1) for step in steps]
        runs = {
            place: Run(
                Experiment(**step.settings), scheduler.store, described=displays[place].reads
            )
            for place, step in enumerate(steps)
            if not step.table and step.text is None
        }
        scheduler.want([task for run in runs.values() for task in run.tasks])
        reporter = Reporter(options)
        for _ in working(scheduler):
            for run in runs.values():
                run.check_refusals()
            reporter.show(Progress(0, 0, 0, "computing the steps", forecast=scheduler.forecast()))
        for place, (step, display) in enumerate(zip(steps, displays, strict=True)):
            status(f"drawing step {place + 1} of {len(steps)}")
            if run_of_step := runs.get(place):
                find, picture = finder(run_of_step.experiment, display), "png" if is_pdf else "svg"
                yield sheet_of(
                    step, display, run_of_step.report(), cursor_at(step.at), find, picture
                )
            else:
                yield sheet_without_run(step, display.unit)

    scheduler = Scheduler(options.pool(), options.cache())
    try:
        contents = (
            plain_caption(preset.title),
            plain_caption(preset.summary),
            list(sheets(scheduler)),
        )
    finally:
        scheduler.close()
        status("")
    if is_pdf:
        from tuiexplore.render.handouts.as_pdf import pdf_handout

        write_bytes(path, pdf_handout(*contents, remark))
    else:
        write_bytes(path, html_handout(*contents))
