"""The `Result` that the Python interface returns."""

import html
import os
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from tuiexplore.api.frames import as_frame
from tuiexplore.core.analyses.claims.judging.record import Judgement
from tuiexplore.core.analyses.own_code import saved_bounds_context
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.files.result_files import check_spares_sources
from tuiexplore.files.trial_frames import trials_frame
from tuiexplore.render import formats
from tuiexplore.render.documents import Document
from tuiexplore.render.saved_documents import blaming_damage, has_chart, saved_document
from tuiexplore.views.commands.verdict_words import main_finding, verdict_headline
from tuiexplore.views.display import DISPLAY_KEYS, LOOK_KEYS
from tuiexplore.views.display_options import check_display, overriding, read_display

Ids = str | Iterable[str] | None


class Result:
    """The numbers of an experiment or a check, as `run`, `check` and `load` return them.

    Read them with `rows`, `frame` or `trials`, draw them with `plot`, and write them to a file with
    `save`. The result of `check` also has a `verdict` and perhaps a `counterexample`. In a
    notebook, a result shows itself as a chart or as tables.
    """

    def __init__(
        self, report: Report, file: Path | None = None, experiment: Experiment | None = None
    ) -> None:
        self._report, self._file, self._experiment = report, file, experiment

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A list with one dict for each number, with the fields of the JSON format.

        Each dict has the point's settings, such as `learner`, `n` and `m`; the `id` of the quantity
        or bound; its `value`; the ends `low` and `high` of its interval; and the `method` that gave
        it. Where there is no value, `reason` and `note` say why.
        """
        return [row.flat() for row in self._report.rows]

    @property
    def verdict(self) -> str | None:
        """The verdict of `check`: "holds", "violated" or "inconclusive". Otherwise None."""
        return self._report.about.get("verdict")

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """The settings of the smallest counterexample, or None unless a claim is violated.

        `Experiment(**settings)` tries that point alone. If the claim is violated because its
        constant C keeps growing, this is the point that needs the largest C.
        """
        if self.verdict != "violated":
            return None
        found: Judgement = self._report.about["check"]
        return found.settings_at_focus(self._report.experiment)

    def trials(self) -> Any:
        """Return a pandas table with a row for each trial of a run.

        Returns
        -------
        pandas.DataFrame
            The columns are the point's settings, `trial`, `risk`, `train`, `gap`, each
            certificate, and every other per-trial value. `risk_method` says whether the risk is
            exact or an estimate.

        Raises
        ------
        ValueError
            If the result holds no trials. Only `run` keeps them, and `save` does not put them
            in JSON.
        """
        return trials_frame(self._report)

    def frame(self, field: str = "value") -> Any:
        """Return a pandas table with a row for each point and a column for each id.

        Parameters
        ----------
        field : str, default "value"
            What each cell holds: "value", "low", "high", "method", "trials", "note" or "reason".

        Returns
        -------
        pandas.DataFrame
            The first columns are the point's settings. An exact value is preferred to an
            estimate. A bracket has only `low` and `high`, and NaN as its value. An id that has
            a value at no point gets no column.
        """
        return as_frame(self._report, field)

    def plot(self, view: str | None = None, show: Ids = None, ax: Any = None, **more: Any) -> Any:
        """Draw the chart of a view with matplotlib, and return the Axes.

        Parameters
        ----------
        view : str, optional
            The view to draw, such as "gap" or "risk", as for `--view`.
        show : str or iterable of str, optional
            The ids of the curves to draw, such as ["gap.mi.massey", "gap.vc"].
        ax : matplotlib.axes.Axes, optional
            The Axes to draw on. By default a new figure is made.
        **more
            The command line's other options for a chart: `claim`, `let`, `against`, `unit`,
            `proof`, `scale` and `label`. `let` and `label` take dicts.

        Raises
        ------
        ValueError
            If the result has no chart, an option is invalid, or matplotlib is not installed.
        """
        formats.check_matplotlib()
        from tuiexplore.render.figure import on_axes

        if not has_chart(self._report):
            raise InputError("This result has no chart.")
        with self._document(view=view, show=show, **more) as document:
            return on_axes(document, ax)

    def save(
        self, path: str | os.PathLike[str], view: str | None = None, show: Ids = None, **more: Any
    ) -> None:
        """Write the result to a file, in the format that the file's extension names.

        Parameters
        ----------
        path : str or path
            The file to write. A .json file can be opened again with `load`. Other extensions,
            such as .csv, .tex, .pdf and .png, give a table or a figure. A name with no extension
            gets JSON. So does an unknown extension, with a warning.
        view, show : optional
            As for `plot`.
        **more
            As for `plot`, and `width`, the width of a figure, such as "8.5cm".
        """
        file, report = Path(path).expanduser(), self._report
        format = _format_of(file, has_chart(report))
        check_spares_sources(file, report)
        with self._document(view=view, show=show, **more) as document:
            formats.export(document, format, file)

    @contextmanager
    def _document(self, details: bool = True, /, **choices: Any) -> Iterator[Document]:
        """Yield the result as a document, with these display choices over the saved ones."""
        for key in choices.keys() - {*DISPLAY_KEYS}:
            raise unknown("option", key, DISPLAY_KEYS)
        given = {key: _as_typed(value) for key, value in choices.items() if value is not None}
        report = self._report
        damage = blaming_damage(self._file) if self._file else nullcontext()
        with damage, saved_bounds_context(report):
            display = read_display(overriding(report.about.get("display", {}), given))
            if report.command == "check" and given.keys() - {*LOOK_KEYS}:
                report = report.as_run()
            if given and report.points:
                check_display(display, report.points, report.own_values)
            yield saved_document(report, replace(display, details=details), self._experiment)

    def __repr__(self) -> str:
        if self.verdict:
            with saved_bounds_context(self._report):
                said = [verdict_headline(self._report.about["check"]), *main_finding(self._report)]
            return f"<Result of check: {' '.join(said)}>"
        return f"<Result of {self._report.command}: {len(self._report.rows)} rows>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Show the chart in a notebook, or the tables if there is one point or no matplotlib."""
        with self._document(not self.verdict) as document:
            shown: dict[str, Any] = {"text/plain": formats.exported(document, "table").decode()}
            if has_chart(self._report) and len(self._report.points) > 1:
                with suppress(InputError):
                    formats.check_matplotlib()
                    shown["image/png"] = formats.exported(document, "png")
        if "image/png" in shown and self.verdict:  # A notebook would show the chart alone.
            chart = b64encode(shown["image/png"]).decode()
            shown["text/html"] = (
                f"<pre>{html.escape(shown['text/plain'])}</pre>"
                f'<img width="560" alt="the two sides" src="data:image/png;base64,{chart}">'
            )
        return shown, {"image/png": {"width": 560}}


def _format_of(file: Path, charted: bool) -> str:
    """Return the format that the extension names, as for -o, or else JSON."""
    if not file.suffix:
        return "json"
    if file.suffix.lower() in formats.EXTENSIONS:
        return formats.choose_format(None, file, charted)
    known = ", ".join(filter(None, formats.EXTENSIONS))
    said = f"The extension of {file} names no format, so it gets JSON. The formats are {known}."
    warnings.warn(said, stacklevel=3)
    return "json"


def _as_typed(value: Any) -> Any:
    """Convert a Python argument to the form in which the command line would give it."""
    if isinstance(value, Mapping):
        return [f"{key}={text}" for key, text in value.items()]
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
