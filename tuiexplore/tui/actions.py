"""Everything a key does. The bindings, the palette, the help and the key line all read this."""

from typing import NamedTuple

from textual.binding import Binding

from tuiexplore.views.view import VIEWS


class Action(NamedTuple):
    key: str
    action: str
    title: str
    hint: str = ""
    """Its word on the key line, if it has a place there."""

    @property
    def cap(self) -> str:
        """The key as it is printed on a keyboard."""
        return _CAPS.get(self.key, self.key)


_CAPS = {
    "left": "Left",
    "right": "Right",
    "up": "Up",
    "down": "Down",
    "enter": "Enter",
    "space": "Space",
    "backspace": "Bksp",
    "plus": "+",
    "colon": ":",
    "question_mark": "?",
}

ACTIONS = (
    *(Action(v.key, f"view('{name}')", f"{v.title} view") for name, v in VIEWS.items()),
    Action("left", "move(-1)", "Previous point"),
    Action("right", "move(1)", "Next point"),
    Action("up", "select(-1)", "Previous row"),
    Action("down", "select(1)", "Next row"),
    Action("enter", "explain", "Explain the row", "explain"),
    Action("g", "next_curve", "Next curve of a comparison"),
    Action("f", "form", "Edit the settings", "form"),
    Action("l", "pick('learner')", "Choose the learner", "learner"),
    Action("u", "pick('distribution')", "Choose the distribution"),
    Action("t", "pick('target')", "Choose the target", "target"),
    Action("p", "presets", "Open a preset", "presets"),
    Action("c", "claim", "Draw your own claim", "claim"),
    Action("C", "search", "Search for a counterexample"),
    Action("x", "export", "Export, save or copy", "export"),
    Action("b", "bounds", "Choose the bounds drawn", "bounds"),
    Action("a", "axis", "Choose the x axis", "axis"),
    Action("i", "smaller", "Small problem, true MI; back"),
    Action("n", "nudge('n', -1)", "Lower n"),
    Action("N", "nudge('n', 1)", "Raise n"),
    Action("e", "nudge('epsilon', -1)", "Lower ε"),
    Action("E", "nudge('epsilon', 1)", "Raise ε"),
    Action("d", "nudge('delta', -1)", "Lower δ"),
    Action("D", "nudge('delta', 1)", "Raise δ"),
    Action("plus", "more_trials", "Double the trials", "trials"),
    Action("s", "stop", "Stop or resume", "stop"),
    Action("r", "redraw", "Draw another sample"),
    Action("z", "zoom", "Zoom: chart, table, both", "zoom"),
    Action("U", "unit", "Switch bits and nats"),
    Action("P", "present", "Present the preset; back"),
    Action("space", "step(1)", "Next step of a lecture"),
    Action("backspace", "step(-1)", "Previous step"),
    Action("T", "app.next_theme", "Dark or light theme"),
    Action("G", "app.next_glyphs", "Braille, block or ASCII"),
    Action("colon", "app.command_palette", "Command palette"),
    Action("question_mark", "help", "Help", "help"),
    Action("q", "app.quit", "Quit", "quit"),
)

KEY_BINDINGS = [Binding(action.key, action.action, action.title, show=False) for action in ACTIONS]
# A presenter's remote control sends these.
KEY_BINDINGS += [
    Binding("pagedown", "step(1)", show=False),
    Binding("pageup", "step(-1)", show=False),
]
