"""The rows of the form: each setting, and each parameter of a learner, distribution or target."""

import math
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic.fields import FieldInfo

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.specs.components import range_of, registry_of
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.ranges import Range, round_steps, written
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.spec import Spec, canonical, join
from tuiexplore.tui import changes, landing
from tuiexplore.tui.changes import Change
from tuiexplore.tui.state import State
from tuiexplore.views.command_line import compact
from tuiexplore.views.manual.reference import REGISTRIES, component_entry
from tuiexplore.views.parts.words.wording import capital

# What may be moved to make a typed choice work.
_MOVABLE = {
    "learner": ("distribution", "target", "n", "noise", "m"),
    "distribution": ("target", "n"),
    "target": ("n",),
}
_SHARES = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
NOTCHES: dict[str, tuple[float, ...]] = {
    "n": (1, 2, 3, 5, 10, 15, 20, 50, 100),
    "m": (1, 5, 10, 50, 100, 500, 1000, 10_000, 100_000),
    "epsilon": _SHARES,
    "delta": _SHARES,
}
"""For each setting that has a slider, the value of each of its cells."""
_ROUND = (10, *round_steps(10, 2e15))
_WHOLE = (*range(21), *round_steps(20, 2e15))
_REAL = (0, *round_steps(1e-13, 2e15), 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class Field(NamedTuple):
    """What a row of the form edits: a setting, or a parameter of a component.

    For a parameter, `setting` is "learner", "distribution" or "target", `owner` is the component's
    name, and `key` is the parameter's.
    """

    setting: str
    owner: str = ""
    key: str = ""


class FormRow(NamedTuple):
    """One row of the form: its field, label, text and help, and the values that it allows."""

    field: Field
    label: str
    text: str
    help: str
    allowed: Range | None = None
    words: tuple[str, ...] = ()
    """The values that it can take, if they are a few words."""
    picked_from: str = ""
    """The kind of component that a list offers for it."""
    ends: tuple[float, float] | None = None
    """For a slider, its least and its greatest value."""


def form_rows(state: State) -> Iterator[FormRow]:
    """Yield a row for each setting, and for each parameter of the chosen components."""
    for name, setting in SETTINGS.items():
        if name in PARTS:
            yield from _part_rows(state, name)
            continue
        lists = " Or type a list a,b,c or a range a..b." if setting.several else ""
        advice = f"{setting.help} ← → step it.{lists}"
        ends = (min(state.resolved[name]), max(state.resolved[name])) if name in NOTCHES else None
        yield FormRow(
            Field(name), setting.label, state.text(name), advice, setting.allowed, ends=ends
        )


def notch_of(row: FormRow, value: float) -> int:
    """The cell of the row's slider that is nearest to this value."""
    distances = [abs(math.log(notch / value)) for notch in NOTCHES[row.field.setting]]
    return distances.index(min(distances))


def slid(row: FormRow, cell: int) -> str:
    """The row's text with its slider moved to this cell. Of a range, the nearer end moves."""
    assert row.ends
    notches, (low, high) = NOTCHES[row.field.setting], row.ends
    value = notches[min(max(cell, 0), len(notches) - 1)]
    if low == high:
        return written(value)
    low, high = (value, high) if value * value < low * high else (low, value)
    return f"{written(low)}..{written(high)}"


def _part_rows(state: State, part: str) -> Iterator[FormRow]:
    groups, kinds = _groups(state, part), REGISTRIES[part].by_name
    first = kinds.get(next(iter(groups)))
    about = component_entry(part, first).summary if first else SETTINGS[part].help
    shared = {name: _shared_keys(specs) for name, specs in groups.items()}
    texts = [
        name if shared[name] is not None else ", ".join(map(str, groups[name])) for name in groups
    ]
    advice = f"{about} Enter lists the others. Or type names, with commas to compare."
    yield FormRow(Field(part), SETTINGS[part].label, ", ".join(texts), advice, picked_from=part)
    for name, keys in shared.items():
        fields = kinds[name].parameters() if name in kinds else {}
        for key in () if keys is None else dict.fromkeys([*fields, *keys]):
            label = f"  {name[:4]} {key}" if len(groups) > 1 else f"  {key}"
            row = FormRow(Field(part, name, key), label, (keys or {}).get(key, ""), "")
            yield _described(row, fields.get(key), groups[name][0])


def _described(row: FormRow, field: FieldInfo | None, spec: Spec) -> FormRow:
    said = field.description if field else None
    about = f"{capital(said)}." if said else f"A parameter of {spec.name}."
    allowed = range_of(field) if field else None
    if field and (registry := registry_of(field)):
        return row._replace(
            help=f"{about} Enter lists them.",
            picked_from=registry.kind,
            words=(*(k.name for k in registry if not k.example),),
        )
    if field and (words := _words_of(field.annotation)):
        return row._replace(help=f"{about} ← → change it.", words=words)
    if not allowed and (number := spec.numbers.get(row.field.key)) is not None:
        allowed = Range(row.field.key, -1e12, 1e12, whole=isinstance(number, int))
    if allowed:
        about += f" It is {allowed}. ← → step it; a,b,c or a..b sweeps it."
    return row._replace(help=about, allowed=allowed)


def _words_of(kind: Any) -> tuple[str, ...]:
    if kind is bool:
        return ("False", "True")
    literals = (each for each in (kind, *get_args(kind)) if get_origin(each) is Literal)
    return next((words for each in literals if len(words := get_args(each)) > 1), ())


def _groups(state: State, part: str) -> dict[str, list[Spec]]:
    groups: dict[str, list[Spec]] = {}
    for spec in state.specs(part):
        groups.setdefault(spec.name, []).append(spec)
    return groups


def _shared_keys(specs: list[Spec]) -> dict[str, str] | None:
    """The keys of one SPEC that lists all these. None if there is no such SPEC."""
    if any(spec.keys.keys() != specs[0].keys.keys() for spec in specs):
        return None
    keys, count = {}, 1
    for key in specs[0].keys:
        texts = list(dict.fromkeys(spec.keys[key] for spec in specs))
        if texts[1:] and not all(key in spec.numbers for spec in specs):
            return None
        brief = compact(sorted({spec.numbers[key] for spec in specs})) if texts[1:] else None
        keys[key], count = brief if isinstance(brief, str) else ",".join(texts), count * len(texts)
    return keys if count == len(specs) else None


def typed(state: State, field: Field, text: str) -> Change:
    """Apply the text typed into a field. An empty field returns to its default."""
    part = field.setting
    if field.owner:
        return landing.choose(state, part, _with_parameter(state, field, text), _MOVABLE[part])
    if part not in PARTS or not text:
        return changes.set_settings(state, **{part: text or None})
    # Commas also separate weights, so a new SPEC starts only where a known name does.
    names = "|".join(map(re.escape, REGISTRIES[part].by_name)).replace("_", "[-_]")
    listed = re.split(rf"[,;\s]+(?=(?:{names})(?:[:,;\s]|$))", text.strip(",; "), flags=re.I)
    specs = [
        spec for each in listed for spec in landing.present(state, part, canonical(each)) or [each]
    ]
    return landing.choose(state, part, specs, _MOVABLE[part])


def _with_parameter(state: State, field: Field, text: str) -> list[str]:
    specs = []
    for name, group in _groups(state, field.setting).items():
        keys = _shared_keys(group)
        if name != field.owner or keys is None:
            specs += [spec.text for spec in group]
            continue
        kind = REGISTRIES[field.setting].by_name.get(name)
        if kind is None:
            raise InputError(state.obstacle or f"{name} is no longer defined.")
        own = kind.parameters()
        if field.key in own and (registry_of(own[field.key]) or own[field.key].is_required()):
            # Drop the keys of the class that is being replaced.
            keys = {key: value for key, value in keys.items() if key in own}
        specs.append(join(name, {k: v for k, v in (keys | {field.key: text}).items() if v}))
    return specs


def stepped(row: FormRow, direction: int) -> str | None:
    """The row's text one step up or down, or None if it cannot be stepped.

    Of a range, the upper end moves.
    """
    if row.words:
        place = row.words.index(row.text) if row.text in row.words else -max(direction, 0)
        return row.words[(place + direction) % len(row.words)]
    if not row.allowed or "," in row.text:
        return None
    start, last, count = re.fullmatch(r"(.*\.\.)?([^:]*)(.*)", row.text).groups("")  # type: ignore[union-attr]
    try:
        now = row.allowed.one(last)
    except InputError:  # It is empty, or a word such as auto.
        return written(max(row.allowed.low, 1))
    rungs = _REAL if not row.allowed.whole else _ROUND if start and now > 10 else _WHOLE
    if row.allowed.low <= 0 and not row.allowed.open_low:
        rungs = tuple(rung for rung in rungs if not 0 < rung < min(0.01, abs(now) or 1))
    ahead = sorted(
        direction * x for rung in rungs for x in (rung, -rung) if direction * x > direction * now
    )
    for value in ahead[:1]:
        try:
            return f"{start}{written(row.allowed.one(direction * value))}{count}"
        except InputError:
            break
    return row.text
