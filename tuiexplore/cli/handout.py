"""Computes every step of a lecture, and writes its handout."""

from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from tuiexplore.cli.options import Options
from tuiexplore.cli.streams import divert_prints, status
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Run, working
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
        for number, step in enumerate(steps, 1):
            display = replace(read_display(step.display), draw=step.draw - 1)
            if step.table or step.text is not None:
                yield sheet_without_run(step, display.unit)
                continue
            experiment = Experiment(**step.settings)
            run = Run(experiment, scheduler.store, described=display.reads)
            scheduler.want(run.tasks)
            for _ in working(scheduler):
                run.check_refusals()
                status(f"step {number} of {len(steps)}: {run.progress()}")
            find, picture = finder(experiment, display), "png" if is_pdf else "svg"
            yield sheet_of(step, display, run.report(), cursor_at(step.at), find, picture)

    scheduler = Scheduler(options.pool())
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

        write_bytes(path, pdf_handout(*contents))
    else:
        write_bytes(path, html_handout(*contents))
