"""The command line that makes a result again."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from tuiexplore.core.specs.ranges import round_steps, written
from tuiexplore.core.specs.settings import SETTINGS, flag
from tuiexplore.views.display import Display

_POSITIONAL = ("class", "file")
_OPTIONS = (*SETTINGS, "gamma", "weight")


def compact(value: Any) -> Any:
    """A resolved setting as one would type it: a list of one is its value, and steps a range."""
    if not isinstance(value, list | tuple):
        return value
    positive = len(value) > 3 and not isinstance(value[0], str) and value[0] > 0
    if positive and list(value[1:-1]) == round_steps(value[0], value[-1]):
        return f"{written(value[0])}..{written(value[-1])}"
    return value[0] if len(value) == 1 else list(value)


def command_line(
    command: str, experiment: Mapping[str, Any], display: Display | None, plugins: list[str]
) -> str:
    """It leaves out settings that are at their default, but never n or the seed."""
    shown = display.typed() if display else {}
    words = ["tuiexplore", command, *(experiment[key] for key in _POSITIONAL if key in experiment)]
    if command == "check":  # A space keeps a leading minus from passing for an option.
        claim = shown.pop("claim")
        words.append(f" {claim}" if claim.startswith("-") else claim)
    options = [("plugin", file) for file in plugins] + list(_settings(experiment))
    options += [
        (key, ",".join(value) if isinstance(value, list) else value)
        for key, value in shown.items()
        if (key, value) != ("unit", "bits") and (key, command) != ("view", "check")
    ]
    return shlex.join([*words, *(word for key, value in options for word in (flag(key), value))])


def _settings(experiment: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key in (key for key in _OPTIONS if experiment.get(key) is not None):
        values = value if isinstance(value := compact(experiment[key]), list) else [value]
        texts = [each if isinstance(each, str) else written(each) for each in values]
        usual = key in SETTINGS and texts == [SETTINGS[key].default] and "class" not in experiment
        if key in ("learner", "n", "m", "seed") or not usual:
            yield from (
                (key, t) for t in (texts if isinstance(values[0], str) else [",".join(texts)])
            )
