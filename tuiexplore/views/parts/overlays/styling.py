"""The user's own names for curves, and choice of y axis."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.results.coordinates import PARTS, Where
from tuiexplore.core.results.derived import DERIVED
from tuiexplore.core.results.quantities import QUANTITIES
from tuiexplore.core.results.rows import CLAIM_LEFT, CLAIM_RIGHT
from tuiexplore.core.specs.errors import InputError, no_such, quoted
from tuiexplore.core.specs.spec import Spec, canonical, split
from tuiexplore.views.display import Display
from tuiexplore.views.page import Page, Series
from tuiexplore.views.parts.words.captions import WithMaths, split_maths
from tuiexplore.views.parts.words.labels import TRAIN_PLUS

_LABEL = re.compile(r"([^=:]+(?::\s*[\w-]+\s*=[^=:]*)*)=(.*\S.*)")
_CLAIMS = ("claim", "claim2", "claim3", "claim4")


def read_labels(typed: object) -> tuple[str, ...]:
    """Read one label or a list of them, and raise InputError unless each is ID=TEXT."""
    texts = [str(each).strip() for each in (typed if isinstance(typed, list) else [typed])]
    for text in texts:
        if not _LABEL.fullmatch(text) or len(text) > 200:
            raise InputError(
                f"A label is ID=TEXT in up to 200 characters, as in gap.vc=VC, not {quoted(text)}."
            )
    return tuple(texts)


def check_labels(labels: Iterable[str], points: Sequence[Where], values: Collection[str]) -> None:
    """Raise InputError for a label that names no row, claim, learner, distribution or target."""
    ids = [*QUANTITIES, *BOUNDS, *DERIVED, *_CLAIMS, CLAIM_LEFT, CLAIM_RIGHT]
    ids += ["epsilon", "train+"]
    specs = {getattr(where, part) for where in points for part in PARTS} - {None}
    for key, _ in map(_split_label, labels):
        is_known = canonical(key) in ids or any(_matches_spec(key, spec) for spec in specs)
        if not (is_known or canonical(key) in values):
            wrong = no_such("curve to label called", key, [*ids, *values, *map(str, specs)])
            raise InputError(
                f"{wrong} Name a row's id, a learner, distribution or target, or claim."
            )


def styled(page: Page, display: Display) -> Page:
    """Apply the display's curve labels and y scale to a page."""
    if not (chart := page.chart) or not (display.label or display.scale):
        return page
    labels = [*map(_split_label, display.label)]
    measured = {each.id for each in chart.series if each.method == "estimate"}
    series = tuple(_renamed(each, labels, each.id in measured) for each in chart.series)
    # The explorer's legend is in its table.
    names = {
        (a.key, a.colour): b.label for a, b in zip(chart.series, series, strict=True) if a != b
    }
    tables = []
    for table in page.tables:
        lines = (
            replace(line, label=names[line.key, line.colour])
            if line.colour is not None and (line.key, line.colour) in names
            else line
            for line in table.lines
        )
        tables.append(replace(table, lines=tuple(lines)))
    linear = display.scale == "linear" if display.scale and not chart.has_bars else chart.linear
    return replace(page, chart=replace(chart, series=series, linear=linear), tables=tuple(tables))


def _split_label(label: str) -> tuple[str, str]:
    found = _LABEL.fullmatch(label)
    assert found
    return found[1].strip(), found[2].strip()


def _matches_spec(typed: str, spec: Spec) -> bool:
    name, keys = split(typed)
    return name == spec.name and keys.items() <= spec.keys.items()


def _renamed(series: Series, labels: list[tuple[str, str]], is_measured: bool) -> Series:
    ids = {TRAIN_PLUS if series.id.startswith(TRAIN_PLUS) else series.id, series.alias}
    name = next((text for key, text in reversed(labels) if canonical(key) in ids), None)
    curves = [
        text for key, text in labels if any(_matches_spec(key, spec) for spec in series.specs)
    ]
    if name is None and not curves:
        return series
    if name and is_measured and series.method == "exact":
        name += ", exact"
    # Only what was typed as a label may hold mathematics. The name of a file, say, stays text.
    first = split_maths(", ".join(curves)) if curves else ((series.curve, False),)
    last = split_maths(name) if name else ((series.name or series.label, False),)
    parts = (*first, (": ", False), *last) if curves or series.curve else last
    return replace(series, label=WithMaths.of(parts), formula=None)
