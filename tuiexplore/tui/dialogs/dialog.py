"""A box over the explorer, which Esc, q or a click outside closes."""

from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.events import Click
from textual.screen import ModalScreen

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """The base of the explorer's dialogs. Each returns a T, or None if it is cancelled."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", show=False)]
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog > .box {
        width: 100; max-width: 100%; height: auto; max-height: 100%;
        border: round $primary; padding: 0 1; background: $background; scrollbar-size-vertical: 1;
    }
    Dialog OptionList {
        height: auto; max-height: 60vh; border: none; padding: 0; background: $background;
        text-wrap: nowrap; text-overflow: ellipsis; scrollbar-size-vertical: 1;
        &:focus { border: none; }
        &:nocolor > .option-list--option-highlighted { text-style: bold reverse; }
    }
    """

    def close(self, result: T | None) -> None:
        """Dismiss the dialog unless it is closed already: keys typed ahead can ask twice."""
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close(None)

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.close(None)
