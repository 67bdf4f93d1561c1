"""An experiment, or one of its points, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.specs.components import as_text
from tuiexplore.core.specs.ranges import written
from tuiexplore.core.specs.spec import Spec
from tuiexplore.core.specs.user_components import UserComponent
from tuiexplore.views.manual.reference import REGISTRIES
from tuiexplore.views.parts.words.wording import brief, printable

Resolved = Mapping[str, Any]
"""An experiment's settings, as a result records them."""


def specs_of(experiment: Resolved, part: str) -> list[Spec]:
    """The SPECs of an experiment's learners, distributions or targets, as `part` says."""
    texts = experiment[part]
    return [*map(Spec.read, [texts] if isinstance(texts, str) else texts)]


def part_in_words(part: str, specs: Sequence[Spec]) -> str:
    """Name learners, distributions or targets, with only their non-default parameters."""
    names = []
    for name in dict.fromkeys(spec.name for spec in specs):
        kind = REGISTRIES[part].by_name.get(name)
        # A user's code may be absent when a result is shown, so its defaults count for nothing.
        fields = kind.parameters() if kind and not issubclass(kind, UserComponent) else {}
        usual = {key: [as_text(field.default)] for key, field in fields.items()}
        group = [spec for spec in specs if spec.name == name]
        values = {
            key: [*dict.fromkeys(spec.keys[key] for spec in group if key in spec.keys)]
            for spec in group
            for key in spec.keys
        }
        changed = ", ".join(
            f"{key} {','.join(texts) if len(texts) < 5 else f'{texts[0]}..{texts[-1]}'}"
            for key, texts in values.items()
            if texts != usual.get(key)
        )
        names.append(((kind and kind.in_words) or name) + (f" ({changed})" if changed else ""))
    return printable(" and ".join(filter(None, (", ".join(names[:-1]), names[-1]))))


def verb_of(learners: Sequence[Spec]) -> str:
    """Return "learn" for several kinds of learner, and "learns" for one."""
    return "learn" if len({spec.name for spec in learners}) > 1 else "learns"


def _who_learns_what(specs: Mapping[str, Sequence[Spec]]) -> str:
    learner, law, target = (part_in_words(part, specs[part]) for part in PARTS)
    return f"{learner} {verb_of(specs['learner'])} {target} on {law}"


def learning(where: Where) -> str:
    """Describe a point's task, as in "lmn (degree 2) learns the majority vote on the cube"."""
    return _who_learns_what(
        {part: [getattr(where, part)] for part in PARTS if getattr(where, part)}
    )


def counted(values: Any, noun: str) -> str:
    """Write a count or counts with a noun: "1 bit", "3 or 5 bits" or "10 to 10,000 examples"."""
    values = values if isinstance(values, list | tuple) else [values]
    ends = [f"{value:,}" if value < 1e7 else written(value) for value in (values[0], values[-1])]
    if len(values) == 1:
        return f"{ends[0]} {noun}{'' if values[0] == 1 else 's'}"
    return f"{ends[0]} {'or' if len(values) == 2 else 'to'} {ends[1]} {noun}s"


def coordinate_word(experiment: Resolved) -> str:
    """The noun for what n counts: "bit" or "dimension"."""
    laws = REGISTRIES["distribution"].by_name
    kinds = [laws.get(spec.name) for spec in specs_of(experiment, "distribution")]
    are_signs = all(Trait.SIGNS in getattr(kind, "has", ()) for kind in kinds)
    return "bit" if are_signs else "dimension"


def settings_lines(experiment: Resolved) -> tuple[str, str]:
    """Describe an experiment in two lines: who learns what, and then the numerical settings."""
    numbers = (
        f"n: {counted(experiment['n'], coordinate_word(experiment))}",
        f"m: {counted(experiment['m'], 'example')}",
        f"ε {brief(experiment['epsilon'])}",
        f"δ {brief(experiment['delta'])}",
        f"noise {brief(experiment['noise'])}",
        counted(experiment["trials"], "trial"),
        f"seed {brief(experiment['seed'])}",
    )
    specs = {part: specs_of(experiment, part) for part in PARTS}
    return _who_learns_what(specs), "; ".join(numbers)
