"""The names of the values that users' learners give. Only a fit can show them."""

from collections.abc import Collection, Iterator, Sequence

from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.specs import limits


class FirstFits(Collection[str]):
    """Those names, at some points. No learner is fitted until a name is asked for."""

    def __init__(self, points: Sequence[Point]) -> None:
        own = sorted((p for p in points if isinstance(p.learner, Plugin)), key=lambda p: p.m * p.n)
        # A value may be given only on large samples, so each learner's largest point comes next.
        smallest, largest = ({p.learner: p for p in order} for order in (own[::-1], own))
        self._waiting = list(dict.fromkeys([*smallest.values(), *largest.values()]))
        self._names: set[str] = set()

    def __contains__(self, name: object) -> bool:
        while name not in self._names and self._waiting:
            point = self._waiting.pop(0)
            if point.learner.memory(point.problem, point.m) <= limits.TRIAL_BYTES:
                streams = Streams.of(point.problem.seed, "first fit")
                sample = point.problem.draw(point.m, streams.data)
                self._names |= {*point.learner.trial(sample, streams.coins).values}
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        """The names that have been seen so far."""
        return iter(sorted(self._names))

    def __len__(self) -> int:
        return len(self._names)
