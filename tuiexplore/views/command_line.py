"""The command line that reproduces a result."""

import itertools
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.ranges import round_steps, written
from tuiexplore.core.specs.settings import SETTINGS, flag
from tuiexplore.views.display import Display
from tuiexplore.views.parts.charts.grid import START, Grid

_POSITIONAL = ("class", "file")
_OPTIONS = (*SETTINGS, "gamma", "weight", "sheet", "encoding")


def compact(value: Any) -> Any:
    """Shorten a resolved setting to what one would type: a single value, a range or a list."""
    if not isinstance(value, list | tuple):
        return value
    positive = len(value) > 3 and not isinstance(value[0], str) and value[0] > 0
    if positive and list(value[1:-1]) == round_steps(value[0], value[-1]):
        return f"{written(value[0])}..{written(value[-1])}"
    if positive and not value[0] % 1 and all(b == a + 1 for a, b in itertools.pairwise(value)):
        return f"{written(value[0])}..{written(value[-1])}:all"
    return value[0] if len(value) == 1 else list(value)


def command_line(
    command: str, experiment: Mapping[str, Any], display: Display | None, about: Mapping[str, Any]
) -> str:
    """Return the shell command that reproduces this experiment and display.

    Settings at their defaults are left out, except a run's learner, n, m and seed. `about` names
    any plugins, and the rows computed if not all were.
    """
    words = ["tuiexplore", command, *(experiment[key] for key in _POSITIONAL if key in experiment)]
    if experiment.get("chosen"):
        words += ["--columns", experiment["chosen"]]
    if (header := experiment.get("header")) is not None:
        words.append("--header" if header else "--no-header")
    kept = _OPTIONS if "class" in experiment else ("learner", "n", "m", "seed")
    shown = display.typed() if display else {}
    shown |= {"only": about["only"]} if about.get("only") else {}
    return shlex.join(words + _options(experiment, kept, shown, about.get("plugins", [])))


def no_command(things: Sequence[str]) -> str:
    """The message shown in place of a command, for a result made from these Python objects."""
    return f"No command makes this again: it was made in Python, from {' and '.join(things)}."


def place_options(report: Report, display: Display, cursor: Where) -> str:
    """Return the --at and --draw options that select a point or sample other than the default."""
    words = ["--draw", str(display.draw + 1)] if display.draw and display.view == "sample" else []
    if cursor != START and report.index:
        usual, here = (Grid(report, display.against, each).where.flat() for each in (START, cursor))
        for key in (key for key in here if here[key] != usual[key]):
            value = here[key] if isinstance(here[key], str) else written(here[key])
            words += ["--at", f"{key}={value}"]
    return "".join(f" {shlex.quote(word)}" for word in words)


def check_line(
    settings: Mapping[str, Any],
    pinned: Collection[str],
    display: Display,
    plugins: list[str],
    scope: Sequence[str] = (),
) -> str:
    """Return the `tuiexplore check` command for the display's claim.

    The `pinned` settings are written even at their defaults, so that the search keeps them fixed.
    """
    shown = {key: value for key, value in display.typed().items() if key != "view"}
    claim = shown.pop("claim")
    # A space keeps a leading minus from passing for an option.
    words = ["tuiexplore", "check", f" {claim}" if claim.startswith("-") else claim]
    return shlex.join([*words, *_options(settings, {*pinned, "seed"}, shown, plugins), *scope])


def _options(
    settings: Mapping[str, Any], kept: Collection[str], shown: dict[str, Any], plugins: list[str]
) -> list[str]:
    options = [("plugin", file) for file in plugins] + list(_settings(settings, kept))
    for key, value in shown.items():
        if key in ("claim", "let", "label") and isinstance(value, list):
            options += [(key, each) for each in value]
        elif (key, value) != ("unit", "bits"):
            options.append((key, ",".join(value) if isinstance(value, list) else value))
    return [word for key, value in options for word in (flag(key), value)]


def _settings(experiment: Mapping[str, Any], kept: Collection[str]) -> Iterator[tuple[str, str]]:
    for key in (key for key in _OPTIONS if experiment.get(key) is not None):
        values = value if isinstance(value := compact(experiment[key]), list) else [value]
        texts = [each if isinstance(each, str) else written(each) for each in values]
        usual = key in SETTINGS and texts == [SETTINGS[key].default]
        if key in kept or not usual:
            yield from (
                (key, t) for t in (texts if isinstance(values[0], str) else [",".join(texts)])
            )


def repeating_line(report: Report, display: Display) -> str:
    """Return the command that repeats a check.

    It names only the settings that were given, so that the same search is made.
    """
    plugins = report.about.get("plugins", [])
    if (coverage := report.about["check"].coverage) is None:
        return check_line(report.experiment, ("learner", "n", "m"), display, plugins)
    scope = ["--agnostic"] if coverage.agnostic else []
    scope += ["--worst", coverage.worst] if coverage.worst else []
    settings = {"seed": report.experiment["seed"]} | coverage.given
    return check_line(settings, settings, display, plugins, scope)
