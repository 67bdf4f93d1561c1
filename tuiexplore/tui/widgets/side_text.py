"""What a wide screen says beside the chart."""

from rich.text import Text

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.tui.scene import Scene
from tuiexplore.tui.state import State
from tuiexplore.views.manual.reference import component_entry, row_entry
from tuiexplore.views.parts.words.labels import origin
from tuiexplore.views.parts.words.sentences import data_remarks
from tuiexplore.views.parts.words.wording import printable
from tuiexplore.views.table import Line
from tuiexplore.views.view import VIEWS

_STATED = ("Definition", "Statement", "Theorem", "Cap", "Source")


def side_text(state: State, scene: Scene, line: Line | None) -> Text:
    """Describe the view, the selected row, and the learner, distribution and target.

    The most useful text comes first, since a short screen loses the end.
    """
    view = VIEWS[state.display.view]
    parts = [(f"{view.title}.", view.about)]
    parts += [("", remark) for remark in (data_remarks(scene.grid.report) if scene.grid else ())]
    if line and (entry := row_entry(origin(line.id)[0])):
        stated = (
            text.rstrip(".") + "." for title, text in entry.sections if text and title in _STATED
        )
        parts.append((f"{line.key} {line.label}.".strip(), " ".join(stated)))
    parts += [("", remark) for remark in scene.shown.remarks]
    for part in () if state.saved else PARTS:
        entry = component_entry(part, type(state.point.part(part)))
        parts.append((f"{entry.name}.", entry.summary))
    paragraphs = (
        Text.assemble((printable(f"{title} " if title else ""), "bold"), printable(text))
        for title, text in parts
    )
    return Text("\n\n").join(paragraphs)
