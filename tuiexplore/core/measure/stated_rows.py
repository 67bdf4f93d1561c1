"""Rows that need no task: properties of the learner, the loss, the data table and the target."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tuiexplore.core.bounds.facts import Spectrum
from tuiexplore.core.bounds.theorems.from_counts import count_entropy, count_massey
from tuiexplore.core.measure.point import Point
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import NotApplicable, exact, infinite
from tuiexplore.core.results.reasons import Reason
from tuiexplore.core.results.rows import Row

LISTED_COEFFICIENTS = 512


def stated_rows(point: Point) -> Iterator[Row]:
    """Yield the properties that a saved result needs, to be read without the learner or table."""
    facts = point.facts
    for id, fact in (("coefficient_count", facts.counts), ("vc", facts.vc)):
        if not isinstance(fact, NotApplicable):
            yield Row(point.where, id, exact(fact, "as the bounds take it"))
    if point.least_risk is not None:
        yield Row(point.where, "least_risk", exact(point.least_risk))
    if not (loss := point.loss).labels:
        width = (
            exact(loss.range[1] - loss.range[0])
            if loss.range
            else infinite("other", "the loss is unbounded")
        )
        yield Row(point.where, "loss_width", width)
        yield Row(point.where, "largest_loss", exact(loss.range[1]) if loss.range else width)
    if isinstance(law := point.problem.distribution, Data):
        # A result has the note on how a table was read in one row.
        note, share = law.contents.note, law.label_share
        if share is not None:
            yield Row(point.where, "positive_share", exact(share, note))
        yield Row(
            point.where,
            "table_rows",
            exact(law.row_counts().sum(), note if share is None else None),
        )


@lru_cache(maxsize=64)
def coefficient_rows(spectrum: Spectrum, where: Where, m: int) -> list[Row]:
    """Return rows for the largest Fourier coefficients that the learner reads.

    Each has its value, the entropy of its count over m examples, and Massey's cap on that entropy.
    """
    basis = spectrum.basis
    assert basis is not None
    heaviest = np.argsort(-np.abs(spectrum.coefficients), kind="stable")[:LISTED_COEFFICIENTS]
    listed, size = np.sort(heaviest), basis.size
    note = f"the {len(listed)} largest of {size:,} are listed" if len(listed) < size else None
    reason: Reason | None = "listed_in_part" if note else None
    columns = {
        "coefficient": spectrum.coefficients[listed],
        "coefficient_entropy": count_entropy(m, spectrum.means[listed]),
        "coefficient_entropy.massey": count_massey(m, spectrum.means[listed]),
    }

    def rows() -> Iterator[Row]:
        for place, index in enumerate(listed):
            at = basis.subset(index)
            yield from (
                Row(where, id, exact(v[place], note, reason), at) for id, v in columns.items()
            )

    return list(rows())
