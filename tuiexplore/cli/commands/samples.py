"""`tuiexplore samples`."""

from tuiexplore.api import analyses
from tuiexplore.cli.computing import Reporter, computed
from tuiexplore.cli.options import RUNNING, Options, taking
from tuiexplore.cli.output import FileOption, FormatOption, Output
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.render.documents import document
from tuiexplore.views.display import Display


@taking(*RUNNING)
def samples(options: Options, format: FormatOption = None, file: FileOption = None) -> None:
    """Find how many examples are enough for (ε, δ).

    This gives the m that each bound needs, beside the m that is really needed, which is searched
    for by simulation. With -m, the search goes up to that m and no further.
    """

    ceiling = max(SETTINGS["m"].read(options.settings["m"])) if "m" in options.given else None
    experiment = options._replace(settings=options.settings | {"m": 1}).checked()[0]
    output = Output(format, file, options.inputs, charted=False)
    searches = analyses.searching_samples(experiment, ceiling, options.pool(), options.cache())
    with computed(searches, output, Reporter(options)) as search:
        output.write(document(search.report(), Display()))
