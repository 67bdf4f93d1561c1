"""A user's learner that is declared to ignore the order of its examples."""

import numpy as np

from tuiexplore.core.learners.learner import CALL_CELLS, Fit, Learner, plain_trials
from tuiexplore.core.learners.order_blind import Choices, OrderBlind
from tuiexplore.core.learners.plugin.outputs import place_of
from tuiexplore.core.learners.plugin.user_learner import Plugin
from tuiexplore.core.numerics.arrays import Array, Columns, Rng
from tuiexplore.core.numerics.seeds import Streams, generator
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.tally import Tally
from tuiexplore.core.specs.errors import RefusedFitError

_USES_COINS = (
    "an exact value needs the law of the output, and the learner draws from rng: return a "
    "tuiexplore.Posterior in place of drawing"
)


class OrderBlindPlugin(Plugin, OrderBlind):
    """Your own learner."""

    def decide(self, tally: Tally, coins: Array) -> Array:
        tables = []
        for row, coin in enumerate(coins):
            rng = generator(int(coin * 2**53), "")
            tables.append(tally.problem.table(self.fit(tally.sample(row, rng), rng)) > 0)
        return np.array(tables)

    def choices(self, tally: Tally) -> Choices:
        """Return each sample's possible outputs and their probabilities, from the user's function.

        Every sample is fitted in two orders, since the exact values are valid only if the two
        agree.
        """
        problem, rng = tally.problem, generator(tally.problem.seed, "orders")
        counts = np.hstack([tally.seen, tally.signed])
        _, firsts, places = np.unique(counts, axis=0, return_index=True, return_inverse=True)
        points, tables, chances = problem.domain.points, [], []
        for row in firsts:
            sample = tally.sample(row, rng)
            output, guesses = self.in_either_order(sample, points, rng)
            if output.used_coins:
                raise RefusedFitError(_USES_COINS)
            tables.append(guesses > 0)
            chances.append(_chances(output))
        if len({*map(len, chances)}) > 1:
            raise self.definition.fault("it must return a Posterior always, or never.")
        with np.errstate(divide="ignore"):
            logs = np.log(chances)[places.ravel()]
        if logs.shape[1] > 1:
            if any(not np.array_equal(each, tables[0]) for each in tables):
                raise self.definition.fault("a Posterior's members must be the same on every call.")
            return Choices(tables[0][None], logs, distinct=False)
        return Choices(np.array(tables)[places.ravel()], logs)

    def in_either_order(self, sample: Sample, points: Array, coins: Rng) -> tuple[Fit, Array]:
        """Fit a sample and a shuffle of it, and raise InputError if the outputs differ.

        Return the fit, and the predictions of each of its members at `points`. A fit that uses its
        random generator is not compared, since only its distribution must ignore the order.
        """
        shuffle = coins.permutation(len(sample.y))
        shuffle = shuffle[::-1] if (np.diff(shuffle) > 0).all() else shuffle
        found = []
        for order in (sample, sample.only(shuffle)):
            output = self.trial(order, coins)
            listed = output.listed_posterior
            members = listed.hypotheses if listed else [output.hypothesis]
            guesses = np.array([member.predict(points) for member in members], dtype=float)
            if output.used_coins:
                return output, guesses
            found.append(np.append(guesses, _chances(output)))
        if found[0].shape != found[1].shape or np.abs(found[0] - found[1]).max() > 1e-9:
            raise self.definition.fault(
                f"{self.name} says order_blind=True, but the same examples in another order gave "
                f"another output{place_of(sample)}. Ties are a common cause, and so is randomness "
                "that is not from rng. Fix that, or remove order_blind."
            )
        return output, guesses

    def simulate(self, problem: Problem, m: int, size: int, streams: Streams) -> Columns:
        return plain_trials(self, problem, m, size, streams)

    def case_cells(self, problem: Problem, m: int) -> int:
        return CALL_CELLS + problem.example_kinds

    def cells(self, problem: Problem, m: int) -> int:
        return Learner.cells(self, problem, m)


def _chances(fit: Fit) -> Array:
    return fit.listed_posterior.chances if fit.listed_posterior else np.ones(1)
