"""Every outcome and information quantity, by enumerating how often each example is drawn."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tuiexplore import information
from tuiexplore.core.learners.order_blind import OrderBlind
from tuiexplore.core.measure.budget import Effort, as_cases, over_exact_limit, over_fits, too_large
from tuiexplore.core.measure.exact import coins
from tuiexplore.core.measure.exact.channel import Channel, Entries, WithOneExample
from tuiexplore.core.measure.exact.summation import Pause, Summation
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.sampled.loss_information import loss_information
from tuiexplore.core.measure.sampled.outcomes import misses, outcomes_at
from tuiexplore.core.measure.sampled.tabling import trial_table
from tuiexplore.core.measure.tasks import Obstacle, Offers
from tuiexplore.core.numerics import multisets
from tuiexplore.core.numerics.arrays import Array, Columns, beyond_rounding, chunks
from tuiexplore.core.numerics.grouping import Catalogue, Totals, grouped
from tuiexplore.core.problems.tally import Tally, example_chances
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.intervals import exact_quantile
from tuiexplore.core.results.numbers import Number, exact, unavailable
from tuiexplore.core.results.quantities import EACH_TRIAL, ENTROPIES
from tuiexplore.core.results.trial_table import TrialTable
from tuiexplore.core.specs import limits

_BATCH_CELLS = 1 << 18
_INFORMATION = (*ENTROPIES, "replicability", "mi", "ismi", "tv_stability", "sibson", "leakage")
_OF_STATISTIC = ("mi.statistic", "ismi.statistic")


@dataclass(frozen=True)
class Enumeration(Summation):
    """A task that sums over every count vector, for exact outcomes and information.

    Its columns hold the joint law of risk and training error, so that ε and δ can change without
    enumerating again.
    """

    kind = "enumeration"

    @classmethod
    def offers(cls, point: Point, effort: Effort) -> Offers:
        if not (obstacle := enumeration_obstacle(point, effort)):
            yield cls(point, 1)
            return
        has_statistic = isinstance(point.learner, OrderBlind) and point.learner.has_statistic
        yield Obstacle((*_INFORMATION, *(_OF_STATISTIC if has_statistic else ())), obstacle)

    @property
    def learner(self) -> OrderBlind:
        """The point's learner, which must ignore the order of the examples."""
        assert isinstance(self.point.learner, OrderBlind)
        return self.point.learner

    @property
    def gives(self) -> tuple[str, ...]:
        ids = (*outcomes_at(self.point), "loss_cmi", *_INFORMATION)
        return (*ids, *_OF_STATISTIC) if self.learner.has_statistic else ids

    def serves(self, ids: Collection[str]) -> bool:
        return super().serves(ids) or EACH_TRIAL in ids

    def table(self, columns: Columns) -> TrialTable | None:
        if "overflowed" in columns:
            return None
        law = {"risk": columns["risks"], "train": columns["trains"], "chances": columns["chances"]}
        return trial_table(self.point, law)

    @cached_property
    def label(self) -> str:
        return f"{self.kind}|{self.point.identity}|{self.point.alpha}"

    @property
    def cases(self) -> float:
        problem = self.point.problem
        return multisets.how_many(self.point.m, problem.example_kinds)

    @property
    def fits_per_draw(self) -> float:
        """One fit for each case, or two for a user's learner, which is fitted in two orders."""
        return self.cases * (2 if self.point.is_external else 1)

    def cut(self, columns: Columns) -> Columns:
        return columns

    def summed(self, pause: Pause | None, must_pause: Callable[[], bool]) -> Columns | Pause:
        problem, m = self.point.problem, self.point.m
        chances = example_chances(problem)
        sums, done = _Sums(self, len(chances)), 0
        if pause:
            sums.restore(pause.sums)
            done = pause.cases
        batch = max(1, _BATCH_CELLS // self.point.fit_cells)
        for counts, log_weights in multisets.as_counts(m, chances, batch, skip=done):
            sums.add(counts, log_weights)
            done += len(counts)
            if sums.bytes > limits.ENUMERATION_BYTES:
                return {"overflowed": np.ones(1)}
            if done < self.cases and must_pause():
                return Pause(done, sums.saved())
        values = {id: np.array([value]) for id, value in sums.information().items()}
        return values | sums.errors()

    def numbers(self, columns: Columns, level: float) -> dict[str, Number]:
        if "overflowed" in columns:
            most = f"{limits.ENUMERATION_BYTES / 1e6:.0f} MB"
            return dict.fromkeys(
                self.gives, unavailable("too_large", f"its distinct outputs pass {most}")
            )
        risk, train, chance = columns["risks"], columns["trains"], columns["chances"]
        gap, distance = float(chance @ (risk - train)), np.abs(risk - train)
        distance[distance < 1e-15] = 0
        values = {
            "risk": chance @ risk,
            "train": chance @ train,
            "gap": gap if abs(gap) > 1e-11 * (chance @ (risk + train)) else 0.0,
            "abs_gap": chance @ distance,
            "risk_quantile": exact_quantile(risk, chance, self.point.delta),
            "gap_quantile": exact_quantile(distance, chance, self.point.delta),
            "risk_median": exact_quantile(risk, chance, 0.5),
        }
        for id, best in (("failure", self.point.noise), ("excess_failure", self.point.least_risk)):
            if best is not None:
                values[id] = min(chance @ misses(risk, best + self.point.epsilon), 1.0)
        lost, won = chance @ (risk * (1 - train)), chance @ (train * (1 - risk))
        values["loss_cmi"] = loss_information(lost, won) if values["gap"] else 0.0
        values |= {id: columns[id][0] for id in self.gives if id in columns}
        numbers = {id: exact(value) for id, value in values.items()}
        return {
            "replicability": unavailable("too_large", "its coins have too many outcomes to list")
        } | numbers


def enumeration_obstacle(point: Point, effort: Effort) -> Number | None:
    """Return why the point's samples cannot be enumerated, or None if they can."""
    if why := _never_enumerable(point):
        return unavailable("not_enumerable", why)
    if not point.problem.support_size:
        return too_large("the points are too many to list")
    if point.m > limits.ENUMERATED_SAMPLE_SIZE:
        return too_large(f"enumeration stops at m = {limits.ENUMERATED_SAMPLE_SIZE:,}")
    task = Enumeration(point, 1)
    cases = max(task.cases, as_cases(task.cases, point.fit_cells))
    if obstacle := over_exact_limit(cases, effort.exact_limit):
        return obstacle
    return over_fits(task.fits, effort) if effort.trials + task.fits > effort.fits else None


def _never_enumerable(point: Point) -> str | None:
    """Return what prevents enumeration at any size, or None if nothing does."""
    problem, law = point.problem, point.problem.distribution
    if law.continuous:
        return "the points are continuous, so samples cannot be enumerated"
    if not problem.has_signs:
        return "enumeration needs the 0-1 loss on labels ±1"
    if problem.has(Trait.OWN_EXAMPLES):
        return "the distribution only draws its points, so samples cannot be enumerated"
    if law.repeats_points:
        return "enumeration needs a table in which equal rows have equal labels"
    if isinstance(point.learner, OrderBlind):
        return None
    why = "enumeration needs a learner that ignores the order of the examples"
    advice = "; if yours does, say @tuiexplore.learner(order_blind=True)"
    return why + advice if point.learner.file else why


class _Sums:
    """The running sums of an enumeration over the batches so far."""

    def __init__(self, task: Enumeration, kinds: int) -> None:
        self._point, self._learner = task.point, task.learner
        self._outputs, self._statistics = Catalogue(), Catalogue()
        self._channel, self._mistakes = Channel(task.point.alpha), Totals()
        self._of_output, self._of_statistic = WithOneExample(kinds), WithOneExample(kinds)
        self._class, self._uniform_gap = task.learner.listed_class(task.point.problem), 0.0
        self._jumps = Totals() if task.learner.randomised else None

    @property
    def bytes(self) -> int:
        """The approximate memory used by the tables of outputs and statistics."""
        parts = self._outputs, self._statistics, self._of_output.cells, self._of_statistic.cells
        return sum(part.bytes for part in parts) + self._mistakes.bytes

    def _parts(self) -> dict[str, Any]:
        parts = {
            "outputs": self._outputs,
            "statistics": self._statistics,
            "channel": self._channel,
            "mistakes": self._mistakes,
            "of_output": self._of_output.cells,
            "of_statistic": self._of_statistic.cells,
        }
        return parts | ({"jumps": self._jumps} if self._jumps else {})

    def saved(self) -> Columns:
        """Return the sums as named arrays, for a `Pause`."""
        return {"uniform_gap": np.array([self._uniform_gap])} | {
            f"{name}.{place}": array
            for name, part in self._parts().items()
            for place, array in enumerate(part.saved())
        }

    def restore(self, saved: Columns) -> None:
        """Resume from the arrays that `saved` returned."""
        self._uniform_gap = saved["uniform_gap"][0]
        self._jumps = self._jumps if "jumps.0" in saved else None
        for name, part in self._parts().items():
            if arrays := [array for key, array in saved.items() if key.startswith(f"{name}.")]:
                part.restore(*arrays)

    def add(self, counts: Array, log_weights: Array) -> None:
        """Add a batch of count vectors, given the logarithms of their probabilities."""
        m, learner = self._point.m, self._learner
        tally = Tally.of(counts, self._point.problem, m)
        choices, weights = learner.choices(tally), np.exp(log_weights)
        outputs = choices.ids(self._outputs.ids, len(counts))
        entries = Entries.of(outputs, choices.log_chances, choices.distinct)
        entry_weights = np.exp(log_weights[entries.samples] + entries.logs)
        counts = counts.astype(float)
        self._channel.add(entries, log_weights, entry_weights)
        self._of_output.add(entries, entry_weights, counts)
        self._mistakes.add(
            outputs * (m + 1) + choices.mistakes(tally),
            weights[:, None] * np.exp(choices.log_chances),
        )
        if learner.has_statistic:
            sums = learner.statistic(tally).astype(np.min_scalar_type(-m - 1))
            certain = Entries.of(self._statistics.ids(sums)[:, None], np.zeros(1), distinct=True)
            self._of_statistic.add(certain, weights, counts)
        if self._class:
            self._uniform_gap += weights @ self._class.uniform_gaps(tally)
        if self._jumps:
            self._jumps.add(*coins.jumps(outputs, choices.log_chances, weights))
            self._jumps = self._jumps if self._jumps.bytes < limits.ENUMERATION_BYTES / 2 else None

    def information(self) -> dict[str, float]:
        """Return the information quantities, replicability and any uniform gap, by row id."""
        law, ismi, distance = self._of_output.measures()
        values = self._channel.measures(law, self._point.m * ismi) | {
            "ismi": ismi,
            "tv_stability": distance,
            "output_entropy": information.entropy(law),
            "collision_entropy": information.renyi_entropy(law, 2),
            "min_entropy": information.renyi_entropy(law, np.inf),
        }
        if self._class:
            values["uniform_gap"] = beyond_rounding(self._uniform_gap)
        if not self._learner.randomised:
            values["replicability"] = float(np.exp(-values["collision_entropy"]))
        elif self._jumps:
            _, levels, lengths = coins.steps(*self._jumps.merged())
            values["replicability"] = min(float(levels**2 @ lengths), 1.0)
        if self._learner.has_statistic:
            law, values["ismi.statistic"], _ = self._of_statistic.measures()
            values["mi.statistic"] = information.entropy(law)
        return values

    def errors(self) -> Columns:
        """Return the joint law of risk and training error: `risks`, `trains` and `chances`."""
        problem, m = self._point.problem, self._point.m
        packed, points = self._outputs.rows(), len(problem.labels)
        risks = np.concatenate(
            [
                problem.risks(np.unpackbits(packed[rows], axis=1, count=points).view(bool))
                for rows in chunks(len(packed), points)
            ]
        )
        keys, chances = self._mistakes.merged()
        pairs, chances = grouped(risks[keys // (m + 1)] + 1j * (keys % (m + 1)), chances)
        return {"risks": pairs.real, "trains": pairs.imag / m, "chances": chances / chances.sum()}
