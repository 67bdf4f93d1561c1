"""`tuiexplore fourier`."""

from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.options import Options, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.render.documents import of_pages
from tuiexplore.views.display import Display
from tuiexplore.views.record import recorded
from tuiexplore.views.tabs.fourier import page_of_spectrum, spectrum_title


@taking(*analyses.SPECTRUM_SETTINGS, "glyphs")
def fourier(
    options: Options,
    gamma: Annotated[
        str, typer.Option(metavar="LIST", help="Chance of a flip, for noise sensitivity.")
    ] = "0.1",
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Describe a target by its Fourier spectrum.

    This also gives its influences, noise sensitivity and concentration degree. The estimated
    coefficients come from one sample, of 100 examples unless -m says otherwise.
    """
    experiment, display = options.checked(analyses.spectrum_experiment)
    output = Output(format, file, options.inputs, glyphs=display.glyphs)
    report, spectra = analyses.spectra_report(experiment, gamma)
    pages = dict(
        zip(map(spectrum_title, experiment.points), map(page_of_spectrum, spectra), strict=True)
    )
    output.write(of_pages(recorded(report, Display()), pages))
