"""A user's learner that says that it ignores the order of its examples."""

import numpy as np

from tuiexplore.core.learners.learner import Cost, FitLaw, Learner, plain_trials
from tuiexplore.core.learners.order_blind import Choices, OrderBlind
from tuiexplore.core.learners.plugin.outputs import place_of
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams, generator, position
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.specs.errors import RefusedFitError

_USES_COINS = (
    "an exact value needs the law of the output, and the learner draws from rng: return a "
    "tuiexplore.Posterior in place of drawing"
)


class OrderBlindPlugin(Plugin, OrderBlind):
    """Your own learner."""

    def rehearse(self, sample: Sample, points: Array, coins: Rng) -> None:
        for _ in range(2):
            self._in_either_order(sample, points, coins)

    def decide(self, tally: Tally, coins: Array) -> Array:
        tables = []
        for row, coin in enumerate(coins):
            rng = generator(int(coin * 2**53), "")
            tables.append(tally.problem.table(self.fit(tally.sample(row, rng), rng)) > 0)
        return np.array(tables)

    def choices(self, tally: Tally) -> Choices:
        """Every sample is fitted in two orders, since exact values rest on their agreeing."""
        problem, rng = tally.problem, generator(tally.problem.seed, "orders")
        counts = np.hstack([tally.seen, tally.signed])
        _, firsts, places = np.unique(counts, axis=0, return_index=True, return_inverse=True)
        points, tables, chances = problem.domain.points, [], []
        for row in firsts:
            sample = tally.sample(row, rng)
            output, guesses = self._in_either_order(sample, points, rng)
            if output.used_coins:
                raise RefusedFitError(_USES_COINS)
            tables.append(guesses > 0)
            chances.append(output.chances)
        if len({*map(len, chances)}) > 1:
            raise self.definition.fault("it must return a Posterior always, or never.")
        with np.errstate(divide="ignore"):
            logs = np.log(chances)[places.ravel()]
        if logs.shape[1] > 1:
            if any(not np.array_equal(each, tables[0]) for each in tables):
                raise self.definition.fault("a Posterior's members must be the same on every call.")
            return Choices(tables[0][None], logs, distinct=False)
        return Choices(np.array(tables)[places.ravel()], logs)

    def _in_either_order(self, sample: Sample, points: Array, coins: Rng) -> tuple[FitLaw, Array]:
        """Its output, and each member's guesses. With coins, only the law need ignore the order."""
        shuffle = coins.permutation(len(sample.y))
        shuffle = shuffle[::-1] if (np.diff(shuffle) > 0).all() else shuffle
        found, before = [], position(coins)
        for order in (sample, sample.only(shuffle)):
            output = self.law(order, coins)
            guesses = np.array([member.predict(points) for member in output.members], dtype=float)
            if position(coins) != before:
                return output._replace(used_coins=True), guesses
            found.append(np.append(guesses, output.chances))
        if found[0].shape != found[1].shape or np.abs(found[0] - found[1]).max() > 1e-9:
            raise self.definition.fault(
                f"{self.name} says order_blind=True, but the same examples in another order gave "
                f"another output{place_of(sample)}. Ties are a common cause, and so is randomness "
                "that is not from rng. Mend that, or remove order_blind."
            )
        return output, guesses

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        return plain_trials(self, problem, m, size, streams)

    def replicate(self, problem: Problem, m: int, size: int, streams: Streams) -> Array:
        return Learner.replicate(self, problem, m, size, streams)

    def cost(self, problem: Problem, m: int) -> Cost:
        shared = Learner.cost(self, problem, m)
        return Cost(shared.nanoseconds + 2 * self.overhead, 2 * shared.bytes)

    def cells(self, problem: Problem, m: int) -> int:
        return 4 * Learner.cells(self, problem, m)

    def case_nanoseconds(self, problem: Problem, m: int) -> float:
        return 2 * self.fit_nanoseconds(problem, m) + 20 * problem.n * (problem.support_size or 0)

    def case_cells(self, problem: Problem) -> int:
        """A posterior may have many members, so batches are kept small."""
        return 256 + problem.example_kinds
