"""The names of the values that users' learners report, which only a fit can reveal."""

from collections.abc import Collection, Iterator, Sequence

from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.seeds import Streams
from tuiexplore.core.specs import limits


class FirstFits(Collection[str]):
    """A lazy collection of the names of the values that users' learners report.

    No learner is fitted until a name is looked up with `in`. Each is then fitted at its smallest
    and its largest point, until the name is found.
    """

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
        """Iterate over the names seen so far, without fitting anything."""
        return iter(sorted(self._names))

    def __len__(self) -> int:
        return len(self._names)
