"""The help, and the explanation of a row."""

import itertools

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tuiexplore.render.terminal.entries import rendered
from tuiexplore.tui.actions import GROUPS
from tuiexplore.tui.widgets.bar_contents import KEY
from tuiexplore.views.manual.reference import row_entry
from tuiexplore.views.page import Page
from tuiexplore.views.parts.words.labels import origin
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Line, text_of

_READING = (
    ("●", "Measured, with its 95% interval. A line ending in = is exact; a letter marks a bound."),
    ("▽", "Cannot be told from zero: the mark is an upper limit. A zero is on the row labelled 0."),
    ("±", "An estimate's 95% interval; ≈ marks a ratio of estimates. All else is exact."),
    ("░", "A band: single runs, or a value that is only known to lie in it."),
    ("times too big", "How many times larger a bound is than what it bounds."),
    ("lost here", "The factor lost by this step of the proof alone."),
    ("power of m", "How fast it falls: -1 is as 1/m. It is fitted on the upper half of the sweep."),
)


_OPENING = (
    "A learner is trained on m examples, in many runs. The chart shows how it really does, under "
    "what a theorem promises. ε is the error that you would accept, and δ the share of runs that "
    "may miss it. To begin, press 9 for the step of the proof that loses most, p for a guided "
    "lecture, or l, u and t for another learner, distribution or target."
)


def help_page(width: int) -> RenderableType:
    """Build the help: an introduction, every key, and how to read the chart and the table."""
    keys, across = Table.grid(padding=(0, 1)), 3 if width >= 120 else 2
    for title, actions in GROUPS.items():
        for start in range(0, len(actions), across):
            cells = (
                (Text(a.cap, KEY), Text(a.title, no_wrap=True))
                for a in actions[start : start + across]
            )
            keys.add_row(Text("" if start else title, "bold"), *itertools.chain(*cells))
    reading = Table.grid(padding=(0, 1))
    for mark, meaning in _READING:
        reading.add_row(Text(mark, KEY), Text(meaning))
    mouse = Text("Tab reaches every field. Tabs, points, rows and keys can be clicked.")
    return Group(Text(_OPENING), Text(), keys, Text(), reading, Text(), mouse)


def explanation(line: Line, page: Page, place: str) -> RenderableType:
    """Explain a table's line: its numbers at this point, and its entry in the manual."""
    id, how = origin(line.id)
    entry = row_entry(id)
    details = [
        Text(printable(detail))
        for detail in line.details or (line.label, *map(text_of, line.cells.values()))
    ]
    if entry is None:
        return Group(*(part for detail in details for part in (detail, Text())))
    if how:
        details.append(Text(how))
    remarks = [
        Text(printable(remark), "dim") for remark in (page.sentence, *page.remarks) if remark
    ]
    heading = Text(printable(f"{line.label}, {place}"), "bold")
    return Group(heading, *details, *remarks, Text(), rendered(entry))
