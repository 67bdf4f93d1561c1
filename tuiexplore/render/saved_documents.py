"""A result that is not being computed, as a document."""

from collections.abc import Iterator
from contextlib import contextmanager

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.render.documents import Document, document
from tuiexplore.views.display import Display
from tuiexplore.views.pages import finder
from tuiexplore.views.view import VIEWS

_GONE = NotApplicable(
    "This view needs the learner, the distribution and their files. Give --plugin, or run it again."
)


def has_chart(report: Report) -> bool:
    """Whether a chart can be drawn from this saved report. Those of `fourier` need more data."""
    return report.command in ("run", "check", "class")


def saved_document(
    report: Report, display: Display, experiment: Experiment | None = None
) -> Document:
    """Build the document of a saved report.

    If its view needs a study, that is run again, provided that the learner is still available.
    """
    if report.command == "run" and VIEWS[display.view].study:
        settings = {key: value for key, value in report.experiment.items() if key in SETTINGS}
        try:
            return document(report, display, finder(experiment or Experiment(**settings), display))
        except InputError:
            pass
    return document(report, display, lambda _: _GONE)


@contextmanager
def blaming_damage(name: object) -> Iterator[None]:
    """Turn errors from using a damaged result file into an InputError that names the file.

    A file's rows are checked as it is read, but any other damage shows only when it is used.
    """
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError) as error:
        raise InputError(f"{name} is not a whole result: {error!r}.") from None
