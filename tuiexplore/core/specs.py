"""Components (learners, distributions, targets), their registries, and the SPECs that name them.

A SPEC is `name[:key=value]...`. A component is a frozen pydantic model whose fields carry
default, range and help, so that parsing, forms, `list` and `explain` all derive from it.
"""

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from tuiexplore.core import limits
from tuiexplore.core.errors import InputError, quoted, unknown
from tuiexplore.core.numbers import Range, written

_SEPARATOR = re.compile(r":(?=\s*[A-Za-z_][\w-]*\s*=)")


def canonical(name: str) -> str:
    """Names ignore case, and `-` equals `_`."""
    return name.strip().lower().replace("-", "_")


def split(spec: str) -> tuple[str, dict[str, str]]:
    """A SPEC's name, and its keys with their values still as text."""
    name, *pairs = _SEPARATOR.split(spec)
    keys: dict[str, str] = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        if canonical(key) in keys:
            raise InputError(f"{quoted(spec)} gives {key} twice. Keep one.")
        keys[canonical(key)] = value.strip()
    return canonical(name), keys


def join(name: str, keys: dict[str, str]) -> str:
    return ":".join([name, *(f"{key}={value}" for key, value in keys.items())])


def range_of(field: FieldInfo) -> Range | None:
    """The range of a scalar parameter, declared as `Annotated[int, Range(...)]`."""
    return next((item for item in field.metadata if isinstance(item, Range)), None)


def registry_of(field: FieldInfo) -> "Registry[Any] | None":
    """Where a parameter is itself a component, declared as `Annotated[Kind, REGISTRY]`."""
    return next((item for item in field.metadata if isinstance(item, Registry)), None)


class Component(BaseModel):
    """Its docstring is what `explain` prints; the first line is what `list` prints."""

    model_config = ConfigDict(
        frozen=True,
        arbitrary_types_allowed=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
    )

    name: ClassVar[str]
    source: ClassVar[str] = ""
    correction: ClassVar[str] = ""
    example: ClassVar[str] = ""
    """A whole SPEC, where the name alone is not one."""

    @property
    def spec(self) -> str:
        """The SPEC with every parameter spelt out."""
        fields = [(name, f) for name, f in type(self).model_fields.items() if not f.exclude]
        values = {field.alias or name: getattr(self, name) for name, field in fields}
        return join(self.name, {k: as_text(v) for k, v in values.items() if v is not None})

    @property
    def identity(self) -> str:
        """All that its behaviour depends on, fields that are no parameters included."""
        fields = type(self).model_fields.items()
        values = ((field.alias or name, getattr(self, name)) for name, field in fields)
        texts = {k: v.identity if isinstance(v, Component) else as_text(v) for k, v in values}
        return join(self.name, texts)

    @classmethod
    def parameters(cls) -> dict[str, FieldInfo]:
        return {
            field.alias or name: field
            for name, field in cls.model_fields.items()
            if not field.exclude
        }

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        """One component for each combination of the values that the keys list."""
        parameters = cls.parameters()
        for key, field in parameters.items():
            if (registry := registry_of(field)) and key in keys:
                # Keys that this component lacks go to the one inside it.
                inner = {k: v for k, v in keys.items() if k not in parameters}
                keys = {k: v for k, v in keys.items() if k in parameters}
                keys[key] = registry.inside(cls, keys[key], inner)
        choices: list[tuple[Any, ...]] = []
        for key, typed in keys.items():
            if not parameters:
                raise InputError(f"{cls.name} takes no parameters, so remove {quoted(key)}.")
            if key not in parameters:
                raise unknown(f"parameter of {cls.name} called", key, parameters)
            allowed = range_of(parameters[key])
            try:
                choices.append(allowed.many_or_word(typed) if allowed else (typed,))
            except InputError as error:
                raise InputError(f"In {cls.name}, {error}") from None
        if math.prod(map(len, choices)) > limits.POINTS:
            raise InputError(f"{cls.name} lists more than {limits.POINTS} combinations.")
        combinations = itertools.product(*choices)
        return [cls._built(dict(zip(keys, values, strict=True))) for values in combinations]

    @classmethod
    def _built(cls, values: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            if not fault["loc"]:
                raise InputError(fault["msg"].removeprefix("Value error, ")) from None
            key = fault["loc"][0]
            if fault["type"] == "missing":
                raise InputError(f"{cls.name} needs {key}=, as in {cls.example}.") from None
            raise InputError(
                f"In {cls.name}, {key} cannot have {quoted(fault['input'])}: "
                f"{fault['msg'].removeprefix('Value error, ')}."
            ) from None


def as_text(value: object) -> str:
    if isinstance(value, Component):
        return value.spec
    if isinstance(value, tuple):
        return ",".join(map(as_text, value))
    return written(value) if isinstance(value, int | float) else str(value)


C = TypeVar("C", bound=Component)
T = TypeVar("T", bound=type[Component])


class Registry(Generic[C]):
    """The components of one kind, by name."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.by_name: dict[str, type[C]] = {}

    def add(self, component: T) -> T:
        """A class decorator."""
        self.by_name[component.name] = component  # type: ignore[assignment]
        return component

    def __iter__(self) -> Iterator[type[C]]:
        return iter(self.by_name.values())

    def expand(self, spec: object) -> list[C]:
        """The components that a SPEC names: several where a parameter is a list or range."""
        if not isinstance(spec, str):
            raise InputError(f"A {self.kind} is named by text, not by {quoted(spec)}.")
        name, keys = split(spec)
        if name not in self.by_name:
            if name.partition(":")[0] in self.by_name:
                raise InputError(f"Write {quoted(spec)} as name:key=value, as in lmn:degree=2.")
            if name.partition(",")[0] in self.by_name:
                raise InputError(f"{quoted(spec)} is a list. Repeat --{self.kind} for each one.")
            raise unknown(self.kind, name, self.by_name)
        return self.by_name[name].expand(keys)

    def inside(self, outer: type[Component], name: str, keys: dict[str, str]) -> C:
        """The component that a parameter of `outer` names, given the keys that `outer` lacks."""
        if inner := self.by_name.get(canonical(name)):
            allowed = [*outer.parameters(), *inner.parameters()]
            if strays := [key for key in keys if key not in allowed]:
                raise unknown(f"parameter of {outer.name} called", strays[0], allowed)
        return self.one(join(name, keys))

    def one(self, spec: object) -> C:
        first, *others = self.expand(spec)
        if others:
            raise InputError(f"{quoted(spec)} lists several values, but one {self.kind} is needed.")
        return first
