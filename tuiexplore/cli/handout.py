"""Computes every step of a lecture, and writes its handout."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tuiexplore.cli.computing import Reporter
from tuiexplore.cli.options import Options
from tuiexplore.cli.streams import divert_prints, remark, status
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.tasks import Task
from tuiexplore.core.specs.errors import InputError
from tuiexplore.engine.computing import computing
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Progress, Run
from tuiexplore.files.disk import check_writable, refuse_to_overwrite, write_bytes
from tuiexplore.files.presets import Preset, Step
from tuiexplore.render.formats import check_matplotlib
from tuiexplore.views.pages import finder, tabled_points, wanted_rows
from tuiexplore.views.parts.charts.grid import cursor_at
from tuiexplore.views.parts.words.captions import plain_caption


class _Steps:
    """The runs of a lecture's steps, by step index, as one `Work` that is computed together."""

    def __init__(self, steps: Sequence[Step], scheduler: Scheduler) -> None:
        self._scheduler, self.runs = scheduler, dict[int, Run]()
        for place, step in enumerate(steps):
            if not step.table and step.text is None:
                experiment, shown = Experiment(**step.settings), step.shown
                tabled = tabled_points(experiment, shown, cursor_at(step.at))
                wanted = wanted_rows(experiment, shown, tabled, step.rows)
                self.runs[place] = Run(experiment, scheduler, wanted, shown.reads)

    def batches(self) -> Iterator[list[Task]]:
        """Yield the tasks of all the steps as one batch."""
        yield [task for run in self.runs.values() for task in run.tasks]

    def check_refusals(self) -> None:
        """Raise InputError if some step's learner is refused at every point."""
        for run in self.runs.values():
            run.check_refusals()

    def progress(self) -> Progress:
        """Return a forecast for all the steps together."""
        return Progress(0, 0, 0, "computing the steps", forecast=self._scheduler.forecast())


def write_handout(preset: Preset, path: Path, options: Options, answers: bool) -> None:
    """Compute a lecture's steps, and write them to `path` as an HTML or PDF handout.

    Without `answers`, each question has room to write in place of its answer and numbers.
    """
    is_pdf = path.suffix.lower() == ".pdf"
    if not is_pdf and path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A handout's name ends in .html or .pdf, and {path} does not.")
    check_matplotlib()
    if is_pdf and not find_spec("fpdf"):
        raise InputError("A PDF handout needs fpdf2. Install it: pip install fpdf2")
    refuse_to_overwrite(path, [*preset.files, *options.inputs])
    check_writable(path)
    divert_prints()
    from tuiexplore.render.handouts.as_html import html_handout
    from tuiexplore.render.handouts.sheets import Sheet, sheet_of, sheet_without_run

    def sheets(runs: dict[int, Run]) -> Iterator[Sheet]:
        for place, step in enumerate(steps):
            status(f"drawing step {place + 1} of {len(steps)}")
            if run := runs.get(place):
                find = finder(run.experiment, step.shown)
                picture = "png" if is_pdf else "svg"
                yield sheet_of(step, run.report(), cursor_at(step.at), find, picture, answers)
            else:
                yield sheet_without_run(step, step.shown.unit, answers)

    steps, reporter = preset.steps or (preset.base._replace(caption=""),), Reporter(options)
    try:
        with closing(computing(partial(_Steps, steps), options.pool(), options.cache())) as states:
            for state in states:
                reporter.show(state.progress())
        contents = plain_caption(preset.title), plain_caption(preset.summary), [*sheets(state.runs)]
    finally:
        status("")
    if is_pdf:
        from tuiexplore.render.handouts.as_pdf import pdf_handout

        write_bytes(path, pdf_handout(*contents, remark))
    else:
        write_bytes(path, html_handout(*contents))
