"""A problem is a distribution with a target, a dimension and label noise."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from tuiexplore.core.fourier.full_spectrum import FullSpectrum
from tuiexplore.core.numerics.arrays import Array, Rng, chunks, count_true, fingerprints
from tuiexplore.core.numerics.occupancy import items_hit
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems.distribution import Distribution, Domain
from tuiexplore.core.problems.hypotheses import Constant, Hypothesis
from tuiexplore.core.problems.losses import Loss
from tuiexplore.core.problems.target import Target
from tuiexplore.core.problems.traits import Trait, traits
from tuiexplore.core.results.numbers import NotApplicable
from tuiexplore.core.specs.errors import InputError, blaming

NOISY = NotApplicable("needs labels without noise")
CONFLICTING = NotApplicable("needs a table in which equal rows have equal labels")
Risk = TypeVar("Risk", float, Array)


class Sample(NamedTuple):
    """Examples, and the problem they came from: a learner may know its n and its noise."""

    x: Array
    y: Array
    problem: "Problem"
    places: Array | None = None
    """Each example's index among the listed points, if it was drawn from a table."""

    def losses(self, hypothesis: Hypothesis) -> Array:
        """Return a hypothesis's loss on each example."""
        return self.problem.loss.of(hypothesis.predict(self.x), self.y)

    def only(self, places: Array) -> "Sample":
        """Return the subsample at these indices."""
        return Sample(self.x[places], self.y[places], self.problem)


class Score(NamedTuple):
    """A risk, with its standard error: zero unless it was measured on fresh points."""

    risk: float
    error: float = 0.0
    output: int | None = None
    """The fingerprint of the truth table, on a listed support."""


def fresh_points(m: int) -> int:
    """Return how many test points to draw for a risk that cannot be computed exactly."""
    return min(max(10_000, 4 * m), 1_000_000)


@dataclass(frozen=True)
class Problem:
    """A distribution, a target, a dimension and a rate of label noise.

    The seed picks the target function, if that is random.
    """

    distribution: Distribution
    target: Target
    n: int
    noise: float = 0.0
    seed: int = 0

    @property
    def rho(self) -> float:
        """ρ = 1 − 2·noise, the correlation between a noisy label and the true one."""
        return 1 - 2 * self.noise

    @property
    def loss(self) -> Loss:
        """The distribution's loss."""
        return self.distribution.own_loss

    @property
    def has_signs(self) -> bool:
        """Whether the labels are ±1, under the 0-1 loss. Noise and truth tables need that."""
        return self.loss.labels == "signs"

    def with_noise(self, clean: Risk) -> Risk:
        """Convert a risk on noiseless labels to the risk on noisy ones."""
        return self.noise + self.rho * clean

    def check(self) -> None:
        """Raise InputError if the target or the noise does not suit the distribution and n."""
        with blaming("target"):
            self.target.check_on(self.distribution, self.n)
        if self.noise and not self.has_signs:
            raise InputError(
                f"Noise flips labels ±1, which {self.distribution.spec} lacks. Set noise to 0.",
                "noise",
            )

    def has(self, trait: Trait) -> bool:
        """Return whether the distribution has this trait."""
        return not self.distribution.lacks(traits(trait))

    @property
    def domain(self) -> Domain:
        """The distribution together with n."""
        return Domain(self.distribution, self.n)

    @property
    def identity(self) -> str:
        """Text that determines the problem, for use in seeds and cache keys."""
        parts = self.distribution.identity, self.target.identity, self.n, float(self.noise)
        return "|".join(map(str, (*parts, self.seed)))

    @property
    def truth(self) -> Hypothesis:
        """The target function, which gives the labels before noise."""
        return _truth(self.distribution, self.target, self.n, self.seed)

    @property
    def support_size(self) -> int | None:
        """The number of points, or None unless they are few enough to list and labelled ±1.

        Truth tables are scored by counting mistakes, so under any other loss this is None.
        """
        return self.distribution.support_size(self.n) if self.has_signs else None

    @property
    def example_kinds(self) -> int:
        """How many labelled examples a listed support has. Noise gives each point both labels."""
        points = self.support_size or 0
        return 2 * points if self.noise else points

    @property
    def labels(self) -> Array:
        """The label of each listed point: the target's truth table, or a table's own labels."""
        return _labels(self.distribution, self.target, self.n, self.seed)

    @property
    def spectrum(self) -> FullSpectrum:
        """The target's Fourier spectrum on a listed cube, under the uniform distribution."""
        return _spectrum(self.distribution, self.target, self.n, self.seed)

    @property
    def chances(self) -> Array:
        """The probability of each point of a listed support."""
        return self.domain.chances

    @property
    def label_noise(self) -> NotApplicable | None:
        """The reason why a point can be seen with different labels, or None if it cannot.

        If it can, then no function fits every sample.
        """
        if self.noise:
            return NOISY
        return CONFLICTING if self.distribution.repeats_points else None

    @property
    def has_continuous_positives(self) -> bool:
        """Whether the points are continuous, and the label +1 can occur."""
        law = self.distribution
        return law.continuous and bool(self.noise or law.simplified(self.truth) != Constant(-1.0))

    def risks(self, tables: Array) -> Array:
        """Return the risk of each truth table, given as a row that is True where it is +1."""
        wrong, chances = tables != (self.labels > 0), self.distribution.support_chances(self.n)
        if chances is None:
            return np.asarray(self.with_noise(count_true(wrong) / wrong.shape[1]))
        return np.asarray(self.with_noise(np.minimum(wrong @ chances, 1)))

    def unseen_risks(self, losses: Array, drawn: Array, rng: Rng) -> Array:
        """Return each trial's risk on the rows of a table that were not drawn, or NaN if all were.

        `losses` and the counts `drawn` have a row for each trial, and a column for each listed
        point. Where a point stands for several equal rows, `rng` decides how many of them its draws
        hit. Using the mean number instead would bias the ratio.
        """
        counts = self.distribution.row_counts()
        assert counts is not None
        left = counts - items_hit(counts, drawn, rng)
        total = left.sum(axis=1)
        errors = (left * losses).sum(axis=1) / np.maximum(total, 1)
        return np.where(total > 0, self.with_noise(errors), np.nan)

    def score_on_table(
        self, hypothesis: Hypothesis, sample: Sample, rng: Rng, loss: Loss
    ) -> tuple[Score, float, float]:
        """Return the risk, training error and risk on the rows not drawn, predicting only once."""
        places = sample.places
        assert places is not None
        guesses = _predict_listed(self.distribution, self.n, hypothesis, float)
        losses = loss.of(guesses, self.labels)
        train = float(loss.of(guesses[places], sample.y).mean())
        drawn = np.bincount(places, minlength=len(losses))
        (unseen,) = self.unseen_risks(losses[None], drawn[None], rng)
        output = int(fingerprints(guesses[None] > 0)[0]) if self.support_size else None
        return Score(self._listed_risk(losses), output=output), train, unseen

    def listed_losses(self, hypothesis: Hypothesis, loss: Loss) -> Array:
        """Return a hypothesis's loss at each listed point, against that point's noiseless label."""
        return loss.of(_predict_listed(self.distribution, self.n, hypothesis, float), self.labels)

    def _listed_risk(self, losses: Array) -> float:
        """Return the risk from each listed point's loss, never rounded above the largest loss."""
        return self.with_noise(float(min(losses @ self.chances, losses.max())))

    def identify(self, hypothesis: Hypothesis) -> Hashable | None:
        """Return a key that is equal exactly for equal functions, or None if none is known."""
        if self.support_size:
            return self.table(hypothesis).tobytes()
        law = self.distribution
        known = law.continuous or self.has(Trait.MEAN_TO_ESTIMATE)
        return law.simplified(hypothesis).fingerprint() if known else None

    def table(self, hypothesis: Hypothesis) -> Array:
        """Return a hypothesis's truth table: its label at every point of a listed support."""
        return _predict_listed(self.distribution, self.n, hypothesis)

    def draw(self, m: int, rng: Rng) -> Sample:
        """Draw a sample of m independent examples, with label noise."""
        if (labels := self.distribution.own_labels()) is not None:
            rows = rng.choice(len(labels), m, p=self.chances)
            return Sample(
                self.domain.points[rows], self._noisy(labels[rows] * 1.0, rng), self, rows
            )
        if self.has(Trait.OWN_EXAMPLES):
            x, y = self.distribution.examples(m, self.n, rng)
            return Sample(x, self._noisy(y, rng), self)
        x = self.distribution.draw(m, self.n, rng)
        return Sample(x, self.label(x, rng), self)

    def label(self, x: Array, rng: Rng) -> Array:
        """Return the target's labels for these points, each flipped with probability `noise`."""
        return self._noisy(self.truth.predict(x), rng)

    def _noisy(self, y: Array, rng: Rng) -> Array:
        return np.where(rng.random(len(y)) < self.noise, -y, y) if self.noise else y

    def exact_risk(self, hypothesis: Hypothesis) -> float | None:
        """Return the risk on noisy labels, or None if it cannot be computed exactly.

        It is a sum over the listed points, or else a closed form that the distribution provides.
        """
        if self.support_size:
            return float(self.risks(self.table(hypothesis)[None] > 0)[0])
        if self.has(Trait.OWN_LABELS):
            return self._listed_risk(self.listed_losses(hypothesis, self.loss))
        if self.has(Trait.OWN_EXAMPLES):
            return self.distribution.risk(hypothesis, self.n)
        if hypothesis is self.truth:
            return self.noise
        wrong = self.distribution.disagreement(hypothesis, self.truth, self.n)
        return None if wrong is None else self.with_noise(wrong)

    def score(self, hypothesis: Hypothesis, m: int, fresh: Rng, loss: Loss | None = None) -> Score:
        """Return the exact risk, or else an estimate from fresh points.

        `loss` replaces the problem's loss on those points, so that a declared range can be checked.
        """
        if self.support_size:
            tables = self.table(hypothesis)[None] > 0
            return Score(float(self.risks(tables)[0]), output=int(fingerprints(tables)[0]))
        if (risk := self.exact_risk(hypothesis)) is not None:
            return Score(risk)
        count, clean, of = fresh_points(m), replace(self, noise=0.0), (loss or self.loss).of
        drawn = (clean.draw(rows.stop - rows.start, fresh) for rows in chunks(count, self.n // 2))
        losses = np.concatenate([of(hypothesis.predict(each.x), each.y) for each in drawn])
        error = self.loss.spread(losses) / math.sqrt(count)
        return Score(self.with_noise(float(losses.mean())), self.rho * error)


@lru_cache(maxsize=16)
def _truth(distribution: Distribution, target: Target, n: int, seed: int) -> Hypothesis:
    return target.on(distribution, n, generator(seed, f"target|{target.identity}|{n}"))


@lru_cache(maxsize=32)
def _labels(distribution: Distribution, target: Target, n: int, seed: int) -> Array:
    if (labels := distribution.own_labels()) is not None:
        return labels
    return _predict_listed(distribution, n, _truth(distribution, target, n, seed))


@lru_cache(maxsize=4)
def _spectrum(distribution: Distribution, target: Target, n: int, seed: int) -> FullSpectrum:
    return FullSpectrum(_labels(distribution, target, n, seed))


def _predict_listed(
    distribution: Distribution, n: int, hypothesis: Hypothesis, kind: type = np.int8
) -> Array:
    """Return a hypothesis's prediction at every listed point."""
    size = distribution.support_size(n)
    assert size is not None
    parts = (hypothesis.predict(distribution.support_points(n, rows)) for rows in chunks(size, n))
    return np.concatenate([part.astype(kind) for part in parts])
