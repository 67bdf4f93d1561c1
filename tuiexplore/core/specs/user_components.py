"""Learners and distributions that a user's function defines. Its keywords are their parameters."""

import inspect
import itertools
import re
from typing import Annotated, Any, ClassVar, Self, TypeVar

import numpy as np
from pydantic import Field, create_model

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import Component, Registry, range_of
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range
from tuiexplore.core.specs.spec import canonical
from tuiexplore.core.specs.user_code import Definition

_TYPES = {"float": float, "int": int, "bool": bool, "str": str}


class UserComponent(Component):
    """Base class of the components that a user's decorated function defines."""

    group = "Yours"
    definition: ClassVar[Definition]
    arguments: ClassVar[tuple[str, ...]]
    """The names of the positional arguments that the function is always called with."""
    neighbours: ClassVar[object] = None
    """The modules beside its plugin. Unpickling this makes a worker import them as first read."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the definition and values, since the class exists only in this process."""
        values = {name: getattr(self, name) for name in type(self).model_fields}
        return _unpickle, (self.neighbours, type(self).__base__, self.definition, values)

    @property
    def file(self) -> str:
        return self.definition.file

    @property
    def code_in_memory(self) -> object:
        return None if self.code_digest else self.definition

    def fault(self, cause: str) -> InputError:
        return self.definition.fault(cause)

    def keywords(self) -> dict[str, Any]:
        """Return the keyword arguments with which to call the user's function."""
        fields = type(self).model_fields.items()
        return {field.title: getattr(self, name) for name, field in fields if field.title}

    @classmethod
    def expand(cls, keys: dict[str, Any]) -> list[Self]:
        """Expand as the base class does, and also split non-numeric values at commas."""
        words = {key for key, field in cls.parameters().items() if not range_of(field)}
        choices = [
            [*map(str.strip, text.split(","))] if key in words else [text]
            for key, text in keys.items()
        ]
        found: list[Self] = []
        for values in itertools.product(*choices):
            found += super().expand(dict(zip(keys, values, strict=True)))
            if len(found) > limits.POINTS:
                raise InputError(f"{cls.name} lists more than {limits.POINTS} combinations.")
        return found

    def sweep(self, key: str) -> str:
        """Return a range around the current value, since the sensible range is unknown."""
        value = self.spec.numbers[key]
        if isinstance(value, int):
            return f"1..{10 * max(value, 1)}"
        return f"{value / 10:.1g}..{value * 10:.1g}" if value > 0 else "0,0.1,0.2,0.5,1"


KINDS: dict[tuple[str, object], type[UserComponent]] = {}
"""The class that each (kind, function) defined, even if a later one has taken its name."""
U = TypeVar("U", bound=UserComponent)


def register(registry: Registry[Any], base: type[U], definition: Definition) -> type[U]:
    """Create and register the component class that a function defines, and return it.

    It replaces any component of the same name, built in or not.
    """
    try:
        inspect.signature(definition.function, follow_wrapped=False).bind(*base.arguments)
    except TypeError:
        raise definition.fault(
            f"a {registry.kind} takes ({', '.join(base.arguments)}), and then only keywords with "
            "defaults."
        ) from None
    kind = _component_class(base, definition)
    KINDS[registry.kind, definition.function] = kind
    return registry.add(kind)


def _component_class(base: type[U], definition: Definition) -> type[U]:
    """Create a subclass of `base`, with a field for each keyword that a SPEC can set."""
    function = definition.function
    keywords = [*inspect.signature(function, follow_wrapped=False).parameters.values()]
    # The fields are numbered, so that no keyword hides an attribute.
    fields: dict[str, Any] = {
        f"keyword_{place}": field
        for place, keyword in enumerate(keywords[len(base.arguments) :])
        if (field := _field(keyword))
    }
    keys = [field.alias for _, field in fields.values()]
    for key in (key for key in keys if keys.count(key) > 1):
        raise definition.fault(f"keys ignore case, so two keywords are both {key}. Rename one.")
    described = function.__doc__ or base.__doc__
    kind = create_model(function.__name__, __base__=base, __doc__=described, **fields)
    kind.name, kind.definition = canonical(function.__name__), definition
    return kind


def _field(keyword: inspect.Parameter) -> tuple[Any, Any] | None:
    """Return a keyword's pydantic type and field, or None if no SPEC can set it (an array, say)."""
    default, key = keyword.default, canonical(keyword.name)
    default = default.item() if isinstance(default, np.generic) else default
    words = re.findall(r"\w+", f"{keyword.annotation} {type(default).__name__}")
    name = next((name for name in _TYPES if name in words), None)
    if name is None or not (default is None or type(default).__name__ in _TYPES):
        return None
    kind: Any = _TYPES[name]
    if kind in (int, float):
        most = 10**12 if kind is int else 1e300
        if default is not None and (isinstance(default, str) or not abs(default) <= most):
            return None
        default = None if default is None else kind(default)
        kind = Annotated[kind, Range(key, -most, most, whole=kind is int)]
    return kind, Field(default, alias=key, title=keyword.name)


def _unpickle(
    neighbours: object, base: type[U], definition: Definition, values: dict[str, Any]
) -> U:
    kind = _component_class(base, definition)
    kind.neighbours = neighbours
    return kind.model_construct().model_copy(update=values)
