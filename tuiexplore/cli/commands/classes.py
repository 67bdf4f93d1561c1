"""`tuiexplore class`."""

from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.options import Options, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.files.spec_paths import paths_in
from tuiexplore.render.documents import document
from tuiexplore.views.display import Display
from tuiexplore.views.display_options import read_display


@taking("distribution", "n", "epsilon", "glyphs")
def describe_class(
    options: Options,
    spec: Annotated[
        str, typer.Argument(metavar="CLASS", help="Such as ltfs, or table:path=h.csv.")
    ],
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Describe a finite class: its size, dimensions, growth and covers.

    On the cube n is 4 unless given. Covers are at ε = 0.02 to 0.5 unless given.
    """

    output = Output(format, file, paths_in(spec), glyphs=read_display(options.display).glyphs)
    report = analyses.class_report(spec, options.settings)
    output.write(document(report, Display()))
