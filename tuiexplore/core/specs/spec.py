"""A SPEC is `name[:key=value]...`. It names a learner, a distribution, a target or a class."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from tuiexplore.core.specs.errors import InputError, quoted

_NUMBER = re.compile(r"-?\d{1,300}(\.\d+)?(e[+-]\d\d?)?")
_SEPARATOR = re.compile(r":(?=\s*[A-Za-z_][\w-]*\s*=)")


def canonical(name: str) -> str:
    """Normalise a name, so that case is ignored and `-` equals `_`."""
    return name.strip().lower().replace("-", "_")


def split(spec: str) -> tuple[str, dict[str, str]]:
    """Split a SPEC into its name and its parameters, whose values stay as text."""
    name, *pairs = _SEPARATOR.split(spec)
    keys: dict[str, str] = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if canonical(key) in keys:
            raise InputError(f"{quoted(spec)} gives {key} twice. Keep one.")
        keys[canonical(key)] = value.strip()
    return canonical(name), keys


def join(name: str, keys: dict[str, str]) -> str:
    """Build a SPEC from a name and its parameters. This is the inverse of `split`."""
    return ":".join([name, *(f"{key}={value}" for key, value in keys.items())])


@dataclass(frozen=True)
class Spec:
    """A parsed SPEC, with every parameter spelt out.

    Specs are compared by `text`, which is the form that is saved and shown.
    """

    text: str
    name: str = field(compare=False)
    keys: dict[str, str] = field(compare=False)
    numbers: dict[str, float] = field(compare=False)
    """The parameters that are numbers."""

    def __str__(self) -> str:
        return self.text

    @classmethod
    def of(cls, name: str, keys: dict[str, str], numbers: dict[str, float]) -> "Spec":
        """Build a Spec from a name, every parameter as text, and the numeric ones as numbers."""
        lowered = {canonical(key): text for key, text in keys.items()}
        return cls(join(name, keys), name, lowered, {canonical(k): v for k, v in numbers.items()})

    @classmethod
    def read(cls, text: str) -> "Spec":
        """Parse a saved SPEC without the registries, since its component may no longer exist."""
        return _read(text)

    def changed(self, key: str, value: str | None) -> "Spec":
        """Return a copy with new text for one parameter, or without it if `value` is None.

        Either way, the parameter is dropped from `numbers`.
        """
        keys = {k: v for k, v in (self.keys | {key: value}).items() if v is not None}
        return Spec.of(self.name, keys, {k: v for k, v in self.numbers.items() if k != key})


@lru_cache(maxsize=4096)
def _read(text: str) -> Spec:
    name, keys = split(text)
    numbers = {key: float(value) for key, value in keys.items() if _NUMBER.fullmatch(value)}
    return Spec(text, name, keys, numbers)
