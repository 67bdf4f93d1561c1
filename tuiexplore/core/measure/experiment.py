"""An experiment: the settings as users give them, checked, with every default resolved."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.learners import LEARNERS, Learner
from tuiexplore.core.learners.learner import Defaults
from tuiexplore.core.learners.scikit.estimators import Estimator
from tuiexplore.core.measure.first_fits import FirstFits
from tuiexplore.core.measure.point import Point
from tuiexplore.core.measure.python_objects import as_distributions, as_parts, check_frames
from tuiexplore.core.problems import DISTRIBUTIONS, TARGETS, Distribution, Problem, Target
from tuiexplore.core.problems.distribution import check_suits
from tuiexplore.core.problems.distributions.given_arrays import GivenArrays
from tuiexplore.core.results.coordinates import Coordinates, Where
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.components import C, Component, Registry
from tuiexplore.core.specs.errors import InputError, blaming
from tuiexplore.core.specs.input_files import FromFile
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.user_code import is_in_no_file

Specs = str | Iterable[str]
Sweep = str | float | Iterable[float]


@dataclass(frozen=True, init=False)
class Experiment:
    """A learner, a distribution with a target, and the numbers to run them at.

    The keywords are the command line's options, and take the same text or Python numbers and
    lists. Lists make a grid. A learner may also be a scikit-learn estimator or pipeline, and a
    distribution arrays (X, y). `loss` is "squared" or "absolute", and makes the label of a table or
    of arrays a number. Bad input raises ValueError.
    """

    learner: tuple[str, ...]
    distribution: str | tuple[str, ...]
    """One SPEC, or a tuple if there are several."""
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
    catoni_lambda: float
    fits: int | None
    """The most fits at a point, or None for no limit. It also limits the trials."""
    selectors: int | None
    supersamples: int | None
    """These two are for `gap.fcmi` and `pair_cmi`. None leaves the choice to the budget."""

    def __init__(
        self,
        *,
        learner: Any = None,
        distribution: Any = None,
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
        fits: float | str | None = None,
        catoni_lambda: float | str | None = None,
        selectors: int | str | None = None,
        supersamples: int | str | None = None,
        loss: str | None = None,
    ) -> None:
        given = {name: value for name, value in locals().items() if name in SETTINGS}
        given = {name: _reusable(value) for name, value in given.items() if value is not None}
        given |= {
            name: as_parts(name, given[name]) for name in ("learner", "target") if name in given
        }
        learners = _components(LEARNERS, given.get("learner", SETTINGS["learner"].default))
        defaults = learners[0].defaults
        named = as_distributions(
            given.get("distribution", defaults.distribution), loss, learners[0]
        )
        given |= {"distribution": named} if "distribution" in given else {}
        laws = _components(DISTRIBUTIONS, named)
        usual = [_default_target(defaults, law) for law in laws]
        targets = _components(TARGETS, given.get("target", usual))
        fixed = [t.dimension for t in targets if t.dimension]
        fixed = fixed or [law.dimension for law in laws if law.dimension]
        typed = {"n": fixed or defaults.n} | given
        vars(self).update(
            {name: each.read(typed.get(name)) for name, each in SETTINGS.items() if each.allowed},
            learner=tuple(each.spec.text for each in learners),
            distribution=tuple(law.spec.text for law in laws) if laws[1:] else laws[0].spec.text,
            target=tuple(each.spec.text for each in targets),
            _parts=(learners, laws, targets),
            _given=given,
        )
        vars(self)["trials"] = min(self.trials, self.fits or self.trials)
        if self.selectors and self.selectors % 2:
            raise InputError(
                f"selectors must be even, not {self.selectors}: half pick each way.", "selectors"
            )
        _check_pairing(learners, laws, targets)
        check_frames(learners, laws)
        _check_dimensions("distribution", laws, self.n)
        _check_dimensions("target", targets, self.n)
        self._check_size()

    @property
    def given(self) -> dict[str, Any]:
        """The keywords that were passed to the constructor, without the defaults."""
        return dict(vars(self)["_given"])

    @cached_property
    def points(self) -> list[Point]:
        """The grid, with one point for each valid combination of the settings.

        A distribution is paired with the targets that suit it, at the values of n that suit both.
        """
        learners, laws, targets = vars(self)["_parts"]
        problems = [
            Problem(law, target, n, noise, self.seed)
            for law, target, n, noise in itertools.product(laws, targets, self.n, self.noise)
            if not law.lacks(target.needs) and {law.dimension, target.dimension} <= {None, n}
        ]
        grid = itertools.product(learners, problems, self.m, self.epsilon, self.delta)
        shared: dict[str, Any] = {"alpha": self.alpha, "catoni_lambda": self.catoni_lambda}
        return [
            Point(learner.reading(epsilon), problem, m, epsilon, delta, **shared)
            for learner, problem, m, epsilon, delta in grid
        ]

    @property
    def places(self) -> list[Where]:
        """The coordinates of each point, in the order of `points`."""
        return [point.where for point in self.points]

    @cached_property
    def coordinates(self) -> Coordinates:
        """The settings and parameters of the grid, with the values that each takes."""
        return Coordinates(self.places)

    @cached_property
    def own_values(self) -> Collection[str]:
        """The names of the values that users' learners report. A look-up may fit a learner."""
        return FirstFits(self.points)

    def resolved(self) -> dict[str, Any]:
        """Return the keywords that recreate this experiment, as a result records them."""
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {k: list(v) if isinstance(v, tuple) else v for k, v in values if v is not None}

    @property
    def plugins(self) -> list[str]:
        """The files that define its learners, distributions and bounds, if not built in."""
        learners, laws, _ = vars(self)["_parts"]
        bounds = [bound for bound in BOUNDS.written.values() if not bound.absent]
        return list(dict.fromkeys(each.file for each in (*learners, *laws, *bounds) if each.file))

    @property
    def origins(self) -> dict[str, list[str]]:
        """The plugin files and in-memory objects that it uses, as a result records them."""
        named = {"plugins": self.plugins, "in_memory": self._in_memory}
        return {key: things for key, things in named.items() if things}

    @property
    def _in_memory(self) -> list[str]:
        """Descriptions of the parts given as Python objects, which no command line can name."""
        learners, laws, _ = vars(self)["_parts"]
        found = ["arrays" for law in laws if isinstance(law, GivenArrays)]
        found += ["an estimator" for each in learners if isinstance(each, Estimator)]
        found += ["code that is in no file" for file in self.plugins if is_in_no_file(file)]
        return list(dict.fromkeys(found))

    def _check_size(self) -> None:
        """Raise InputError if a point is invalid, or the grid or its trials exceed a limit."""
        lengths = {k: len(v) for k, v in self.resolved().items() if isinstance(v, list)}
        if (count := math.prod(lengths.values())) > limits.POINTS:
            raise InputError(
                f"These lists make a grid of {count:,} points, and the limit is "
                f"{limits.POINTS:,}. Shorten one.",
                max(lengths, key=lambda name: lengths[name]),
            )
        paired = {part for p in self.points for part in (p.problem.distribution, p.problem.target)}
        for part in {*vars(self)["_parts"][1], *vars(self)["_parts"][2]} - paired:
            raise InputError(f"No n suits both {part.spec} and what it goes with.", "n")
        for point in self.points:
            point.check()
            needed = point.learner.memory(point.problem, point.m)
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


def _reusable(value: Any) -> Any:
    """Turn an iterator into a list, so that it can be read more than once."""
    return list(itertools.islice(value, 10**6)) if isinstance(value, Iterator) else value


def _default_target(defaults: Defaults, law: Distribution) -> str:
    if defaults.target and not law.lacks(TARGETS.one(defaults.target).needs):
        return defaults.target
    return law.default_target


def _components(registry: Registry[C], specs: str | list[Any]) -> list[C]:
    """Expand SPECs into a list of distinct components."""
    with blaming(registry.kind):
        if not (listed := [specs] if isinstance(specs, str) else specs):
            raise InputError(f"The list of {registry.kind}s is empty. Name at least one.")
        groups = (
            [spec] if isinstance(spec, Component) else registry.expand(spec) for spec in listed
        )
        found: list[Any] = [*dict.fromkeys(each for group in groups for each in group)]
        if len({each.name for each in found}) < len({*map(type, found)}):
            raise InputError(f"Two {registry.kind}s have one name. Give each function its own.")
    return list(dict.fromkeys(each.among(found) for each in found))


def _check_pairing(
    learners: list[Learner], laws: list[Distribution], targets: list[Target]
) -> None:
    """Raise InputError unless the learners, distributions and targets suit one another.

    Every learner must suit every distribution. Each distribution must suit at least one target, and
    each target at least one distribution.
    """
    for learner, law in itertools.product(learners, laws):
        if law.lacks(learner.needs):
            suited = ", ".join(each.name for each in LEARNERS if not law.lacks(each.needs))
            with blaming("distribution"):
                remedy = f"Learners for {law.name}: {suited}."
                check_suits(f"The learner {learner.name}", learner.needs, law, remedy)
    for target, law in itertools.product(targets, laws):
        lone_target = all(each.lacks(target.needs) for each in laws)
        if lone_target or all(law.lacks(each.needs) for each in targets):
            suited = ", ".join(each.name for each in TARGETS if not law.lacks(each.needs))
            with blaming("target"):
                remedy = f"Targets for {law.name}: {suited}."
                check_suits(f"The target {target.name}", target.needs, law, remedy)


def _check_dimensions(
    kind: str, parts: Sequence[Distribution | Target], dimensions: tuple[int, ...]
) -> None:
    """Raise InputError if a part, or a value of n, would be left without a point.

    A distribution or target that fixes n runs at that n only.
    """
    spare = [n for n in dimensions if all(each.dimension not in (None, n) for each in parts)]
    for each in parts:
        if each.dimension and (spare or each.dimension not in dimensions):
            note = each.contents.dimension_note if isinstance(each, FromFile) else ""
            remedy = f"Make it {each.dimension}, or change the {kind}. {note}".strip()
            raise InputError(
                f"The {kind} {each.name} has n = {each.dimension} here, so n cannot be "
                f"{(spare or dimensions)[0]}. {remedy}",
                "n",
            )
