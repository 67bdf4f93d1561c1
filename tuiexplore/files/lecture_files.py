"""Edits a lecture's steps in its file, keeping its comments and its layout."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.spec import canonical
from tuiexplore.files.disk import write_bytes
from tuiexplore.files.presets import Preset, read_preset
from tuiexplore.files.versions import FORMAT

_COMMENT = re.compile(r"""[ \t]*#(?!.*(?:"{3}|'{3})\s*$)""")
"""A comment line, but not the last line of a multi-line string, which may begin with # too."""


class Script(NamedTuple):
    """A lecture's TOML text, split into a head and steps. Each edit returns a new Script.

    `head` is everything that is not a step. Each step includes the comments just above it.
    """

    head: str
    steps: tuple[str, ...] = ()
    loose: tuple[str, ...] = ("",)
    """Comments before each step, and after the last, that belong to no step. They never move."""

    @classmethod
    def new(cls, title: str, base: Mapping[str, Any]) -> "Script":
        """Return a lecture with this title, these base settings and no steps."""
        import tomlkit

        return cls(tomlkit.dumps({"format": FORMAT, "title": title, **base}))

    @classmethod
    def of(cls, preset: Preset) -> "Script":
        """Split the text that this preset was read from, whatever its file holds by now."""
        import tomlkit
        from tomlkit.items import AoT

        text = preset.text.replace("\r\n", "\n").rstrip("\n") + "\n"
        document = tomlkit.parse(text)
        if (key := next((key for key in document if canonical(key) == "step"), None)) is None:
            return cls(text)
        if not isinstance(tables := document.pop(key), AoT):
            raise InputError(f"To edit {preset.path} here, begin each of its steps with [[step]].")
        parts = [
            tomlkit.dumps(document),
            *(tomlkit.dumps({key: AoT([t], parsed=True)}) for t in tables),
        ]
        parts, loose = [*parts, ""], []
        for place in range(len(parts) - 1):
            parts[place], between, above = _without_last_comments(parts[place])
            parts[place + 1] = above + parts[place + 1]
            loose.append(between)
        loose[-1] += parts.pop()
        return cls(parts[0], tuple(parts[1:]), tuple(loose))

    def added(self, place: int, keys: Mapping[str, Any]) -> "Script":
        """Return the script with a step of these keys inserted at the index `place`."""
        import tomlkit

        name = next(iter(tomlkit.parse(self.steps[0]))) if self.steps else "step"
        step = f"[[{name}]]\n" + tomlkit.dumps({k: _inline(v) for k, v in keys.items()})
        steps = (*self.steps[:place], step, *self.steps[place:])
        return Script(self.head, steps, (*self.loose[:place], "", *self.loose[place:]))

    def edited(
        self, place: int, keys: Mapping[str, Any], kept: Collection[str] | None = None
    ) -> "Script":
        """Return the script with these keys set in the step at the index `place`.

        A value of None removes its key. If `kept` is given, so are all keys that are in neither
        `keys` nor `kept`.
        """
        import tomlkit

        document: Any = tomlkit.parse(self.steps[place])
        step = next(iter(document.values()))[0]
        for name in list(step):
            is_kept = kept is None or canonical(name) in kept
            if keys.get(canonical(name), is_kept or None) is None:
                del step[name]
        for key, value in keys.items():
            if value is not None:
                _set(step, key, _inline(value))
        steps = (*self.steps[:place], tomlkit.dumps(document), *self.steps[place + 1 :])
        return self._replace(steps=steps)

    def titled(self, title: str) -> "Script":
        """Return the script with a new title."""
        import tomlkit

        _set(document := tomlkit.parse(self.head), "title", title)
        return self._replace(head=tomlkit.dumps(document))

    def without(self, place: int) -> "Script":
        """Return the script without the step at the index `place`."""
        joined = _paragraphs(self.loose[place : place + 2])
        loose = (*self.loose[:place], joined, *self.loose[place + 2 :])
        return Script(self.head, (*self.steps[:place], *self.steps[place + 1 :]), loose)

    def moved(self, place: int, to: int) -> "Script":
        """Return the script with the step at the index `place` moved to the index `to`."""
        others = self.without(place).steps
        return self._replace(steps=(*others[:to], self.steps[place], *others[to:]))

    def save(self, path: Path) -> Preset:
        """Write the script to a file, as `save_lecture` does, and return it as a preset."""
        pairs = zip((self.head, *self.steps), self.loose, strict=True)
        return save_lecture(path, _paragraphs(part for pair in pairs for part in pair))


def save_lecture(path: Path, text: str) -> Preset:
    """Write a lecture's text to a file, and return it as a preset.

    If the text is not a valid lecture, raise InputError and write nothing.
    """
    data = text.encode(errors="replace")
    preset = read_preset(path, data.decode())
    write_bytes(path, data)
    return preset


def _without_last_comments(text: str) -> tuple[str, str, str]:
    """Split a table's text into the table, loose comments, and the next step's comments.

    The TOML parser gives a table all the comments after it, but only those that touch it are its
    own. The others are loose, or else touch the step that follows.
    """
    lines = text.splitlines(keepends=True)
    end = above = len(lines)
    while above and _COMMENT.match(lines[above - 1]):
        end = above = above - 1
    for place in reversed(range(above)):
        if not lines[place].strip():
            end = place
        elif not _COMMENT.match(lines[place]):
            break
    return "".join(lines[:end]), "".join(lines[end:above]), "".join(lines[above:])


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n".join(part.strip("\n") + "\n" for part in parts if part.strip())


def _set(table: Any, key: str, value: Any) -> None:
    """Set a key, keeping the spelling that the table already has for it."""
    table[next((each for each in table if canonical(each) == key), key)] = value


def _inline(value: Any) -> Any:
    import tomlkit

    if not isinstance(value, dict):
        return value
    (table := tomlkit.inline_table()).update(value)
    return table
