"""The points on which a claim is tried, where the user has named no n or no target."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tuiexplore.core.measure.experiment import Experiment
from tuiexplore.core.problems import TARGETS, Distribution
from tuiexplore.core.specs.errors import InputError


def widened(**settings: Any) -> Experiment:
    """Each distribution's values of n, and every target that a learner is meant for."""
    plain = Experiment(**settings)
    laws = list(dict.fromkeys(point.problem.distribution for point in plain.points))
    quick = {**settings, "distribution": plain.distribution, "m": 1, "trials": 0}
    chosen: dict[str, Any] = {}
    probes = sorted({law.probes for law in laws})
    every = sorted({n for each in probes for n in each})
    for n in () if "n" in settings else (every, *probes, (2, 3, 4), (1, 2, 3)):
        with suppress(InputError):
            chosen = {"n": Experiment(**quick, n=n).n}
            break
    if "target" not in settings:
        others = _meant_for(quick | {"n": plain.n} | chosen, laws)
        chosen["target"] = [*plain.target, *others]
    return Experiment(**{**settings, **chosen})


def _meant_for(settings: dict[str, Any], laws: list[Distribution]) -> Iterator[str]:
    for target in (each for each in TARGETS if any(not law.lacks(each.needs) for law in laws)):
        suited: dict[str, Any] = {
            "distribution": [law.spec.text for law in laws if not law.lacks(target.needs)]
        }
        with suppress(InputError):
            points = Experiment(**settings | suited, target=target.name).points
            learners = {point.learner for point in points}
            unsuited = {p.learner for p in points if not p.learner.is_meant_for(p.problem)}
            if learners - unsuited:
                yield target.name
