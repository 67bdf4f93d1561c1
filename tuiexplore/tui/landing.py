"""Changes that adjust other settings too, so that the result is valid and worth seeing."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from tuiexplore.core.learners import LEARNERS, Learner
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, blaming
from tuiexplore.tui.changes import Change, differences, set_display, set_settings
from tuiexplore.tui.state import State
from tuiexplore.views.parts.words.wording import symbol
from tuiexplore.views.view import TELLING_TRIALS, VIEWS

Moves = dict[str, Any]
"""Settings to change. None returns one to its default."""

_PROBLEM = ("distribution", "target", "n")
_REPAIRS: dict[str, list[Any]] = {
    "target": [None],
    "distribution": [None],
    "n": [None, 6, 4, 3, 2, 1],
    "learner": [],
    "noise": [None],
    "m": [None, "10..1000"],
}


def choose(state: State, part: str, specs: list[str], movable: tuple[str, ...]) -> Change:
    """Set a learner, distribution or target, moving as few others as will make it work."""
    showcases = _showcases(state, specs) if part == "learner" and movable else []
    return _first_that_works(state, part, specs, itertools.chain(showcases, _repairs(movable)))


def pick(state: State, kind: type[Component], part: str, movable: tuple[str, ...]) -> Change:
    """Switch to a component picked from a list, with the parameters that it has or last had."""
    if specs := present(state, part, kind.name) or state.remembered.get((part, kind.name)):
        return choose(state, part, specs, movable)
    spec = kind.example or kind.name
    if not issubclass(kind, Learner):
        return choose(state, part, [spec], movable)
    if _has_own_problem(state):
        try:
            kept = _first_that_works(state, part, [spec], [_reset(state)])
        except InputError:
            pass
        else:
            points = (p for p in kept.state.experiment.points if p.problem.has(Trait.LISTED))
            if all(point.learner.is_meant_for(point.problem) for point in points):
                return kept
    specs = [kind.hints.first_choice or spec]
    showcase = _showcases(state, specs)[-1:]
    return _first_that_works(state, part, specs, itertools.chain(showcase, _repairs(movable)))


def present(state: State, part: str, name: str) -> list[str]:
    """The current SPECs of the learners, distributions or targets that have this name."""
    return [spec.text for spec in state.specs(part) if spec.name == name]


def nearest_example(state: State) -> Change:
    """Make the smallest change after which the current view has something to show."""
    view = VIEWS[state.display.view]
    held: Moves = {} if state.obstacle else {part: state.resolved[part] for part in PARTS[1:]}
    trials: Moves = {} if state.experiment.trials >= TELLING_TRIALS else {"trials": None}
    first: list[Moves] = [{}] if trials and view.sweeps else []
    for moves in (*first, *view.examples):
        try:
            after = _moved(state, held | trials | dict(moves))
        except InputError:
            continue
        if after.experiment != state.experiment and view.would_apply(after.point):
            after = set_display(after, show=None).state
            return Change(after, f"{_describe_moves(differences(state, after))}. [ goes back.")
    raise InputError("No example is at hand for this view. Press p for the lectures.")


def _first_that_works(state: State, part: str, specs: list[str], tries: Iterable[Moves]) -> Change:
    errors = []
    for moves in tries:
        try:
            after = _moved(state, moves | {part: specs})
        except InputError as error:
            errors.append(error)
            continue
        left = {(part, spec.name): present(state, part, spec.name) for spec in state.specs(part)}
        after = replace(
            after, remembered={**state.remembered, **left}, automatic=after.automatic - {part}
        )
        moved = {key: text for key, text in differences(state, after).items() if key != part}
        return Change(after, f"{_describe_moves(moved)}, to suit." if moved else "")
    raise errors[0]


def _moved(state: State, moves: Moves) -> State:
    """Apply these changes and mark them automatic, except a user's setting that keeps its value."""
    after = set_settings(state, **moves).state
    if (sizes := after.experiment.m) != state.experiment.m:  # Large m often gives only zeros.
        after = replace(after, cursor=after.cursor._replace(m=sizes[min(3, len(sizes) // 2)]))
    kept = state.settings.keys() - state.automatic - differences(state, after).keys()
    return replace(after, automatic=after.automatic | (moves.keys() - kept))


def _describe_moves(moved: dict[str, str]) -> str:
    return "Moved " + ", ".join(f"{symbol(key)} to {text}" for key, text in moved.items())


def _has_own_problem(state: State) -> bool:
    return bool((state.settings.keys() - state.automatic) & {*_PROBLEM})


def _reset(state: State) -> Moves:
    return dict.fromkeys(state.automatic - {"learner"})


def _showcases(state: State, specs: list[str]) -> list[Moves]:
    """The changes to try, in order, to show a new learner or class on its example problem.

    The user's own problem is tried first.
    """
    with blaming("learner"):
        learners: list[Learner] = [each for spec in specs for each in LEARNERS.expand(spec)]
    now = {(spec.name, spec.keys.get("class")) for spec in state.specs("learner")}
    if now & {(each.name, each.spec.keys.get("class")) for each in learners}:
        return []
    first = learners[0]
    of_class = first.members.showcase if isinstance(first, ClassLearner) else ""
    showcase = dict(pair.split("=", 1) for pair in f"{of_class} {first.hints.showcase}".split())
    own = state.settings.keys() - state.automatic - {*_PROBLEM}
    moves = {key: text for key, text in showcase.items() if key not in own}
    whole = dict.fromkeys(_PROBLEM) | _reset(state) | moves
    return [_reset(state), whole] if _has_own_problem(state) else [whole]


def _repairs(movable: tuple[str, ...]) -> Iterator[Moves]:
    options = _REPAIRS | {"learner": list(LEARNERS.by_name)}
    names = [name for name in options if name in movable]
    for count in range(len(names) + 1):
        for chosen in itertools.combinations(names, count):
            for values in itertools.product(*(options[name] for name in chosen)):
                yield dict(zip(chosen, values, strict=True))
