"""Moran and Yehudayoff's compression scheme for any class."""

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.batched import Batched, Fits
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.learners.compressing import Compressed, Compressing
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import CALL_CELLS, LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally, tally_bytes
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import InputError

_LARGEST_GAME_VALUE = 1 / 3
_BEAM, _BRANCHES, _ATTEMPTS = 16, 32, 50


class Game(NamedTuple):
    """The solved zero-sum game between examples and subsamples, and the voters drawn from it."""

    size: int
    """The largest number of examples allowed in a subsample."""
    columns: int
    """The number of subsamples in the game, one for each distinct ERM found."""
    value: float
    members: list[int]
    """The index in the class of each voter's ERM."""
    voters: list[tuple[int, ...]]
    """The subsamples that vote, as indices into the sample."""
    wrong: Array
    """[voter, distinct example]: True where the voter's ERM misclassifies the example."""

    def compressed(self) -> Compressed:
        """Return the examples that any voter uses, with a [voter, kept example] table of uses."""
        kept = sorted({place for voter in self.voters for place in voter})
        uses = [[place in voter for place in kept] for voter in self.voters]
        return Compressed(np.array(kept, dtype=int), np.array(uses, dtype=bool))


@LEARNERS.add
class MinimaxCompression(ClassLearner, Compressing, Batched):
    """Keeps a few small subsamples whose ERMs, by majority, get the whole sample right.

    One player picks an example and the other a subsample, whose ERM loses if it errs there.
    Subsamples grow until linear programming gives the game a value of at most 1/3. Voters are
    then drawn from the best mixed strategy, with fixed coins, until their majority is right on
    every example. At each size the 16 best new subsamples are extended, each in up to 32 ways.
    The side information is which kept examples each voter uses, so no compression bound applies.
    """

    name = "minimax_compression"
    group = "From a finite class"
    hints = Hints(first_choice="minimax_compression:class=intervals", showcase="trials=300")
    source = "Moran and Yehudayoff (2016); Yehudayoff's notes, Theorem 7"
    extras = ("compression_size", "side_information", "voters", "subsample_size", "scheme_size")

    def compress(self, sample: Sample) -> Compressed:
        return self.play(sample).compressed()

    def reconstruct(self, kept: Sample, side: Any) -> Hypothesis:
        voters = [self.mistakes(kept.only(np.flatnonzero(uses))).argmin() for uses in side]
        return self.members.majority(np.array(voters), kept.problem.domain)

    def play(self, sample: Sample) -> Game:
        """Solve the game on the distinct examples of a sample, and draw its voters."""
        domain = sample.problem.domain
        points, places = np.unique(domain.distribution.support_index(sample.x), return_index=True)
        return _game(self.members.matrix(domain)[:, points] != (sample.y[places] > 0), places)

    def fit_each(self, examples: Array, problem: Problem, coins: Rng) -> Fits:
        return self._fits(Tally.of_examples(examples, problem))

    def fit_drawn(
        self, problem: Problem, m: int, size: int, streams: Streams
    ) -> tuple[Tally, Fits]:
        tally = Tally.draw(problem, m, size, streams.data)
        return tally, self._fits(tally)

    def _fits(self, tally: Tally) -> Fits:
        """Fit a batch from its counts. The game depends only on which points were seen."""
        matrix = self.members.matrix(tally.problem.domain)
        wrong = matrix != (tally.problem.labels > 0)
        games = [_game(wrong[:, seen], seen) for seen in map(np.flatnonzero, tally.seen)]
        tables = [2 * matrix[game.members].sum(axis=0) > len(game.members) for game in games]
        sizes = [self.sizes(game.compressed()) for game in games]
        extras = {id: np.array([each[id] for each in sizes], dtype=float) for id in self.extras}
        return Fits(np.array(tables), extras)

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
        super().check(problem)
        self.members.check_comparable(problem.domain)
        if isinstance(realisable := self.realisable(problem), NotApplicable):
            remedy = "Set noise to 0" if problem.noise else "Change the target or the class"
            raise InputError(
                f"The learner {self.name} {realisable.note}. {remedy}, or use erm.",
                "noise" if problem.noise else "target",
            )

    def facts(self, problem: Problem, m: int) -> Facts:
        return Facts(exact_vc=super().facts(problem, m).exact_vc)

    def cells(self, problem: Problem, m: int) -> int:
        """Estimate the cost of one fit, which grows with the number of distinct examples."""
        points = problem.support_size or 0
        return CALL_CELLS + points // 8 + min(m, points) * self.members.size(problem.domain)

    def memory(self, problem: Problem, m: int) -> float:
        if not self.batches_on(problem):
            return super().memory(problem, m)
        return tally_bytes(problem.support_size or 0, m)


def _game(wrong: Array, places: Array) -> Game:
    """Grow the subsamples until the game's value is at most 1/3, and then draw the voters.

    `wrong` is indexed by [member, distinct example]. `places` gives each distinct example's index
    in the sample.
    """
    for size, found in enumerate(_subsamples(wrong)):
        members, losses = list(found), wrong[list(found)]
        if (is_right := ~losses.any(axis=1)).any():
            value, drawn = 0.0, is_right.argmax(axis=0, keepdims=True)
        elif _value_lower_bound(losses) > _LARGEST_GAME_VALUE + 1e-6:
            continue
        else:
            value, strategy = _solve_game(losses)
            if value > _LARGEST_GAME_VALUE + 1e-9:
                continue
            drawn = _draw_voters(losses, strategy)
        members = [members[column] for column in drawn]
        voters = [tuple(int(places[i]) for i in found[member]) for member in members]
        return Game(size, len(found), value, members, voters, losses[drawn])
    raise ArithmeticError("No member of the class fits the sample.")


def _subsamples(wrong: Array) -> Iterator[dict[int, tuple[int, ...]]]:
    """Yield, for sizes 0, 1, 2, …, a map from each ERM found so far to a subsample that gives it.

    An ERM changes only when an example that it gets wrong is added.
    """
    found: dict[int, tuple[int, ...]] = {0: ()}
    yield found
    right, mistakes, level = np.ascontiguousarray(~wrong.T), wrong.sum(axis=1), found
    while level:
        longer: dict[int, tuple[int, ...]] = {}
        for member in sorted(level, key=lambda member: mistakes[member])[:_BEAM]:
            errors = np.flatnonzero(wrong[member])
            errors = errors[:: max(1, math.ceil(len(errors) / _BRANCHES))]
            fitting = right[errors] & right[list(level[member])].all(axis=0)
            for example, erm in zip(errors.tolist(), fitting.argmax(axis=1).tolist(), strict=True):
                longer.setdefault(erm, (*level[member], example))
        level, found = longer, longer | found
        yield found


def _value_lower_bound(losses: Array) -> float:
    """Return a cheap lower bound on the game's value.

    It is the loss that the other player can force by picking uniformly among the examples that most
    rows get wrong.
    """
    hardest = losses[:, np.argsort(-losses.sum(axis=0))]
    return float((hardest.cumsum(axis=1).min(axis=0) / np.arange(1, losses.shape[1] + 1)).max())


def _solve_game(losses: Array) -> tuple[float, Array]:
    """Return the game's value v, and a mixture of the rows with mean loss ≤ v in every column."""
    count = len(losses)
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


def _draw_voters(losses: Array, strategy: Array) -> Array:
    """Return a few rows, drawn from the strategy, whose majority is right on every example.

    It tries 1, 3, 5, … draws in turn, and stops at the first number that works.
    """
    coins = generator(0, "voters")
    for count in itertools.count(1, 2):
        drawn = coins.choice(len(losses), (_ATTEMPTS, count), p=strategy)
        if (right := (2 * losses[drawn].sum(axis=1) < count).all(axis=1)).any():
            break
    return np.sort(drawn[right.argmax()])
