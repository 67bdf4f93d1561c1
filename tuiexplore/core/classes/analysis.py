"""The rows that describe a class: its size, dimensions, growth and covers."""

import math
from collections.abc import Iterator, Sequence

from tuiexplore.core import limits
from tuiexplore.core.classes import covers
from tuiexplore.core.classes.base import FiniteClass
from tuiexplore.core.classes.shattering import growth, sauer, shattering
from tuiexplore.core.errors import InputError
from tuiexplore.core.numbers import written
from tuiexplore.core.problems import Domain
from tuiexplore.core.rows import Number, Row, Where, exact, infinite

RADII = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def check_size(members: FiniteClass, domain: Domain) -> None:
    """For work that compares every pair of members."""
    members.check(domain)
    size, points = members.size(domain), domain.size or math.inf
    if max(size, points) > limits.COMPARED_CLASS or size * points > limits.COMPARED_CELLS:
        raise InputError(
            f"The class {members.name} is too large here: {size:,} members on "
            f"{f'{points:,}' if domain.size else 'over 2^20'} points. The limit is "
            f"{limits.COMPARED_CLASS:,} of either, and {limits.COMPARED_CELLS:,} in their product. "
            "Lower n, or use fewer points."
        )


def class_rows(members: FiniteClass, domain: Domain, radii: Sequence[float]) -> list[Row]:
    check_size(members, domain)
    where = Where(n=domain.n)
    return [Row(where, id, number, at) for id, at, number in _numbers(members, domain, radii)]


def _numbers(
    members: FiniteClass, domain: Domain, radii: Sequence[float]
) -> Iterator[tuple[str, str | None, Number]]:
    matrix, chances = members.matrix(domain), domain.chances
    found, dual = shattering(matrix, members.exact_vc(domain)), shattering(matrix.T)
    names = members.point_names(domain)
    shattered = f"shattered: {{{', '.join(names[point] for point in found.points)}}}"
    d = found.most
    yield "size", None, exact(len(matrix))
    known = members.exact_vc(domain) is not None
    yield "vc", None, exact(d, shattered) if known else _searched(len(found.points), d, shattered)
    yield "dual_vc", None, _searched(len(dual.points), min(dual.most, 2 ** (d + 1) - 1))
    for m, least, most in growth(matrix, found):
        yield "growth", str(m), _searched(least, most)
        yield "growth.sauer", str(m), exact(sauer(d, m))
    for radius in radii:
        near = covers.neighbours(matrix, chances, radius)
        yield "cover", written(radius), _greedy(*covers.cover_number(near))
        logarithm = 1 + math.log(d + 1) + d * (math.log(2 * math.e) - math.log(radius))
        bound = exact(math.exp(logarithm)) if logarithm < 700 else infinite("above 1e300")
        yield "cover.haussler", written(radius), bound
    enough = math.floor(math.log(2 * len(matrix)) / (2 * covers.APPROXIMATION_ERROR**2)) + 1
    note = f"for this distribution; by Hoeffding's inequality {enough} points do for any"
    yield "approximation", None, _greedy(*covers.approximation(matrix, chances), note)


def _searched(least: int, most: int, note: str | None = None) -> Number:
    return _one_sided(least, least, most, "the best that a search found, so a lower limit", note)


def _greedy(least: int, most: int, note: str | None = None) -> Number:
    return _one_sided(most, least, most, "a greedy answer, so an upper limit", note)


def _one_sided(value: int, least: int, most: int, why: str, note: str | None) -> Number:
    """Its interval is certain, and it has no trials."""
    if least == most:
        return exact(value, note)
    note = "; ".join(filter(None, [f"one-sided: {why}", note]))
    return Number("estimate", float(value), float(least), float(most), note=note)
