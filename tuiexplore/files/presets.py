"""Presets: an experiment and how to show it, in TOML."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from tuiexplore.core.display import DISPLAY_KEYS, Display
from tuiexplore.core.errors import InputError, quoted, unknown
from tuiexplore.core.experiment import Experiment
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.specs import canonical
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.files.sources import with_paths
from tuiexplore.files.versions import FORMAT, check_format

MOST_BYTES = 10**6
_KEYS = ("format", "title", "summary", *SETTINGS, *DISPLAY_KEYS)
_COMMAND_LINE_ONLY = ("plugin", "scheduler", "output", "workers")


class Preset(NamedTuple):
    name: str
    title: str
    summary: str
    settings: dict[str, Any]
    display: dict[str, Any]


def _shipped() -> dict[str, Path]:
    folder = Path(str(resources.files("tuiexplore") / "presets"))
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def shipped_presets() -> list[Preset]:
    return [_read(path) for path in _shipped().values()]


def find_preset(name_or_file: str) -> Preset:
    shipped, path = _shipped(), Path(name_or_file).expanduser()
    for name, file in shipped.items():
        if canonical(name) == canonical(name_or_file):
            return _read(file)
    if path.suffix or len(path.parts) > 1 or (name_or_file and path.is_file()):
        return _read(path)
    raise unknown("preset", name_or_file, shipped)


def write_preset(path: Path, settings: dict[str, Any], display: Display) -> None:
    """Files under the preset's folder are named from there, so that the folder can be moved."""
    folder = path.parent.resolve()

    def placed(file: Path) -> Path:
        file = file.resolve()
        return file.relative_to(folder) if file.is_relative_to(folder) else file

    document = {"format": FORMAT, "title": path.stem}
    document |= {
        key: with_paths(value, placed) for key, value in settings.items()
    } | display.typed()
    write_bytes(path, tomli_w.dumps(document).encode(errors="replace"))


def _read(path: Path) -> Preset:
    text = read_text(path, MOST_BYTES)
    try:
        return _parsed(path, tomllib.loads(text))
    except InputError as error:
        raise InputError(f"In the preset {path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The preset {path} is not valid TOML: {error}. "
            'Text and ranges go in straight quotes, as in m = "10..1000".'
        ) from None


def _parsed(path: Path, document: dict[str, Any]) -> Preset:
    name = path.stem
    values: dict[str, Any] = {}
    for key, value in document.items():
        if canonical(key) in values:
            raise InputError(f"The key {quoted(key)} is given twice. Keep one.")
        values[canonical(key)] = value
    check_format(values)
    for key in values:
        if key in _COMMAND_LINE_ONLY:
            raise InputError(f"A preset is only data, and cannot set {key}. Remove that line.")
        if key not in _KEYS:
            raise unknown("key", key, _KEYS)
    title, summary = values.get("title", name), values.get("summary", "")
    if not (isinstance(title, str) and isinstance(summary, str)):
        raise InputError("The title and the summary must be text in quotes.")
    settings = {
        key: with_paths(values[key], path.parent.joinpath) for key in SETTINGS if key in values
    }
    display = {key: values[key] for key in DISPLAY_KEYS if key in values}
    Display.read(display).check(Experiment(**settings))
    return Preset(name, title, summary, settings, display)
