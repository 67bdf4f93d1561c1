"""The rows that describe a class: its size, dimensions, growth and covers."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tuiexplore.core.classes import CLASSES, FiniteClass, covers
from tuiexplore.core.classes.shattering import growth, sauer, shattering
from tuiexplore.core.fourier.cube_points import cube_points
from tuiexplore.core.measure.point import Point
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.problems import DISTRIBUTIONS, Domain
from tuiexplore.core.problems.distribution import check_suits
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.indices import Index
from tuiexplore.core.results.numbers import Number, estimate, exact, infinite
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.input_files import FromFile
from tuiexplore.core.specs.settings import SETTINGS

RADII = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
_AT_MOST = "at the most that the VC dimension can be"


def class_report(spec: str, typed: Mapping[str, Any]) -> Report:
    """Return the report that describes the class named by `spec`.

    `typed` may give the distribution, n and ε. By default n is the distribution's own, or else 4.
    """
    members = CLASSES.one(spec)
    named = typed.get("distribution", [members.default_distribution])
    law = DISTRIBUTIONS.one(named[0])
    n, *others = SETTINGS["n"].read(typed.get("n", law.dimension or 4))
    radii = SETTINGS["epsilon"].read(typed.get("epsilon", RADII))
    check_suits(f"The class {members.name}", members.needs, law)
    if others or len(set(named)) > 1:
        raise InputError("A class is described on one distribution, at one n. Keep one of each.")
    if law.dimension not in (None, n):
        raise InputError(f"Give one n for {law.name}, which is {law.dimension}.")
    about: dict[str, Any] = {"class": members.spec.text, "distribution": law.spec.text}
    about |= {"n": [n], "epsilon": list(radii)}
    if isinstance(members, FromFile):
        about["read"] = members.contents.note
    return Report(about, class_rows(members, Domain(law, n), radii), command="class")


def comparable_class(point: Point) -> FiniteClass:
    """Return the learner's finite class. Raise InputError if it has none, or it is too large."""
    if not (members := point.learner.listed_class(point.problem)):
        raise InputError(
            f"This view needs a finite class on listed points, and {point.learner.name} has none "
            "here. Use a learner such as erm:class=ltfs, or erm:class=thresholds on the grid."
        )
    members.check_comparable(point.problem.domain)
    return members


def learners_class(point: Point) -> tuple[str, list[Row]]:
    """Return the name of the learner's class, and the rows that describe it."""
    members = comparable_class(point)
    return members.name, class_rows(members, point.problem.domain, sorted({*RADII, point.epsilon}))


def class_rows(members: FiniteClass, domain: Domain, radii: Sequence[float]) -> list[Row]:
    """Return rows for a class's size, VC dimensions, growth, and covers at these radii."""
    members.check_comparable(domain)
    where = Where(n=domain.n, distribution=domain.distribution.spec)
    return [Row(where, id, number, at) for id, at, number in _numbers(members, domain, radii)]


def _numbers(
    members: FiniteClass, domain: Domain, radii: Sequence[float]
) -> Iterator[tuple[str, Index, Number]]:
    matrix, chances = members.matrix(domain), domain.chances
    found, dual = shattering(matrix, members.exact_vc(domain)), shattering(matrix.T)
    names = members.point_names(domain)
    shattered = f"shattered: {{{', '.join(names[point] for point in found.points)}}}"
    d = found.most
    yield "size", None, exact(len(matrix))
    known = members.exact_vc(domain) is not None
    yield "vc", None, exact(d, shattered) if known else _searched(len(found.points), d, shattered)
    yield "dual_vc", None, _searched(len(dual.points), min(dual.most, 2 ** (d + 1) - 1))
    yield (
        "dual_vc.exponential",
        None,
        exact(2 ** (d + 1), None if known or d == len(found.points) else _AT_MOST),
    )
    if members.name == "ltfs":
        yield "chow_unique", None, exact(_count_chow_unique(domain.points))
    for m, least, most in growth(matrix, found):
        yield "growth", m, _searched(least, most)
        yield "growth.sauer", m, exact(sauer(d, m))
    for radius in radii:
        near = covers.neighbours(matrix, chances, radius)
        yield "cover", radius, _greedy(*covers.cover_number(near))
        logarithm = 1 + math.log(d + 1) + d * (math.log(2 * math.e) - math.log(radius))
        bound = (
            exact(math.exp(logarithm)) if logarithm < 700 else infinite("overflow", "above 1e300")
        )
        yield "cover.haussler", radius, bound
    enough = math.floor(math.log(2 * len(matrix)) / (2 * covers.APPROXIMATION_ERROR**2)) + 1
    note = f"for this distribution; by Hoeffding's inequality {enough} points do for any"
    yield "approximation", None, _greedy(*covers.approximation(matrix, chances), note)


def _count_chow_unique(points: Array) -> int:
    """Count the Boolean functions on a small cube whose Chow parameters no other one shares."""
    functions = cube_points(len(points), slice(None)).astype(int)
    parameters = functions @ np.column_stack([np.ones(len(points)), points]).astype(int)
    return int(np.count_nonzero(np.unique(parameters, axis=0, return_counts=True)[1] == 1))


def _searched(least: int, most: int, note: str | None = None) -> Number:
    return _one_sided(least, least, most, "the best that a search found, so a lower limit", note)


def _greedy(least: int, most: int, note: str | None = None) -> Number:
    return _one_sided(most, least, most, "a greedy answer, so an upper limit", note)


def _one_sided(value: int, least: int, most: int, why: str, note: str | None) -> Number:
    """Return a value with certain limits and no trials. It is exact if the limits agree."""
    if least == most:
        return exact(value, note)
    note = "; ".join(filter(None, [f"one-sided: {why}", note]))
    return estimate(value, least, most, None).noted(note, "one_sided")
