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
    """The charts of `fourier` need more than its rows."""
    return report.command in ("run", "check", "class")


def saved_document(
    report: Report, display: Display, experiment: Experiment | None = None
) -> Document:
    """A view that needs more than rows is studied again, if its learner is still to be had."""
    if report.command == "run" and VIEWS[display.view].study:
        settings = {key: value for key, value in report.experiment.items() if key in SETTINGS}
        try:
            return document(report, display, finder(experiment or Experiment(**settings), display))
        except InputError:
            pass
    return document(report, display, lambda _: _GONE)


@contextmanager
def blaming_damage(name: object) -> Iterator[None]:
    """A file's rows are checked as it is read. What else it lacks shows only when it is used."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError) as error:
        raise InputError(f"{name} is not a whole result: {error!r}.") from None
