"""Presets: an experiment, how to show it, and the steps of a lecture on it, in TOML."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from tuiexplore.core.display import DISPLAY_KEYS, Display, overriding, row_ids
from tuiexplore.core.errors import InputError, quoted, unknown
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.measures import MEASURES
from tuiexplore.core.rows import Report, Where
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.specs import canonical
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.files.observations import entropies_of
from tuiexplore.files.sources import paths_in, with_paths
from tuiexplore.files.tables import Table, parse_table
from tuiexplore.files.versions import FORMAT, check_format

MOST_BYTES, MOST_STEPS, MOST_CAPTION = 10**6, 100, 350
_SHARED = (*SETTINGS, *DISPLAY_KEYS, "at")
_KEYS = ("format", "title", "summary", "order", "step", *_SHARED)
_OF_STEPS = ("caption", "class", "table", "weight", "rows", "plain", *_SHARED)
_STEP_KEYS = tuple(key for key in _OF_STEPS if key != "glyphs")
_A_STEP = re.compile(rb"""^\W*step["']?\s*(\]\]|=)""", re.IGNORECASE | re.MULTILINE)
_COMMAND_LINE_ONLY = ("plugin", "scheduler", "output", "workers")


class Step(NamedTuple):
    """With the preset's base already under it."""

    caption: str
    settings: dict[str, Any]
    display: dict[str, Any]
    at: dict[str, Any]
    """Where the cursor starts."""
    table: tuple[Table, Report] | None = None
    """An inline table and its entropies, shown in place of a view."""
    rows: tuple[str, ...] = ()
    """The ids of rows to list beside the legend."""
    plain: bool = False
    """Whether to show only the first chart, and no sentence."""


class Preset(NamedTuple):
    name: str
    title: str
    summary: str
    settings: dict[str, Any]
    display: dict[str, Any]
    at: dict[str, Any]
    steps: tuple[Step, ...]
    path: Path

    @property
    def files(self) -> list[Path]:
        """Its own, and those that it names."""
        return [self.path, *paths_in([step.settings for step in (self.base, *self.steps)])]

    @property
    def base(self) -> Step:
        return Step(self.summary, self.settings, self.display, self.at)


def read_preset(path: Path) -> Preset:
    """Every step is checked now, so that no lecture fails halfway."""
    values = read_keys(path)
    with _within(f"In the preset {path}"):
        base = _step(path, {key: values[key] for key in _SHARED if key in values}, None)
        listed = values.get("step", [])
        if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
            raise InputError("Each step begins with [[step]], in double brackets.")
        if len(listed) > MOST_STEPS:
            raise InputError(f"It has {len(listed)} steps, and the limit is {MOST_STEPS}.")
    steps = []
    for number, each in enumerate(listed, 1):
        with _within(f"In step {number} of the preset {path}"):
            steps.append(_step(path, _known(each, _STEP_KEYS), base))
    return Preset(path.stem, values["title"], values["summary"], *base[1:4], tuple(steps), path)


def read_keys(path: Path) -> dict[str, Any]:
    """Its top level, which always has a title, a summary and an order."""
    text = read_text(path, MOST_BYTES)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The preset {path} is not valid TOML: {error}. "
            'Text and ranges go in straight quotes, as in m = "10..1000", and text with a '
            "backslash in single ones."
        ) from None
    with _within(f"In the preset {path}"):
        if any(canonical(key) == "format" for key in document):  # A newer one has other keys.
            check_format({canonical(key): value for key, value in document.items()})
        values = {"title": path.stem, "summary": "", "order": 0} | _known(document, _KEYS)
        check_format(values)
        if not (isinstance(values["title"], str) and isinstance(values["summary"], str)):
            raise InputError("The title and the summary must be text in quotes.")
        if type(values["order"]) is not int:
            raise InputError(f"The order must be a whole number, not {quoted(values['order'])}.")
    return values


def check_no_lecture(path: Path) -> None:
    """`write_preset` writes no steps. Even those of a lecture that cannot be opened are kept."""
    if path.is_file() and _A_STEP.search(path.read_bytes()):
        raise InputError(f"{path} is a lecture, and this would erase its steps. Use another name.")


def write_preset(
    path: Path, settings: dict[str, Any], display: Display, at: Where, title: str = ""
) -> None:
    """Files under the preset's folder are named from there, so that the folder can be moved."""
    folder = path.parent.resolve()

    def placed(file: Path) -> Path:
        file = file.resolve()
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    document = {"format": FORMAT, "title": title or path.stem}
    document |= {key: with_paths(value, placed) for key, value in settings.items()}
    document |= display.typed() | {"at": {k: v for k, v in at._asdict().items() if v is not None}}
    write_bytes(path, tomli_w.dumps(document).encode(errors="replace"))


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _known(document: dict[str, Any], allowed: Collection[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in document.items():
        if (name := canonical(key)) in values:
            raise InputError(f"The key {quoted(key)} is given twice. Keep one.")
        if name in _COMMAND_LINE_ONLY:
            raise InputError(f"A preset is only data, and cannot set {name}. Remove that line.")
        if name not in allowed and name in {*_KEYS, *_STEP_KEYS} and "at" in allowed:
            place = "under a [[step]]" if name in _STEP_KEYS else "above the first [[step]]"
            raise InputError(f"The key {name} belongs {place}.")
        if name not in allowed:
            raise unknown("key", key, allowed)
        values[name] = value
    return values


def _step(path: Path, values: dict[str, Any], base: Step | None) -> Step:
    for key in ("caption", "class", "table", "weight"):
        if not isinstance(values.get(key, ""), str):
            raise InputError(f"The {key} must be text in quotes, not {quoted(values[key])}.")
    settings, display, at = (dict(each) for each in base[1:4]) if base else ({}, {}, {})
    if "class" in values:  # The class brings its own points, and nothing is simulated.
        settings = {"epsilon": settings.get("epsilon", 0.1), "m": 1, "trials": 0, "exact_limit": 0}
        values = {"learner": f"erm:class={values['class']}", "view": "class"} | values
        display = {}
    settings |= {k: with_paths(values[k], path.parent.joinpath) for k in SETTINGS if k in values}
    display = overriding(display, {key: values[key] for key in DISPLAY_KEYS if key in values})
    Display.read(display).check(experiment := Experiment(**settings))
    place = _place(values.get("at", {}))
    for key, value in place.items() if base else ():
        if value not in getattr(experiment, key):
            listed = ", ".join(map(str, getattr(experiment, key)))
            raise InputError(f"at has {key} = {value}, which is not among {listed}.")
    if len(values.get("caption", "")) > MOST_CAPTION:
        raise InputError(f"The caption has more than {MOST_CAPTION} characters. Use two steps.")
    rows = row_ids(values.get("rows", []), MEASURES)
    table = None
    if "table" in values:
        inline = parse_table(values["table"], Path("its table"))
        table = inline, entropies_of(inline, values.get("weight"))
    elif "weight" in values:
        raise InputError("The key weight names a column, so it needs a table.")
    caption, plain = values.get("caption", ""), values.get("plain") is True
    return Step(caption, settings, display, at | place, table, rows, plain)


def _place(typed: object) -> dict[str, Any]:
    """A number alone is an m. A learner or a target is its SPEC, spelt out."""
    place = _known(typed, Where._fields) if isinstance(typed, dict) else {"m": typed}
    return {k: SETTINGS[k].read(v)[0] if SETTINGS[k].allowed else str(v) for k, v in place.items()}
