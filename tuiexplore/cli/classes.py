"""`tuiexplore class`."""

from typing import Annotated

import typer

from tuiexplore.cli.options import Request, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.classes import CLASSES, FiniteClass, analysis
from tuiexplore.core.display import Display
from tuiexplore.core.errors import InputError
from tuiexplore.core.problems import DISTRIBUTIONS, Domain
from tuiexplore.core.rows import Report
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.sources import FromFile
from tuiexplore.files.sources import paths_in


@taking("distribution", "n", "epsilon", "glyphs")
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
    from tuiexplore.views.documents import document

    members, typed = CLASSES.one(spec), request.settings
    law = DISTRIBUTIONS.one(typed.get("distribution", members.default_distribution))
    sizes = SETTINGS["n"].read(typed.get("n", law.dimension or 4))
    radii = SETTINGS["epsilon"].read(typed.get("epsilon", analysis.RADII))
    domain = _domain(members, Domain(law, sizes[0]), len(sizes))
    output = Output(format, file, paths_in(spec), glyphs=Display.read(request.display).glyphs)
    about = {
        "class": members.spec,
        "distribution": law.spec,
        "n": [domain.n],
        "epsilon": list(radii),
    }
    about |= {"read": members.contents.note} if isinstance(members, FromFile) else {}
    report = Report(about, analysis.class_rows(members, domain, radii), command="class")
    output.write(document(report, Display()))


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
