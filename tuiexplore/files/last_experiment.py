"""Remembers the experiment and the lecture that were last open in the explorer."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.files.presets import Preset, read_preset, write_preset
from tuiexplore.views.display import Display


class LecturePlace(NamedTuple):
    """A lecture's file, its step counted from 0, and whether it was being presented."""

    file: str
    step: int
    presenting: bool


def _file() -> Path:
    return platformdirs.user_state_path("tuiexplore") / "last.toml"


def keep_last(settings: dict[str, Any], display: Display, cursor: Where) -> None:
    """Save the experiment as a preset for `--last`. Do nothing if it cannot be written."""
    with suppress(OSError, InputError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_preset(_file(), settings, display, cursor, "The last experiment")


def read_last() -> Preset:
    """Return the experiment that was last open, as a preset, or raise InputError."""
    if not _file().exists():
        raise InputError("No experiment has been open in the explorer yet. Leave out --last.")
    try:
        return read_preset(_file())
    except InputError as error:
        raise InputError(f"{error} If it used a plugin, give --plugin again.") from None


def keep_last_lecture(place: LecturePlace | None) -> None:
    """Save the place in the open lecture, or None if none is open. Ignore a failure to write."""
    with suppress(OSError, InputError):
        file = _file().with_name("lecture.json")
        write_bytes(file, json.dumps(place and place._asdict()).encode())


def read_last_lecture() -> LecturePlace | None:
    """Return the place in the lecture that was last open, or None if there is no valid record."""
    with suppress(ValueError, TypeError):
        place = LecturePlace(**json.loads(read_text(_file().with_name("lecture.json"), 10_000)))
        return LecturePlace(str(place.file), int(place.step), bool(place.presenting))
    return None
