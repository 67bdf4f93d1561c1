"""The user's configuration folder: their presets, and the look that they chose."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.views.display import GLYPHS


class Look(NamedTuple):
    """The explorer's appearance: a dark or light theme, and the characters that draw charts."""

    theme: str
    glyphs: str


def presets_folder() -> Path:
    """Return the folder of the user's own presets, which may not exist yet."""
    return platformdirs.user_config_path("tuiexplore") / "presets"


def _look_file(presenting: bool) -> Path:
    return presets_folder().with_name("presenter.json" if presenting else "explorer.json")


def remembered_look(presenting: bool = False) -> Look:
    """Return the look that the user last chose, or the default.

    Presenting has a separate look, which is light and bold by default, to suit a projector.
    """
    with suppress(ValueError, TypeError):
        look = Look(**json.loads(read_text(_look_file(presenting), 10_000)))
        if look.theme in ("dark", "light") and look.glyphs in GLYPHS:
            return look
    if not presenting:
        return Look("dark", "braille")
    return Look("light", "ascii" if remembered_look().glyphs == "ascii" else "block")


def remember_look(look: Look, presenting: bool) -> None:
    """Save the look for next time. Do nothing if the folder cannot be written."""
    with suppress(OSError, InputError):
        (file := _look_file(presenting)).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(file, json.dumps(look._asdict()).encode())
