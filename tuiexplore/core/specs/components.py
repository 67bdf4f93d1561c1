"""Components (learners, distributions, targets and classes), and their registries.

A component is a frozen pydantic model whose fields carry default, range and help, so that
parsing, forms, `list` and `explain` all derive from it.
"""

import itertools
import math
import pkgutil
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.fields import FieldInfo

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.core.specs.ranges import Range, written
from tuiexplore.core.specs.spec import Spec, canonical, join, split


def range_of(field: FieldInfo) -> Range | None:
    """Return the Range of a parameter declared as `Annotated[int, Range(...)]`, or else None."""
    return next((item for item in field.metadata if isinstance(item, Range)), None)


def registry_of(field: FieldInfo) -> "Registry[Any] | None":
    """Return the registry of a parameter that is itself a component, or else None.

    Such a parameter is declared as `Annotated[Kind, REGISTRY]`.
    """
    return next((item for item in field.metadata if isinstance(item, Registry)), None)


class Component(BaseModel):
    """Base class of everything that a SPEC can name.

    `explain` prints a subclass's docstring, and `list` prints its first line.
    """

    model_config = ConfigDict(
        frozen=True,
        arbitrary_types_allowed=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
    )

    name: ClassVar[str]
    source: ClassVar[str] = ""
    example: ClassVar[str] = ""
    """An example SPEC, for a component that has required parameters."""
    group: ClassVar[str] = "Others"
    """The heading under which it is listed."""
    in_words: ClassVar[str] = ""
    """A phrase to use in sentences, if the name alone says too little."""
    code_digest: ClassVar[str] = ""
    """A hash of the plugin that defines it, so that draws made by older code are not reused."""

    @property
    def file(self) -> str | None:
        """The file that defines the component, or None if it is built in."""
        return None

    def fault(self, cause: str) -> InputError:
        """Return an InputError that attributes `cause` to this component's code."""
        return InputError(f"In {self.name}, {cause}")

    def among(self, others: Sequence["Component"]) -> Self:
        """Return this component, in a form whose name is comparable with those of `others`."""
        return self

    def settings(self) -> dict[str, Any]:
        """Return the parameters' values that are not None, with those of nested components."""
        values: dict[str, Any] = {}
        for name, field in type(self).model_fields.items():
            if field.exclude or (value := getattr(self, name)) is None:
                continue
            if isinstance(value, Component):
                values |= {field.alias or name: value.name, **value.settings()}
            else:
                values[field.alias or name] = value
        return values

    @property
    def spec(self) -> Spec:
        """The SPEC that names this component, with its parameters spelt out."""
        values = self.settings()
        numbers = {key: value for key, value in values.items() if type(value) in (int, float)}
        return Spec.of(self.name, {key: as_text(value) for key, value in values.items()}, numbers)

    def sweep(self, key: str) -> str:
        """Return a suggested list or range of values for a numeric parameter, as text."""
        return str((self.parameters()[key].examples or ["1..100"])[0])

    @property
    def identity(self) -> str:
        """Text that determines the component's behaviour, including non-parameter fields."""
        fields = type(self).model_fields.items()
        values = ((field.alias or name, getattr(self, name)) for name, field in fields)
        texts = {k: v.identity if isinstance(v, Component) else as_text(v) for k, v in values}
        return join(self.name, texts)

    @property
    def revision(self) -> str:
        """Text that keys cached draws along with `identity`, but does not seed them.

        So an edit to a plugin discards its cached results, and keeps the same random samples.
        """
        return self.code_digest

    @property
    def code_in_memory(self) -> object:
        """The user's function or estimator, if no plugin file defines it, and otherwise None."""
        return None

    @classmethod
    def parameters(cls) -> dict[str, FieldInfo]:
        """Return the fields that a SPEC can set, by key."""
        return {
            field.alias or name: field
            for name, field in cls.model_fields.items()
            if not field.exclude
        }

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        """Return one component for each combination of the values that the keys list."""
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
        """Build one component, turning pydantic's first validation error into an InputError."""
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
    """Format a parameter's value as it is written in a SPEC."""
    if isinstance(value, Component):
        return value.spec.text
    if isinstance(value, tuple):
        return ",".join(map(as_text, value))
    return written(value) if isinstance(value, float) else str(value)


C = TypeVar("C", bound=Component)
T = TypeVar("T", bound=type[Component])


class Registry(Generic[C]):
    """The components of one kind, by name."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.by_name: dict[str, type[C]] = {}

    def add(self, component: T) -> T:
        """Register a component class under its name, and return it. Use this as a decorator."""
        # A new dict, since another thread may be reading the old one.
        self.by_name = self.by_name | {component.name: component}  # type: ignore[assignment]
        return component

    def __iter__(self) -> Iterator[type[C]]:
        return iter(self.by_name.values())

    def expand(self, spec: object) -> list[C]:
        """Return the components that a SPEC names: several if a parameter is a list or range."""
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
        """Build the component that a parameter of `outer` names, from the keys `outer` lacks."""
        if inner := self.by_name.get(canonical(name)):
            allowed = [*outer.parameters(), *inner.parameters()]
            if unknown_keys := [key for key in keys if key not in allowed]:
                raise unknown(f"parameter of {outer.name} called", unknown_keys[0], allowed)
        return self.one(join(name, keys))

    def one(self, spec: object) -> C:
        """Return the one component that a SPEC names. Raise InputError if it names several."""
        first, *others = self.expand(spec)
        if others:
            raise InputError(f"{quoted(spec)} lists several values, but one {self.kind} is needed.")
        return first


def import_all(package: str, first: Iterable[str] = ()) -> None:
    """Import every module of a package, so that each registers itself, starting with `first`."""
    found = (module.name for module in pkgutil.iter_modules(import_module(package).__path__))
    for name in (*first, *found):
        import_module(f"{package}.{name}")
