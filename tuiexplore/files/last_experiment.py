"""The experiment that was last open in the explorer, kept as a preset."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.presets import Preset, read_preset, write_preset
from tuiexplore.views.display import Display


def _file() -> Path:
    return platformdirs.user_state_path("tuiexplore") / "last.toml"


def keep_last(settings: dict[str, Any], display: Display, cursor: Where) -> None:
    with suppress(OSError, InputError):
        _file().parent.mkdir(parents=True, exist_ok=True)
        write_preset(_file(), settings, display, cursor, "The last experiment")


def read_last() -> Preset:
    if not _file().exists():
        raise InputError("No experiment has been open in the explorer yet. Leave out --last.")
    try:
        return read_preset(_file())
    except InputError as error:
        raise InputError(f"{error} If it used a plugin, give --plugin again.") from None
