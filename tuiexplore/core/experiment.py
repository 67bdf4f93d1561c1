"""An experiment: the settings as users give them, checked, with every default resolved."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from tuiexplore.core import limits
from tuiexplore.core.errors import InputError, blaming
from tuiexplore.core.learners import LEARNERS, Learner
from tuiexplore.core.point import Point
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS, Distribution, Problem, Target
from tuiexplore.core.settings import SETTINGS
from tuiexplore.core.specs import C, Registry

Specs = str | Iterable[str]
Sweep = str | float | Iterable[float]


@dataclass(frozen=True, init=False)
class Experiment:
    """A learner, a distribution with a target, and the numbers to run them at.

    The keywords are the command line's options, and take the same text or Python numbers and
    lists. Lists make a grid. Bad input raises ValueError.
    """

    learner: tuple[str, ...]
    distribution: str
    target: tuple[str, ...]
    n: tuple[int, ...]
    m: tuple[int, ...]
    epsilon: tuple[float, ...]
    delta: tuple[float, ...]
    noise: tuple[float, ...]
    trials: int
    seed: int
    exact_limit: int
    alpha: float

    def __init__(
        self,
        *,
        learner: Specs | None = None,
        distribution: str | None = None,
        target: Specs | None = None,
        n: Sweep | None = None,
        m: Sweep | None = None,
        epsilon: Sweep | None = None,
        delta: Sweep | None = None,
        noise: Sweep | None = None,
        trials: float | str | None = None,
        seed: int | str | None = None,
        exact_limit: float | str | None = None,
        alpha: float | str | None = None,
    ) -> None:
        learners = _components(
            LEARNERS, SETTINGS["learner"].default if learner is None else learner
        )
        home = learners[0].home
        with blaming("distribution"):
            law = DISTRIBUTIONS.one(
                _given(distribution, home.distribution or home.distributions[0])
            )
        suits = home.target and law.name in TARGETS.one(home.target).distributions
        targets = _components(TARGETS, _given(target, home.target if suits else law.default_target))
        fixed = [each.dimension for each in targets if each.dimension]
        numbers = {
            "n": _given(n, fixed or law.dimension or home.n),
            "m": m,
            "epsilon": epsilon,
            "delta": delta,
        }
        numbers |= {"noise": noise, "trials": trials, "seed": seed}
        numbers |= {"exact_limit": exact_limit, "alpha": alpha}
        vars(self).update(
            {name: SETTINGS[name].read(typed) for name, typed in numbers.items()},
            learner=tuple(each.spec for each in learners),
            distribution=law.spec,
            target=tuple(each.spec for each in targets),
            _parts=(learners, law, targets),
        )
        _check_pairing(learners, law, targets)
        _check_dimensions(law, targets, self.n)
        self._check_size()

    @cached_property
    def points(self) -> list[Point]:
        learners, law, targets = vars(self)["_parts"]
        problems = [
            Problem(law, target, n, noise, self.seed)
            for target, n, noise in itertools.product(targets, self.n, self.noise)
            if target.dimension in (None, n)
        ]
        grid = itertools.product(learners, problems, self.m, self.epsilon, self.delta)
        return [
            Point(learner.reading(epsilon), problem, m, epsilon, delta, alpha=self.alpha)
            for learner, problem, m, epsilon, delta in grid
        ]

    def resolved(self) -> dict[str, Any]:
        """The keywords that make this experiment again, as a result records them."""
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values}

    @property
    def plugins(self) -> list[str]:
        """The files that define its learners, where those are not built in."""
        learners = vars(self)["_parts"][0]
        return list(dict.fromkeys(each.file for each in learners if each.file))

    def _check_size(self) -> None:
        lengths = {k: len(v) for k, v in self.resolved().items() if isinstance(v, list)}
        if (count := math.prod(lengths.values())) > limits.POINTS:
            raise InputError(
                f"These lists make a grid of {count:,} points, and the limit is "
                f"{limits.POINTS:,}. Shorten one.",
                max(lengths, key=lambda name: lengths[name]),
            )
        for point in self.points:
            with blaming("target"):
                point.problem.target.check(point.n)
            with blaming("learner"):
                point.learner.check(point.problem)
            needed = point.learner.cost(point.problem, point.m).bytes
            if self.trials and needed > limits.TRIAL_BYTES:
                raise InputError(
                    f"One trial of {point.learner.spec} at n = {point.n:,}, m = {point.m:,} needs "
                    f"{needed / 1e6:,.0f} MB, and the limit is {limits.TRIAL_BYTES / 1e6:.0f} MB. "
                    "Lower m or n, or set trials to 0 for the bounds alone.",
                    "m",
                )
        simulated = len({point.identity for point in self.points})
        if simulated * self.trials > limits.TOTAL_TRIALS:
            raise InputError(
                f"{self.trials:,} trials at each of {simulated} points pass the limit of "
                f"{limits.TOTAL_TRIALS:,} in all. Use fewer trials or fewer points.",
                "trials",
            )


def _given(value: Any, default: Any) -> Any:
    return default if value is None else value


def _components(registry: Registry[C], specs: object) -> list[C]:
    listed = list(specs) if isinstance(specs, Iterable) and not isinstance(specs, str) else [specs]
    listed = [getattr(spec, "__name__", spec) for spec in listed]  # A decorated function.
    with blaming(registry.kind):
        if not listed:
            raise InputError(f"The list of {registry.kind}s is empty. Name at least one.")
        return list(dict.fromkeys(each for spec in listed for each in registry.expand(spec)))


def _check_pairing(learners: list[Learner], law: Distribution, targets: list[Target]) -> None:
    for learner in learners:
        if law.name not in learner.home.distributions:
            suited = ", ".join(each.name for each in LEARNERS if law.name in each.distributions)
            raise InputError(
                f"The learner {learner.name} needs the distribution "
                f"{' or '.join(learner.home.distributions)}, not {law.name}. "
                f"Learners for {law.name}: {suited}.",
                "distribution",
            )
    for target in targets:
        if law.name not in target.distributions:
            suited = ", ".join(each.name for each in TARGETS if law.name in each.distributions)
            raise InputError(
                f"The target {target.name} needs the distribution "
                f"{' or '.join(target.distributions)}, not {law.name}. "
                f"Targets for {law.name}: {suited}.",
                "target",
            )


def _check_dimensions(
    law: Distribution, targets: list[Target], dimensions: tuple[int, ...]
) -> None:
    """A target that fixes n runs at that n only. No target and no n may be left without a point."""
    if law.dimension and (others := [n for n in dimensions if n != law.dimension]):
        raise InputError(
            f"The distribution {law.name} has n = {law.dimension}, not {others[0]}. "
            f"Make it {law.dimension}, or change the distribution.",
            "n",
        )
    spare = [n for n in dimensions if all(each.dimension not in (None, n) for each in targets)]
    for target in targets:
        if target.dimension and (spare or target.dimension not in dimensions):
            raise InputError(
                f"The target {target.name} has {target.dimension} coordinates here, so n cannot "
                f"be {(spare or dimensions)[0]}. Make it {target.dimension}, or change the target.",
                "n",
            )
