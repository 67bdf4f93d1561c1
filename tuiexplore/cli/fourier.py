"""`tuiexplore fourier`."""

from typing import Annotated

import typer

from tuiexplore.cli.options import Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.core.harmonics import harmonics
from tuiexplore.core.numbers import Range
from tuiexplore.core.problems import TARGETS, Target
from tuiexplore.core.rows import Report
from tuiexplore.core.sources import FromFile
from tuiexplore.core.specs import split

_SETTINGS = ("distribution", "target", "n", "m", "epsilon", "noise", "seed")
_MOST_SPECTRA = 50


@taking(*_SETTINGS, "glyphs")
def fourier(
    request: Request,
    gamma: Annotated[
        str, typer.Option(metavar="LIST", help="Chance of a flip, for noise sensitivity.")
    ] = "0.1",
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Give a target's spectrum, influences, noise sensitivity and concentration degree.

    The estimated coefficients come from one sample, of 100 examples unless -m says otherwise.
    """
    from tuiexplore.views.documents import of_pages, recorded
    from tuiexplore.views.fourier import page_of_spectrum

    gammas = Range("gamma", 0, 0.5, open_low=True).many(gamma)
    named = TARGETS.by_name.get(split(request.settings.get("target", [""])[0])[0])
    defaults = {"m": 100, "distribution": named.distributions[0] if named else "cube"}
    settings = defaults | request.settings | {"learner": "constant", "trials": 0}
    experiment, display = request._replace(settings=settings).checked()
    if len(experiment.points) > _MOST_SPECTRA:
        raise InputError(f"These lists ask for more than {_MOST_SPECTRA} spectra. Shorten one.")
    output = Output(format, file, request.inputs, glyphs=display.glyphs)
    found = {point: harmonics(point, gammas) for point in experiment.points}
    pages = {
        f"{p.where.target} on {experiment.distribution}, n {p.n}, m {p.m}, ε {p.epsilon:g}, noise "
        f"{p.noise:g}{_read_as(p.problem.target)}": page_of_spectrum(each)
        for p, each in found.items()
    }
    about = {name: experiment.resolved()[name] for name in _SETTINGS} | {"gamma": list(gammas)}
    rows = list(dict.fromkeys(row for each in found.values() for row in each.rows))
    output.write(of_pages(recorded(Report(about, rows, command="fourier"), Display()), pages))


def _read_as(target: Target) -> str:
    return f"; read as {target.contents.note}" if isinstance(target, FromFile) else ""
