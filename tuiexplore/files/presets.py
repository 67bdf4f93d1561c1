"""Presets: an experiment, how to show it, and the steps of a lecture on it, in TOML."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.properties import PROPERTIES
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.files.preset_keys import PresetKeys, StepKeys, known_keys
from tuiexplore.files.spec_paths import paths_in, with_paths
from tuiexplore.files.tables.delimited import parse_table
from tuiexplore.files.tables.observations import entropies_of
from tuiexplore.files.tables.table import CellTable
from tuiexplore.files.versions import FORMAT, check_format
from tuiexplore.views.display import DISPLAY_KEYS, Display
from tuiexplore.views.display_options import (
    check_display,
    check_ids,
    overriding,
    read_display,
    row_ids,
)
from tuiexplore.views.parts.overlays.slides import SlideLook

MOST_BYTES = 10**6
_A_STEP = re.compile(rb"""^\W*step["']?\s*(\]\]|=)""", re.IGNORECASE | re.MULTILINE)


class Step(NamedTuple):
    """One step of a lecture, with the preset's base settings already merged in."""

    caption: str
    settings: dict[str, Any]
    display: dict[str, Any]
    at: dict[str, Any]
    """Where the cursor starts."""
    table: tuple[CellTable, Report] | None = None
    """An inline table and its entropies, shown in place of a view."""
    rows: tuple[str, ...] = ()
    """The ids of rows to list beside the legend."""
    plain: bool = False
    """Whether to show only the first chart, and no sentence."""
    text: str | None = None
    """Shown in place of a view."""
    draw: int = 1
    """Which sample the Sample view shows."""
    answer: str = ""
    """If not empty, the step is a question, and hides its numbers until this answer is shown."""
    sentence: bool = True
    """Whether to show the view's own sentence."""
    light: str = ""
    """The id of a row to highlight."""
    hide_chart: bool = False
    """Whether a question's chart is hidden too, until its answer is shown."""

    def look(self, answered: bool = True) -> SlideLook:
        """Return which parts of its view's page the step shows, before or after its answer."""
        asking = bool(self.answer) and not answered
        return SlideLook(self.rows, self.plain, self.sentence, self.light, asking)

    @property
    def shown(self) -> Display:
        """The step's display choices, parsed into a Display."""
        return replace(read_display(self.display), draw=self.draw - 1)


class Preset(NamedTuple):
    """An experiment and its display, read from a TOML file. With steps, it is a lecture."""

    name: str
    title: str
    summary: str
    settings: dict[str, Any]
    display: dict[str, Any]
    at: dict[str, Any]
    steps: tuple[Step, ...]
    path: Path
    text: str
    """The text of its file when it was read."""

    @property
    def files(self) -> list[Path]:
        """The preset's own file, and the files that its SPECs name."""
        return [self.path, *paths_in([step.settings for step in (self.base, *self.steps)])]

    @property
    def base(self) -> Step:
        """The preset's own settings as a step, with its summary as the caption."""
        return Step(self.summary, self.settings, self.display, self.at)


def read_preset(path: Path, draft: str | None = None) -> Preset:
    """Read a preset from its file, or from the text `draft` if that is given.

    Every step is checked now, so that no lecture fails halfway.
    """
    text = read_text(path, MOST_BYTES) if draft is None else draft
    keys = read_keys(path, text)
    with _within(f"In the preset {path}"):
        base = _step(path, StepKeys.model_construct(**keys.shared), None)
    steps = []
    for number, each in enumerate(keys.step, 1):
        with _within(f"In step {number} of the preset {path}"):
            steps.append(_step(path, StepKeys.read(each), base))
    return Preset(path.stem, keys.title, keys.summary, *base[1:4], tuple(steps), path, text)


def read_keys(path: Path, draft: str | None = None) -> PresetKeys:
    """Read a preset's top-level keys, without checking its experiment or its steps."""
    text = read_text(path, MOST_BYTES) if draft is None else draft
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The preset {path} is not valid TOML: {error}. "
            'Text and ranges go in straight quotes, as in m = "10..1000", and text with a '
            "backslash in single ones."
        ) from None
    with _within(f"In the preset {path}"):
        lowered = {canonical(key): value for key, value in document.items()}
        if "format" in lowered:  # First, since a newer format has other keys.
            check_format(lowered)
        keys = PresetKeys.read(document if "title" in lowered else document | {"title": path.stem})
        check_format(lowered)
    return keys


def check_no_lecture(path: Path) -> None:
    """Raise InputError if the file has steps, which `write_preset` would erase.

    The steps of a lecture that cannot be opened are protected too.
    """
    if path.is_file() and _A_STEP.search(path.read_bytes()):
        raise InputError(f"{path} is a lecture, and this would erase its steps. Use another name.")


def write_preset(
    path: Path, settings: dict[str, Any], display: Display, at: Where, title: str = ""
) -> None:
    """Write an experiment, its display and the cursor's point `at` as a preset with no steps."""
    import tomlkit

    document = {"format": FORMAT, "title": title or path.stem} | placed(settings, path)
    document |= display.typed() | {"at": {k: v for k, v in at.flat().items() if v is not None}}
    write_bytes(path, tomlkit.dumps(document).encode(errors="replace"))


def placed(settings: Mapping[str, Any], preset: Path) -> dict[str, Any]:
    """Return the settings with their paths as they should be written in this preset's file.

    A file under the preset's folder gets a relative path, so that the folder can be moved. Any
    other gets an absolute path.
    """
    folder = preset.parent.resolve()

    def named(file: Path) -> Path:
        file = file.resolve()
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    return {key: with_paths(value, named) for key, value in settings.items()}


@contextmanager
def _within(place: str) -> Iterator[None]:
    """Prefix the message of any InputError with this description of where it arose."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _step(path: Path, keys: StepKeys, base: Step | None) -> Step:
    """Build and check a step from its keys, merged over `base`, which is None for the base."""
    settings, display, at = (dict(each) for each in base[1:4]) if base else ({}, {}, {})
    own = keys.shared
    if keys.members is not None:  # The class brings its own points, and nothing is simulated.
        settings = {"epsilon": settings.get("epsilon", 0.1), "m": 1, "trials": 0, "exact_limit": 0}
        own, display = {"learner": f"erm:class={keys.members}", "view": "class"} | own, {}
    settings |= {key: with_paths(own[key], path.parent.joinpath) for key in SETTINGS if key in own}
    display = overriding(display, {key: own[key] for key in DISPLAY_KEYS if key in own})
    shown, experiment = read_display(display), Experiment(**settings)
    check_display(shown, experiment.places, experiment.own_values)
    place = read_place(own.get("at", {}), experiment if base else None)
    table = None
    if keys.table is not None:
        if len(keys.table.splitlines()) < 2:
            raise InputError(
                "The key table holds the lines of a CSV file, between triple quotes, "
                "and not a file's name."
            )
        inline = parse_table(keys.table, Path("its table"))
        table = inline, entropies_of(inline, keys.weight)
    elif keys.weight is not None:
        raise InputError("The key weight names a column, so it needs a table.")
    lit = row_ids([keys.light])
    rows = row_ids([*row_ids(keys.rows), *lit])
    check_ids((id for id in rows if id not in PROPERTIES), experiment.own_values)
    return Step(
        keys.caption,
        settings,
        display,
        at | place,
        table,
        rows,
        plain=keys.plain,
        text=keys.text,
        draw=keys.draw,
        answer=keys.answer.strip(),
        sentence=keys.sentence,
        light="".join(lit),
        hide_chart=keys.hide_chart,
    )


def read_place(typed: object, among: Experiment | None) -> dict[str, Any]:
    """Parse the coordinates of a cursor, as `at` or `--at` gives them.

    A number alone is an m. A learner, distribution or target is given by its full SPEC. With
    `among`, raise InputError for a value that none of that experiment's points has.
    """
    given = known_keys(typed, Where._fields) if isinstance(typed, dict) else {"m": typed}
    place = {k: SETTINGS[k].read(v)[0] if SETTINGS[k].allowed else str(v) for k, v in given.items()}
    for key, value in place.items():
        found = dict.fromkeys(p.where.flat()[key] for p in among.points) if among else {value: None}
        if value not in found:
            raise InputError(
                f"at has {key} = {value}, which is not among {', '.join(map(str, found))}."
            )
    return place
