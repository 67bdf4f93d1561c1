"""The bounds that a chart draws when none are asked for."""

from tuiexplore.core.analyses.proof_steps import tightest
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners.external import ExternalLearner
from tuiexplore.core.learners.learner import LEARNERS, hints_of
from tuiexplore.core.results.numbers import Number
from tuiexplore.core.results.quantities import root
from tuiexplore.views.parts.charts.grid import Curve, Grid
from tuiexplore.views.parts.words.labels import numbers_of
from tuiexplore.views.parts.words.sentences import is_vacuous

_MOST_OWN = 4
_OF_ANY_CLASSIFIER = "gap.fcmi"


def default_bounds(grid: Grid, curve: Curve, outcome: str) -> tuple[str, ...]:
    """The ids of the bounds drawn by default: the user's own, and then the built-in ones."""
    return (*own_bounds(grid, curve, outcome), *built_in(grid, curve, outcome))


def own_bounds(grid: Grid, curve: Curve, outcome: str) -> list[str]:
    """The ids of the user's own bounds on this outcome that have values on the curve.

    Each is drawn as written, unless a cap gives it more values or avoids a bracket. A user's cap is
    drawn through the theorem that makes the best use of it.
    """

    def rank(id: str) -> tuple[int, bool, float]:
        numbers = _known_values(grid, curve, id)
        return -len(numbers), any(n.is_bracket for n in numbers), numbers[-1].span[1]

    found = []
    for id in (id for id, bound in BOUNDS.written.items() if bound.file):
        uses = (each for each, b in BOUNDS.items() if id in (b.theorem.id, b.cap and b.cap.id))
        forms = [each for each in uses if root(each) == outcome]
        if forms := [each for each in forms if _known_values(grid, curve, each)]:
            best = min(forms, key=rank)
            found.append(id if id in forms and rank(id)[:2] == rank(best)[:2] else best)
    return list(dict.fromkeys(found))[:_MOST_OWN]


def built_in(grid: Grid, curve: Curve, outcome: str) -> tuple[str, ...]:
    """The ids of the built-in bounds to draw: the learner's choice, or else the tightest.

    The learner's headline bound comes first. A bound that is vacuous along the whole curve is
    replaced by the tightest one that is not.
    """
    own = hints_of(next(iter(curve.points.values()))).bounds
    chosen = [id for id in own if root(id) == outcome and _known_values(grid, curve, id)]
    # A bracket takes two lines, so it is left to the table where the chart has enough.
    plain = [id for id in chosen if not is_bracketed(grid, curve, id)]
    chosen = plain if len(plain) > 1 else chosen
    telling = [id for id in chosen if not says_nothing(grid, curve, id, outcome)]
    if chosen and telling == chosen:
        return tuple(chosen)
    found = [tightest(grid.report, where, outcome) for where in reversed(curve.points.values())]
    tightests = [*filter(None, found)]
    others = [id for id, b in BOUNDS.items() if root(id) == outcome and not b.is_own]
    others.sort(key=lambda id: BOUNDS[id].circular)
    useful = (id for id in (*tightests, *others) if not says_nothing(grid, curve, id, outcome))
    better = next(useful, None)
    drawn = [*telling, better] if better else chosen or tightests[:1]
    if _is_black_box(curve) and outcome == "gap" and _known_values(grid, curve, _OF_ANY_CLASSIFIER):
        drawn.append(_OF_ANY_CLASSIFIER)
    return tuple(dict.fromkeys(drawn))


def _is_black_box(curve: Curve) -> bool:
    """Whether the curve's learner is third-party code."""
    learner = next(iter(curve.points.values())).learner
    kind = LEARNERS.by_name.get(learner.name) if learner else None
    return kind is None or issubclass(kind, ExternalLearner)


def says_nothing(grid: Grid, curve: Curve, id: str, outcome: str) -> bool:
    """Whether a bound is vacuous at every point of the curve where it has a value."""
    return all(is_vacuous(grid, outcome, number) for number in _known_values(grid, curve, id))


def is_bracketed(grid: Grid, curve: Curve, id: str) -> bool:
    """Whether a row is a bracket at every point of the curve where it has a value."""
    return all(number.is_bracket for number in _known_values(grid, curve, id))


def _known_values(grid: Grid, curve: Curve, id: str) -> list[Number]:
    """A row's known values along the curve, or [] if it is computed only for the table."""
    numbers = [numbers_of(grid.report, where, id, "nats")[-1] for where in curve.points.values()]
    if any(number.reason == "not_asked" for number in numbers):
        return []
    return [number for number in numbers if number.value is not None]
