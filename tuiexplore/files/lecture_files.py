"""Edits a lecture's steps in its file, keeping its comments and its layout."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.disk import read_text, write_bytes
from tuiexplore.files.presets import MOST_BYTES, Preset, read_keys, read_preset
from tuiexplore.files.versions import FORMAT

# TOML gives these to the table before, but they are about the step that follows.
_LAST_COMMENTS = re.compile(r"(?:^[ \t]*#.*\n)+\Z", re.MULTILINE)


class Script(NamedTuple):
    """A lecture's text: all that is no step, and then each step with the comments above it."""

    head: str
    steps: tuple[str, ...] = ()

    @classmethod
    def new(cls, title: str, base: Mapping[str, Any]) -> "Script":
        import tomlkit

        return cls(tomlkit.dumps({"format": FORMAT, "title": title, **base}))

    @classmethod
    def read(cls, path: Path) -> "Script":
        import tomlkit
        from tomlkit.items import AoT

        text = read_text(path, MOST_BYTES).replace("\r\n", "\n").rstrip("\n") + "\n"
        read_keys(path, text)
        document = tomlkit.parse(text)
        if (key := next((key for key in document if canonical(key) == "step"), None)) is None:
            return cls(text)
        if not isinstance(tables := document.pop(key), AoT):
            raise InputError(f"To edit {path} here, begin each of its steps with [[step]].")
        parts = [
            tomlkit.dumps(document),
            *(tomlkit.dumps({key: AoT([t], parsed=True)}) for t in tables),
        ]
        for place in range(len(parts) - 1):
            if found := _LAST_COMMENTS.search(parts[place]):
                parts[place : place + 2] = (
                    parts[place][: found.start()],
                    found[0] + parts[place + 1],
                )
        return cls(parts[0], tuple(parts[1:]))

    def added(self, place: int, keys: Mapping[str, Any]) -> "Script":
        import tomlkit

        name = next(iter(tomlkit.parse(self.steps[0]))) if self.steps else "step"
        step = f"[[{name}]]\n" + tomlkit.dumps({k: _inline(v) for k, v in keys.items()})
        return self._replace(steps=(*self.steps[:place], step, *self.steps[place:]))

    def edited(self, place: int, key: str, value: str) -> "Script":
        import tomlkit

        document: Any = tomlkit.parse(self.steps[place])
        _set(next(iter(document.values()))[0], key, value)
        steps = (*self.steps[:place], tomlkit.dumps(document), *self.steps[place + 1 :])
        return self._replace(steps=steps)

    def titled(self, title: str) -> "Script":
        import tomlkit

        _set(document := tomlkit.parse(self.head), "title", title)
        return self._replace(head=tomlkit.dumps(document))

    def without(self, place: int) -> "Script":
        return self._replace(steps=(*self.steps[:place], *self.steps[place + 1 :]))

    def moved(self, place: int, to: int) -> "Script":
        others = self.without(place).steps
        return self._replace(steps=(*others[:to], self.steps[place], *others[to:]))

    def save(self, path: Path) -> Preset:
        """Nothing is written unless the whole lecture can be opened again."""
        text = "\n\n".join(part.strip("\n") for part in (self.head, *self.steps)) + "\n"
        preset = read_preset(path, text)
        write_bytes(path, text.encode(errors="replace"))
        return preset


def _set(table: Any, key: str, value: str) -> None:
    table[next((each for each in table if canonical(each) == key), key)] = value


def _inline(value: Any) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    (table := tomlkit.inline_table()).update(value)
    return table
