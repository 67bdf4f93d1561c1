"""`tuiexplore class`."""

from typing import Annotated

import typer
from rich.text import Text

from tuiexplore.cli.options import Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.classes import CLASSES, FiniteClass, analysis
from tuiexplore.core.errors import InputError
from tuiexplore.core.problems import DISTRIBUTIONS, Domain
from tuiexplore.core.rows import Report
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.sources import FromFile
from tuiexplore.views.text import printable


@taking("distribution", "n", "epsilon")
def describe_class(
    request: Request,
    spec: Annotated[
        str, typer.Argument(metavar="CLASS", help="Such as ltfs, or table:path=h.csv.")
    ],
    format: FormatOption = None,
    file: FileOption = None,
) -> None:
    """Give a finite class's size, VC and dual VC dimension, growth and cover numbers.

    On the cube n is 4 unless given. Covers are at ε = 0.02 to 0.5 unless given.
    """
    from tuiexplore.views.classes import page_of_class
    from tuiexplore.views.printout import whole_page

    members, typed = CLASSES.one(spec), request.settings
    law = DISTRIBUTIONS.one(typed.get("distribution", members.default_distribution))
    sizes = SETTINGS["n"].read(typed.get("n", law.dimension or 4))
    radii = SETTINGS["epsilon"].read(typed.get("epsilon", analysis.RADII))
    domain = _domain(members, Domain(law, sizes[0]), len(sizes))
    output = Output(format, file)
    about = {
        "class": members.spec,
        "distribution": law.spec,
        "n": [domain.n],
        "epsilon": list(radii),
    }
    report = Report(about, analysis.class_rows(members, domain, radii), command="class")
    heading = f"{members.spec} on {law.spec}, n {domain.n}"
    heading += f": {members.contents.note}" if isinstance(members, FromFile) else ""
    page = page_of_class(members.name, report.rows)
    output.write(report, lambda width: [Text(printable(heading), "bold"), *whole_page(page, width)])


def _domain(members: FiniteClass, domain: Domain, dimensions: int) -> Domain:
    law = domain.distribution
    if law.name not in members.distributions:
        suited = " or ".join(members.distributions)
        raise InputError(
            f"The class {members.name} needs the distribution {suited}, not {law.name}."
        )
    if dimensions > 1 or law.dimension not in (None, domain.n):
        raise InputError(
            f"Give one n for {law.name}" + f", which is {law.dimension}" * bool(law.dimension) + "."
        )
    return domain
