"""Choose one thing from a list, which typing filters."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.events import Key
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.views.parts.words.wording import printable

_LEAST_ROWS, _MOST_NAME = 6, 26


class Choice(NamedTuple):
    """One item of a picker, listed under the heading `group`."""

    name: str
    summary: str
    details: str = ""
    group: str = ""


class Picked(NamedTuple):
    """A picker's answer: the index of the choice, and whether to add it for comparison."""

    place: int
    beside: bool
    """Whether it joins what is there, to compare, and does not replace it."""


class Picker(Dialog[Picked]):
    """A dialog that lists choices. `now` is highlighted, and `adds` lets + add one to compare."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("plus", "add", show=False)]
    DEFAULT_CSS = """
    Picker #details { margin-top: 1; }
    Picker OptionList { max-height: 100%; }
    Picker OptionList > .option-list--option-disabled { color: $text-accent; text-style: bold; }
    """

    def __init__(
        self, title: str, choices: Sequence[Choice], now: str = "", adds: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._choices, self._adds = title, choices, adds
        self._options, self._details = OptionList(), Static(id="details", markup=False)
        self._box = Vertical(self._options, self._details, classes="box")
        self._typed = ""
        adding = "+ compares, " if adds else ""
        self._box.border_subtitle = f"type to filter, Enter chooses, {adding}Esc closes"
        self._list(now)

    def compose(self) -> Iterator[Widget]:
        self.on_resize()
        yield self._box

    def on_resize(self) -> None:
        """Size the box for the longest description, so that it does not change with the choice."""
        width, height = self.app.size
        texts = (_described(choice).plain for choice in self._choices)
        room = max(min(width, 100) - 4, 10)
        needed = max(sum(len(textwrap.wrap(p, room)) or 1 for p in t.split("\n")) for t in texts)
        self._details.styles.height = below = max(min(needed, height - 3 - _LEAST_ROWS), 0)
        listed = len(self._choices) + len({choice.group for choice in self._choices} - {""})
        self._options.styles.height = max(min(listed, height - 3 - below), 1)

    def _list(self, now: str = "") -> None:
        choices = self._choices
        places = [place for place, choice in enumerate(choices) if _matches(choice, self._typed)]
        width = min(max(len(choice.name) for choice in choices), _MOST_NAME)
        options: list[Option] = []
        for group in dict.fromkeys(choices[place].group for place in places):
            options += [Option(Text(printable(group)), disabled=True)] if group else []
            for place in (place for place in places if choices[place].group == group):
                name = f"{'  ' if group else ''}{printable(choices[place].name):{width}}  "
                line = Text.assemble((name, "bold"), printable(choices[place].summary))
                options.append(Option(line, id=str(place)))
        self._options.set_options(options)
        self._box.border_title = Text(
            f"{self._heading}: {self._typed}▏" if self._typed else self._heading
        )
        if not places:
            self._details.update("Nothing has those words. Backspace takes them back.")
            return
        sought = self._typed.strip().casefold() or now.casefold()

        def rank(place: int) -> tuple[bool, ...]:
            name = choices[place].name.casefold()
            return name != sought, not name.startswith(sought), sought not in name

        self._options.highlighted = self._options.get_option_index(str(min(places, key=rank)))

    def on_key(self, event: Key) -> None:
        if event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.is_printable and event.character and event.key != "plus":
            self._typed = (self._typed + event.character)[:30]
        else:
            return
        event.stop()
        event.prevent_default()
        self._list()

    def on_option_list_option_highlighted(self) -> None:
        """Describe the highlighted choice. The event is ignored, as the list may have changed."""
        if (option := self._options.highlighted_option) and option.id:
            self._details.update(_described(self._choices[int(option.id)]))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(Picked(int(event.option_id or 0), beside=False))

    def action_add(self) -> None:
        if self._adds and (option := self._options.highlighted_option) and option.id:
            self.close(Picked(int(option.id), beside=True))


def _matches(choice: Choice, typed: str) -> bool:
    """Whether each typed word begins a word of the choice, so that erm does not find Hermite."""
    text = f"{choice.name} {choice.summary} {choice.group}".casefold()
    return all(
        re.search(rf"(?<![a-z]){re.escape(word)}", text) for word in typed.casefold().split()
    )


def _described(choice: Choice) -> Text:
    return Text.assemble(
        (printable(choice.summary), "bold"),
        " " if choice.summary.endswith((".", "?")) else ". ",
        printable(choice.details),
    )
