"""Everything a key does. The bindings, the palette, the help and the key line all read this."""

from typing import NamedTuple

from textual.binding import Binding

from tuiexplore.views.view import VIEWS


class Action(NamedTuple):
    """A key, the Textual action that it runs, and its title in the help and the palette."""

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
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}

GROUPS = {
    "Choose": (
        Action("l", "pick('learner')", "Choose the learner", "learner"),
        Action("u", "pick('distribution')", "Choose the distribution", "distribution"),
        Action("t", "pick('target')", "Choose the target", "target"),
        Action("f", "form", "Edit the settings", "form"),
        Action("p", "presets", "Lectures and presets", "lectures"),
        Action("j", "example", "Example for a dimmed view"),
        Action("i", "smaller", "Small problem, and back"),
        Action("plus", "more_trials", "Double the trials", "trials"),
        Action("n", "nudge('n', -1)", "Lower n, the dimension"),
        Action("N", "nudge('n', 1)", "Raise n"),
        Action("m", "nudge('m', -1)", "Lower m, the examples"),
        Action("M", "nudge('m', 1)", "Raise m"),
        Action("e", "nudge('epsilon', -1)", "Lower ε, the error allowed"),
        Action("E", "nudge('epsilon', 1)", "Raise ε"),
        Action("d", "nudge('delta', -1)", "Lower δ, the runs that fail"),
        Action("D", "nudge('delta', 1)", "Raise δ"),
        Action("left_square_bracket", "undo", "Undo", "undo"),
        Action("right_square_bracket", "redo", "Redo"),
    ),
    "Read": (
        Action("left", "move(-1)", "Previous point"),
        Action("right", "move(1)", "Next point"),
        Action("up", "select(-1)", "Previous row"),
        Action("down", "select(1)", "Next row"),
        Action("enter", "explain", "Explain the row"),
        Action("h", "terms", "Look up a term", "terms"),
        Action("b", "bounds", "Choose the bounds drawn", "bounds"),
        Action("a", "axis", "Choose the x axis", "axis"),
        Action("y", "scale", "Log or linear y axis", "y scale"),
        Action("z", "zoom", "Every row, the chart, both"),
        Action("U", "unit", "Switch bits and nats"),
        Action("r", "redraw", "Draw another sample"),
    ),
    "Compare": (
        Action("k", "pin", "Pin these curves", "pin"),
        Action("K", "drop_pin", "Drop the pin"),
        Action("c", "claim", "Draw your own claim", "claim"),
        Action("C", "search", "Seek a counterexample"),
        Action("g", "next_curve", "Next curve compared"),
    ),
    "Lecture": (
        Action("P", "present", "Present, and back"),
        Action("R", "step(0)", "Reset the step"),
        Action("space", "step(1)", "Next step of a lecture"),
        Action("backspace", "step(-1)", "Previous step"),
        Action("w", "add_step", "Add the screen as a step", "add step"),
        Action("W", "add_step(True)", "Add it to another lecture"),
        Action("o", "outline", "Outline of the steps"),
    ),
    "Views": tuple(
        Action(v.key, f"view('{name}')", f"{v.title} view") for name, v in VIEWS.items()
    ),
    "Other": (
        Action("x", "export", "Export, save or copy", "export"),
        Action("s", "stop", "Stop or resume"),
        Action("T", "app.next_theme", "Dark or light theme"),
        Action("G", "app.next_glyphs", "Braille, block or ASCII"),
        Action("colon", "app.command_palette", "Command palette"),
        Action("question_mark", "help", "Help", "help"),
        Action("q", "app.quit", "Quit", "quit"),
    ),
}
ACTIONS = tuple(action for group in GROUPS.values() for action in group)

KEY_BINDINGS = [Binding(action.key, action.action, action.title, show=False) for action in ACTIONS]
# A presenter's remote control sends these.
KEY_BINDINGS += [
    Binding("pagedown", "step(1)", show=False),
    Binding("pageup", "step(-1)", show=False),
]
