"""The keys that a preset and its steps may have."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from tuiexplore.core.specs.errors import InputError, quoted, unknown
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.spec import canonical
from tuiexplore.views.display import DISPLAY_KEYS

_SHARED = (*SETTINGS, *DISPLAY_KEYS, "at")
_COMMAND_LINE_ONLY = ("plugin", "scheduler", "output", "workers", "cache")
_TEXT = "text in quotes"
LONGEST = {"caption": 350, "text": 1500, "answer": 350}


def _text_field(key: str, default: str | None) -> Any:
    most = LONGEST[key]
    return Field(default, max_length=most, description=f"{_TEXT}, of up to {most:,} characters")


class _Keys(BaseModel):
    """The validated keys of one TOML table. A field's description says what its value must be."""

    model_config = ConfigDict(extra="allow", defer_build=True)
    takes: ClassVar[tuple[str, ...]]
    belongs: ClassVar[str]

    @property
    def shared(self) -> dict[str, Any]:
        """The given keys that both a preset and a step may have: settings, display and `at`."""
        return dict(self.model_extra or {})

    @classmethod
    def allowed(cls) -> list[str]:
        """Return the name of every key that this table may have."""
        return [*(field.alias or name for name, field in cls.model_fields.items()), *cls.takes]

    @classmethod
    def read(cls, document: dict[str, Any]) -> Self:
        """Validate a TOML table, and raise InputError for an unknown, misplaced or invalid key."""
        for name in {*map(canonical, document)} - {*cls.allowed()}:
            for other in (PresetKeys, StepKeys):
                if name in other.allowed():
                    raise InputError(f"The key {name} belongs {other.belongs}.")
        try:
            return cls.model_validate(values := known_keys(document, cls.allowed()))
        except ValidationError as error:
            key = str(error.errors()[0]["loc"][0])
            wanted = next(f.description for n, f in cls.model_fields.items() if key in (n, f.alias))
            raise InputError(
                f"The key {key} must be {wanted}, not {quoted(values[key])}."
            ) from None


class PresetKeys(_Keys):
    """The keys at the top of a preset, above its first step."""

    takes = _SHARED
    belongs = "above the first [[step]]"

    format: Any = None
    title: str = Field(description=_TEXT)
    summary: str = Field("", description=_TEXT)
    order: StrictInt = Field(0, description="a whole number")
    step: list[dict[str, Any]] = Field(
        [], max_length=100, description="up to 100 tables that each begin with [[step]]"
    )


class StepKeys(_Keys):
    """The keys of one [[step]] of a lecture."""

    takes = tuple(key for key in _SHARED if key != "glyphs")
    belongs = "under a [[step]]"

    caption: str = _text_field("caption", "")
    text: str | None = _text_field("text", None)
    answer: str = _text_field("answer", "")
    draw: StrictInt = Field(1, ge=1, description="a whole number from 1")
    members: str | None = Field(None, alias="class", description=_TEXT)
    table: str | None = Field(None, description=_TEXT)
    weight: str | None = Field(None, description=_TEXT)
    rows: str | list[str] = Field([], description="a list of ids")
    plain: bool = Field(False, description="true or false")
    hide_chart: bool = Field(False, description="true or false")
    sentence: bool = Field(True, description="true or false")
    light: str = Field("", description="the id of a row, in quotes")


def known_keys(document: dict[str, Any], allowed: Collection[str]) -> dict[str, Any]:
    """Return the table with its keys in canonical form: case is ignored, and `-` equals `_`.

    Raise InputError for a key that is repeated or not allowed.
    """
    values: dict[str, Any] = {}
    for key, value in document.items():
        if (name := canonical(key)) in values:
            raise InputError(f"The key {quoted(key)} is given twice. Keep one.")
        if name in _COMMAND_LINE_ONLY:
            raise InputError(f"A preset is only data, and cannot set {name}. Remove that line.")
        if name not in allowed:
            raise unknown("key", key, allowed)
        values[name] = value
    return values
