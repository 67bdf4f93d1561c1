"""`tuiexplore entropy`."""

from pathlib import Path
from typing import Annotated

import typer

from tuiexplore.api import analyses
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.render.documents import document
from tuiexplore.views.display_options import read_display


def entropy(
    table: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="CSV or like text, .xlsx, ARFF, LIBSVM or .npy; also gzipped."
        ),
    ],
    weight: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Whole counts, or probabilities that sum to 1."),
    ] = None,
    columns: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these: names, or numbers from 1.")
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option(
            "--header/--no-header",
            help="Whether the first row names the columns. [default: worked out]",
            show_default=False,
        ),
    ] = None,
    sheet: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A workbook's sheet, if not the first visible one."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The codec of a text, such as shift_jis.")
    ] = None,
    unit: Annotated[str, typer.Option(metavar="NAME", help="bits or nats, for display.")] = "bits",
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Give the entropies and mutual informations of a table's columns.

    Each row is one observation, unless --weight says how much it counts.
    """

    path, display = Path(table).expanduser(), read_display({"unit": unit})
    output = Output(format, file, [path], charted=False)
    report = analyses.entropy_report(path, weight, columns, header, sheet, encoding)
    output.write(document(report, display))
