"""A lecture's steps as a list, in which to jump, reorder, edit and delete."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widget import Widget
from textual.widgets import OptionList, Static

from tuiexplore.files.presets import Preset, Step
from tuiexplore.tui.dialogs.dialog import Dialog
from tuiexplore.tui.widgets.bar_contents import KEY
from tuiexplore.views.display_options import read_display
from tuiexplore.views.parts.words.captions import plain_caption
from tuiexplore.views.parts.words.wording import printable

_EDITS = {
    "e": ("e", "caption", "edit"),
    "a": ("a", "answer", "answer"),
    "r": ("r", "screen", "use the screen behind"),
    "s": ("s", "sentence", "sentence on, off"),
    "K,shift+up": ("K", "up", "move up"),
    "J,shift+down": ("J", "down", "move down"),
    "n": ("n", "words", "new text step"),
    "x,delete": ("x", "delete", "delete"),
    "left_square_bracket": ("[", "undo", "undo"),
    "t": ("t", "title", "title"),
    "h": ("h", "handouts", "handouts"),
}


class Edit(NamedTuple):
    """What the user asked for in the outline, and the index of the step that it applies to."""

    kind: str
    place: int


class Outline(Dialog[Edit]):
    """The dialog that lists a lecture's steps, and returns the `Edit` that is asked for."""

    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "close", show=False),
        *(Binding(keys, f"edit('{kind}')", show=False) for keys, (_, kind, _) in _EDITS.items()),
    ]
    DEFAULT_CSS = """
    Outline OptionList { max-height: 50vh; }
    Outline #whole { height: 5; margin-top: 1; }
    """

    def __init__(self, preset: Preset, place: int) -> None:
        super().__init__()
        self._preset, self._whole = preset, Static(id="whole", markup=False)
        self._options = OptionList(*(_line(*each) for each in enumerate(preset.steps, 1)))
        self._options.highlighted = min(place, len(preset.steps) - 1) if preset.steps else None

    def compose(self) -> Iterator[Widget]:
        if not self._preset.steps:
            self._whole.update("It has no steps yet. In the explorer, w adds the screen as one.")
        keys = (
            Text.assemble((cap, KEY), f" {hint}".replace(" ", "\xa0"))
            for cap, _, hint in _EDITS.values()
        )
        file = Text(printable(str(self._preset.path)), "dim", no_wrap=True, overflow="ellipsis")
        box = Vertical(
            self._options, self._whole, Static(Text("  ").join(keys)), Static(file), classes="box"
        )
        box.border_title = Text(printable(self._preset.title))
        box.border_subtitle = "Enter presents it, Esc closes; edits are saved at once"
        yield box

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        step = self._preset.steps[event.option_index]
        parts = step.caption, step.text, step.answer and f"Answer. {step.answer}"
        hidden = "" if step.sentence else " (The view's own sentence is off.)"
        self._whole.update(plain_caption(" ".join(filter(None, parts)).strip()) + hidden)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(Edit("jump", event.option_index))

    def action_edit(self, kind: str) -> None:
        if self._preset.steps or kind in ("words", "undo", "title"):
            self.close(Edit(kind, self._options.highlighted or 0))


def _line(number: int, step: Step) -> Text:
    kind = (
        "text"
        if step.text is not None
        else "table"
        if step.table
        else read_display(step.display).view
    )
    said = " ".join(plain_caption(step.caption or step.text or "").split())
    return Text.assemble(
        (f"{number:3} ", "bold"), (f"{kind:10}{'? ' if step.answer else ''}", "dim"), said
    )
