"""The presets that have names: those that are shipped, and the user's own."""

from pathlib import Path
from typing import NamedTuple

from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.home import presets_folder
from tuiexplore.files.presets import Preset, read_keys, read_preset


class Listing(NamedTuple):
    """A preset's entry in the catalogue. Entries sort by `order`, and then by name."""

    order: int
    name: str
    title: str
    summary: str
    path: Path

    @property
    def is_own(self) -> bool:
        """Whether the preset is the user's own, and not built in."""
        return not is_shipped(self.path)


def shipped_folder() -> Path:
    """Return the built-in presets' folder: in the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    packaged = package / "presets"
    return packaged if packaged.is_dir() else package.parent / "presets"


def _folders() -> tuple[Path, Path]:
    return shipped_folder(), presets_folder()


def is_shipped(path: Path) -> bool:
    """Return whether this file is a built-in preset."""
    return path.parent == shipped_folder()


def catalogue() -> list[Listing]:
    """List the built-in presets in teaching order, and then the user's.

    A preset whose keys cannot be read is listed with its error.
    """
    shipped, own = (sorted(map(_listing, folder.glob("*.toml"))) for folder in _folders())
    return shipped + [each._replace(title=f"yours: {each.title}") for each in own]


def _listing(path: Path) -> Listing:
    try:
        keys = read_keys(path)
    except InputError as error:
        return Listing(0, path.stem, "it cannot be opened", str(error), path)
    return Listing(keys.order, path.stem, keys.title, keys.summary, path)


def find_preset(name_or_file: str) -> Preset:
    """Read the preset with this name or path. A user's preset hides a built-in of its name."""
    named = {canonical(p.stem): p for folder in _folders() for p in sorted(folder.glob("*.toml"))}
    path = Path(name_or_file).expanduser()
    if canonical(name_or_file) in named:
        return read_preset(named[canonical(name_or_file)])
    if path.suffix or len(path.parts) > 1 or (name_or_file and path.is_file()):
        return read_preset(path)
    raise unknown("preset", name_or_file, (each.name for each in catalogue()))
