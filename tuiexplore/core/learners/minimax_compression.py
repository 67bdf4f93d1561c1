"""Moran and Yehudayoff's compression scheme for any class."""

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.learner import LEARNERS, Cost
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import InputError

_WEAK = 1 / 3
_BEAM, _BRANCHES, _ATTEMPTS = 16, 32, 50


class Game(NamedTuple):
    size: int
    """The most examples in a subsample."""
    columns: int
    value: float
    voters: list[tuple[int, ...]]
    """The subsamples that vote, as places in the sample."""
    wrong: Array
    """[voter, distinct example]."""


@LEARNERS.add
class MinimaxCompression(ClassLearner, Compressing):
    """Keeps a few small subsamples whose ERMs, by majority, get the whole sample right.

    One player picks an example and the other a subsample, whose ERM loses if it errs there.
    Subsamples grow until linear programming gives the game a value of at most 1/3. Voters are
    then drawn from the best mixed strategy, with fixed coins, until their majority is right on
    every example. At each size the 16 best new subsamples are extended, each in up to 32 ways.
    The side information is which kept examples each voter uses, so no compression bound applies.
    """

    name = "minimax_compression"
    group = "From a finite class"
    first_choice = "minimax_compression:class=intervals"
    showcase = "trials=300"
    source = "Moran and Yehudayoff (2016); Yehudayoff's notes, Theorem 7"
    extras = ("compression_size", "side_information", "voters", "subsample_size", "scheme_size")

    def compress(self, sample: Sample) -> Compressed:
        voters = self.play(sample).voters
        kept = sorted({place for voter in voters for place in voter})
        uses = np.array([[place in voter for place in kept] for voter in voters], dtype=bool)
        return Compressed(np.array(kept, dtype=int), uses)

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        voters = [self.mistakes(kept.only(np.flatnonzero(uses))).argmin() for uses in side]
        return self.members.majority(np.array(voters), kept.problem.domain)

    def play(self, sample: Sample) -> Game:
        domain = sample.problem.domain
        points, places = np.unique(domain.distribution.support_index(sample.x), return_index=True)
        wrong = self.members.matrix(domain)[:, points] != (sample.y[places] > 0)
        for size, found in enumerate(_subsamples(wrong)):
            losses = wrong[list(found)]
            if losses.all(axis=0).any():
                continue
            value, strategy = _solved(losses)
            if value <= _WEAK + 1e-9:
                drawn, subsamples = _sparsified(losses, strategy), list(found.values())
                voters = [tuple(int(places[i]) for i in subsamples[column]) for column in drawn]
                return Game(size, len(found), value, voters, losses[drawn])
        raise ArithmeticError("No member of the class fits the sample.")

    def sizes(self, compressed: Compressed) -> dict[str, float]:
        bits = compressed.side.size if len(compressed.side) > 1 else 0
        voters, largest = len(compressed.side), int(compressed.side.sum(axis=1).max())
        return super().sizes(compressed) | {
            "side_information": bits * math.log(2),
            "voters": voters,
            "subsample_size": largest,
            "scheme_size": voters * largest,
        }

    def workings(self, sample: Sample) -> list[tuple[str, str]]:
        game = self.play(sample)
        count, examples = game.wrong.shape
        right = count - game.wrong.sum(axis=0)
        tallies = [f"{votes} right on {n}" for votes, n in enumerate(np.bincount(right)) if n]
        lines = [
            (
                "the game's value",
                f"{game.value:.3f}, over {game.columns} subsamples of up to {game.size}",
            ),
            (f"votes, of {count}", f"{', '.join(tallies)} of the {examples} points seen"),
        ]
        for number, (voter, wrong) in enumerate(zip(game.voters, game.wrong, strict=True), 1):
            name = sample.problem.distribution.point_name
            kept = ", ".join(name(sample.x[place]) for place in sorted(voter)) or "nothing"
            lines.append((f"voter {number}", f"keeps {kept}; errs on {wrong.sum()} of {examples}"))
        return lines

    def check(self, problem: Problem) -> None:
        self.members.check_comparable(problem.domain)
        if isinstance(realisable := self.realisable(problem), NotApplicable):
            remedy = "Set noise to 0" if problem.noise else "Change the target or the class"
            raise InputError(
                f"The learner {self.name} {realisable.note}. {remedy}, or use erm.",
                "noise" if problem.noise else "target",
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(exact_vc=super().facts(problem, m).exact_vc)

    def cost(self, problem: Problem, m: int) -> Cost:
        shared, size = super().cost(problem, m), self.members.size(problem.domain)
        search = 3e6 + size * (3000 + 3 * min(m, problem.support_size or 0))
        return shared._replace(nanoseconds=shared.nanoseconds + search)


def _subsamples(wrong: Array) -> Iterator[dict[int, tuple[int, ...]]]:
    """For sizes 0, 1, 2, …: the ERMs found so far, each with a subsample that gives it.

    An ERM changes only when an example that it gets wrong is added.
    """
    right, mistakes = np.ascontiguousarray(~wrong.T), wrong.sum(axis=1)
    found: dict[int, tuple[int, ...]] = {0: ()}
    level = dict(found)
    while level:
        yield found
        longer: dict[int, tuple[int, ...]] = {}
        for member in sorted(level, key=lambda member: mistakes[member])[:_BEAM]:
            errors = np.flatnonzero(wrong[member])
            errors = errors[:: max(1, math.ceil(len(errors) / _BRANCHES))]
            fitting = right[errors] & right[list(level[member])].all(axis=0)
            for example, erm in zip(errors.tolist(), fitting.argmax(axis=1).tolist(), strict=True):
                longer.setdefault(erm, (*level[member], example))
        level, found = longer, longer | found


def _solved(losses: Array) -> tuple[float, Array]:
    """The least v, and a mixture of the rows under which no column's mean loss passes v."""
    count = len(losses)
    if not losses.any(axis=1).all():
        return 0.0, np.eye(count)[losses.any(axis=1).argmin()]
    examples = np.unique(losses.T, axis=0).astype(float)
    best = scipy.optimize.linprog(
        np.append(np.zeros(count), 1),
        A_ub=np.column_stack([examples, -np.ones(len(examples))]),
        b_ub=np.zeros(len(examples)),
        A_eq=np.append(np.ones(count), 0)[None],
        b_eq=np.ones(1),
    )
    assert best.x is not None
    strategy = np.maximum(best.x[:count], 0)
    return float(best.x[count]), strategy / strategy.sum()


def _sparsified(losses: Array, strategy: Array) -> Array:
    """The fewest draws found whose majority is right on every example."""
    coins = generator(0, "voters")
    for count in itertools.count(1, 2):
        drawn = coins.choice(len(losses), (_ATTEMPTS, count), p=strategy)
        if (right := (2 * losses[drawn].sum(axis=1) < count).all(axis=1)).any():
            break
    return np.sort(drawn[right.argmax()])
