"""The glossary as a list, with the terms that are on the screen first."""

import re
from collections.abc import Iterator

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.render.terminal.entries import rendered
from tuiexplore.tui.changes import Change
from tuiexplore.tui.dialogs.choosing import Question
from tuiexplore.tui.dialogs.picker import Choice, Picked, Picker
from tuiexplore.tui.dialogs.reader import Reader
from tuiexplore.tui.scene import Scene
from tuiexplore.tui.state import State
from tuiexplore.views.manual.reference import Entry, entries
from tuiexplore.views.parts.words.wording import capital
from tuiexplore.views.view import VIEWS

_SHORT = ("Means", "Definition", "Statement", "Theorem", "Cap", "Details")


def terms(state: State, scene: Scene, caption: str) -> Question:
    """Ask which term to explain, listing first the terms that are on the screen."""
    text = " ".join([caption, *_words_on(state, scene)])
    here = {line.id for table in scene.shown.tables for line in table.lines}
    here |= {spec.name for part in PARTS for spec in state.specs(part)}
    settings = [
        Entry("setting", each.label, each.help, (("Means", f"It is {each.allowed}."),))
        for each in SETTINGS.values()
        if each.allowed
    ]
    everything = [*entries(), *settings]
    everything.sort(key=lambda entry: ("term", "setting", entry.kind).index(entry.kind))

    def place(entry: Entry) -> int | None:
        """The position of an entry's first use on the screen, or None if it is not used."""
        if entry.kind in ("term", "setting"):
            return _first_use(entry.name, text)
        named = _first_use(entry.summary, text) if entry.kind == "quantity" else None
        return len(text) if entry.name in here or named is not None else None

    places = {index: at for index, each in enumerate(everything) if (at := place(each)) is not None}
    shown = [everything[index] for index in sorted(places, key=places.__getitem__)]
    listed = shown + [entry for entry in everything if entry not in shown]
    choices = [
        Choice(
            entry.name,
            capital(entry.summary),
            " ".join(said for title, said in entry.sections if title in _SHORT),
            "On this screen" if entry in shown else "Elsewhere",
        )
        for entry in listed
    ]

    def read(picked: Picked) -> Question:
        return Question(
            Reader("Explanation", rendered(listed[picked.place])), lambda _: Change(state)
        )

    return Question(Picker("Terms", choices), read)


def _first_use(name: str, text: str) -> int | None:
    flags = re.IGNORECASE if len(name) > 3 else re.NOFLAG
    found = re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text, flags)
    return found.start() if found else None


def _words_on(state: State, scene: Scene) -> Iterator[str]:
    page = scene.shown
    for chart in filter(None, (page.chart, *page.insets)):
        yield from (chart.title, chart.y_label, "vacuous" if chart.vacuous else "")
    yield from (page.sentence, scene.card)
    for table in page.tables:
        yield from (column.title for column in table.columns)
        yield from (cell for line in table.lines for cell in table.texts(line))
    yield "learner target distribution n m ε δ noise trials"
    yield from (spec.name for part in PARTS for spec in state.specs(part))
    yield from (view.title for view in VIEWS.values())
