"""What a verdict covers: a grid that is always tried, and the axes that a search may vary."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tuiexplore.core.analyses.claims.judging.axes import RUNGS, SearchAxis
from tuiexplore.core.analyses.claims.reading import names
from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.formula import parameter
from tuiexplore.core.analyses.claims.searching.worst_targets import FAMILIES, Family
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.classes.member_target import Member
from tuiexplore.core.learners.class_learner import ClassLearner
from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.measure.point import Point
from tuiexplore.core.problems import TARGETS, Distribution, Target
from tuiexplore.core.problems.traits import Trait
from tuiexplore.core.results.coordinates import PARTS, Coordinate
from tuiexplore.core.results.indices import CERTIFICATE_ROWS
from tuiexplore.core.results.quantities import EACH_TRIAL, root
from tuiexplore.core.specs.components import Component
from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.core.specs.spec import canonical, split

LABEL_NOISE, OTHER_TARGETS = "label noise", "other targets"
_ROWS_THAT_READ = {
    "delta": {"risk_quantile", "gap_quantile", *CERTIFICATE_ROWS},
    "epsilon": {"failure", "excess_failure", "concentration_degree"},
}
_PLACES = (1.0, 0.75, 0.5, 0.25, 0.0)
_FACTS_OF_ROWS = {"coefficient_count": "counts", "vc": "vc", "size": "log_class_size"}
_FACTS_OF_ROWS |= {"least_risk": "least_risk"}


@dataclass(frozen=True)
class Scope:
    """The points that a check covers: a grid, and the axes and targets that a search varies."""

    claim: Claim
    grid: Experiment
    given: dict[str, Any]
    agnostic: bool = False
    worst: str | None = None

    @classmethod
    def of(
        cls, claim: Claim, experiment: Experiment, agnostic: bool = False, worst: object = None
    ) -> "Scope":
        """Build the scope of a check, widening the experiment's grid where it used defaults.

        Raises InputError if the claim has no inequality or has an unknown name, or if `worst` does
        not suit the experiment.
        """
        if not claim.relations:
            raise InputError(
                f'"{claim.text}" claims nothing. Write it as in "gap <= {claim.text}".'
            )
        name = None if worst is None else _family_name(worst, experiment)
        grid = _widened(experiment, FAMILIES.get(name or ""))
        claim.check(grid.places, grid.own_values)
        return cls(claim, grid, experiment.given, agnostic, name)

    @property
    def family(self) -> Family | None:
        """The family of targets that `--worst` searches, or None."""
        return FAMILIES.get(self.worst or "")

    @cached_property
    def typed(self) -> dict[str, Any]:
        """The user's settings, as text and numbers. A parameter left out of a SPEC stays out."""
        resolved = self.grid.resolved()
        typed = {name: resolved[name] for name in self.given if name in resolved.keys() - {"seed"}}
        for part in self.given.keys() & {*PARTS}:
            specs = self.given[part]
            typed[part] = [*map(_as_typed, [specs] if isinstance(specs, str) else specs)]
        return typed

    @property
    def is_pinned(self) -> bool:
        """Whether the search may vary neither n nor m. If so, every grid point must be decided."""
        return not any(axis.free and axis.name in ("n", "m") for axis in self.axes)

    @property
    def is_searched(self) -> bool:
        """Whether there is anything to search beyond the grid: a free axis, or more targets."""
        on_grid = {point.problem.target for point in self.grid.points}
        more_targets = self.family or {*self.targets} - on_grid
        return bool(more_targets or any(axis.free for axis in self.axes))

    @cached_property
    def reads(self) -> set[str]:
        """The ids of the rows that the claim reads, and of those that they come from."""
        return self.claim.reads

    @cached_property
    def own_names(self) -> list[str]:
        """The parameters and learners' values that the claim reads, itself or through a bound."""
        return [id for id in self.reads if names.is_own(id) and id != EACH_TRIAL]

    @cached_property
    def axes(self) -> list[SearchAxis]:
        """The settings and parameters that are free or have several values, n and m first."""
        settings = [self._setting(name) for name in RUNGS]
        return [axis for axis in (*settings, *self._parameters()) if axis.free or axis.values[1:]]

    @cached_property
    def targets(self) -> list[Target]:
        """The targets to try: those of the grid, and more unless the user chose them."""
        found = [point.problem.target for point in self.grid.points]
        if "target" in self.given or self.family:
            return list(dict.fromkeys(found))
        kinds = {(p.learner, p.problem.target): p for p in self.grid.points}
        found += [target for point in kinds.values() for target in _other_members(point)]
        if self.agnostic:
            found += [TARGETS.one(each.name) for each in TARGETS if not each.example]
        return list(dict.fromkeys(found))

    def covers(self, point: Point) -> bool:
        """Return whether a point's target is in scope for its learner.

        It is if the learner is meant for it, if it is a default target, or if the user gave a
        target, `--agnostic` or `--worst`.
        """
        if self.agnostic or self.family or "target" in self.given:
            return True
        return point.problem.target.name in self._unsuited or point.learner.is_meant_for(
            point.problem
        )

    @property
    def left_out(self) -> list[str]:
        """What `--agnostic` would add to the scope, in words: label noise or other targets."""
        if self.agnostic:
            return []
        wider, found = replace(self, agnostic=True), []
        flips = any(point.problem.has(Trait.ZERO_ONE_LOSS) for point in self.grid.points)
        if flips and wider.varies("noise") and not self.varies("noise"):
            found.append(LABEL_NOISE)
        laws = {point.problem.distribution for point in self.grid.points}
        others = [t for t in wider.targets if any(not law.lacks(t.needs) for law in laws)]
        if {*others} - {*self.targets} or any(
            a.coordinate.part for a in {*wider.axes} - {*self.axes}
        ):
            found.append(OTHER_TARGETS)
        return found

    def varies(self, name: str) -> bool:
        """Return whether the search is free to vary this setting."""
        return any(axis.free and axis.coordinate == Coordinate(name) for axis in self.axes)

    @cached_property
    def _unsuited(self) -> set[str]:
        """The names of default targets that a learner is not meant for, but is still tried on."""
        quick: dict[str, Any] = {"m": 1, "trials": 0}
        usual = Experiment(**self.given | quick).points
        return {p.problem.target.name for p in usual if not p.learner.is_meant_for(p.problem)}

    def _setting(self, name: str) -> SearchAxis:
        values: tuple[float, ...] = getattr(self.grid, name)
        if name in self.given or not self._depends_on(name):
            return SearchAxis(Coordinate(name), values, free=False)
        return SearchAxis(Coordinate(name), (*sorted({*RUNGS[name], *values}),))

    def _depends_on(self, name: str) -> bool:
        """Return whether a search should vary this setting, if the user did not give it."""
        if name == "n":
            problems = (point.problem for point in self.grid.points)
            return not all(p.distribution.dimension or p.target.dimension for p in problems)
        if name == "m" or name in self.claim.names:
            return True
        if name == "noise":
            return self.agnostic
        if name == "epsilon" and any(
            p.learner.reading(p.epsilon / 2) != p.learner for p in self.grid.points
        ):
            return True
        read = any(name in BOUNDS[id].settings for id in self.reads if id in BOUNDS)
        return read or any(root(id) in _ROWS_THAT_READ[name] for id in self.reads)

    def _parameters(self) -> Iterator[SearchAxis]:
        """Yield an axis for each parameter that was not typed, and that matters to the claim."""
        first: dict[Coordinate, Point] = {}
        for point in self.grid.points:
            for part in PARTS:
                for key in point.part(part).spec.numbers.keys() - self._typed_keys(part):
                    first.setdefault(Coordinate(key, part), point)
        for coordinate, point in sorted(first.items()):
            named = any(parameter(name, point.where) == coordinate for name in self._named)
            targets = self.agnostic and coordinate.part == "target" and "target" not in self.given
            axis = SearchAxis.of_parameter(coordinate, point)
            if (
                named
                or targets
                or (coordinate.part == "learner" and self._moves_facts(axis, point))
            ):
                yield axis

    @cached_property
    def _named(self) -> set[str]:
        """The names in the claim, and in any user's bound that it reads."""
        others = (name for id in self.reads if id in BOUNDS for name in BOUNDS[id].others)
        return {*self.claim.names, *map(str.lower, others)}

    def _typed_keys(self, part: str) -> set[str]:
        return {key for spec in self.typed.get(part, ()) for key in split(spec)[1]}

    def _moves_facts(self, axis: SearchAxis, point: Point) -> bool:
        """Return whether a step along this axis changes a fact that the claim reads."""
        facts = [fact for id in self.reads if id in BOUNDS for fact in BOUNDS[id].facts]
        facts += [_FACTS_OF_ROWS[names.STATED[n]] for n in self.claim.names if n in names.STATED]
        if not facts or not (other := axis.stepped(point, 0.3)):
            return False
        with suppress(InputError):
            other.check()
            values = [(getattr(point.facts, fact), getattr(other.facts, fact)) for fact in facts]
            return any(isinstance(here, int | float) and here != there for here, there in values)
        return False


def _other_members(point: Point) -> Iterator[Target]:
    """Yield more targets in the learner's class, since the default may suit it best.

    They are spread through a listed class. For any other learner that fits its sample, they are the
    point's target with each parameter at a low and at a high value.
    """
    learner, target = point.learner, point.problem.target
    if isinstance(learner, ClassLearner):
        yield from (Member(**{"class": learner.members}, place=place) for place in _PLACES)
    elif learner.facts(replace(point.problem, noise=0.0), 1).consistent is True:
        for key in target.spec.numbers:
            swept = type(target).expand({**target.spec.keys, key: target.sweep(key)})
            yield from (swept[0], swept[-1])


def _as_typed(given: str | Component) -> str:
    """Return a component's SPEC as typed. A decorated function gives only its name."""
    if isinstance(given, str):
        return given
    return given.name if given.file else given.spec.text


def _family_name(typed: object, experiment: Experiment) -> str:
    if (name := canonical(str(typed))) not in FAMILIES:
        raise unknown("family of targets", str(typed), FAMILIES)
    if "target" in experiment.given:
        raise InputError("--worst searches for the target, so none can be given. Keep one of them.")
    for point in experiment.points:
        if not point.problem.has(Trait.SIGNS):
            law = point.problem.distribution.name
            raise InputError(f"--worst searches functions on the cube, and this is on {law}.")
    if "n" in experiment.given and max(experiment.n) > (most := FAMILIES[name].most_dimension):
        raise InputError(f"--worst {name} goes up to n = {most}, not {max(experiment.n):,}.", "n")
    return name


def _widened(plain: Experiment, family: Family | None) -> Experiment:
    """Fill in the grid's default n and targets.

    It gets each distribution's values of n, and every target that a learner is meant for.
    """
    settings = plain.given
    laws = list(dict.fromkeys(point.problem.distribution for point in plain.points))
    quick = {**settings, "distribution": laws, "m": 1, "trials": 0}
    chosen: dict[str, Any] = {}
    probes = sorted({law.probes for law in laws})
    every = sorted({n for each in probes for n in each})
    for n in () if "n" in settings else (every, *probes, (2, 3, 4), (1, 2, 3)):
        with suppress(InputError):
            chosen = {"n": Experiment(**quick, n=n).n}
            break
    if "target" not in settings:
        others = _meant_for(quick | {"n": plain.n} | chosen, laws)
        chosen["target"] = family.named if family else [*plain.target, *others]
    return Experiment(**{**settings, **chosen})


def _meant_for(settings: dict[str, Any], laws: list[Distribution]) -> Iterator[str]:
    """Yield the name of each target that at least one of the learners is meant for."""
    for target in (each for each in TARGETS if any(not law.lacks(each.needs) for law in laws)):
        suited: dict[str, Any] = {
            "distribution": [law for law in laws if not law.lacks(target.needs)]
        }
        with suppress(InputError):
            points = Experiment(**settings | suited, target=target.name).points
            learners = {point.learner for point in points}
            unsuited = {p.learner for p in points if not p.learner.is_meant_for(p.problem)}
            if learners - unsuited:
                yield target.name
