"""What the one-line bars say."""

from rich.text import Text

from tuiexplore.core.results.coordinates import PARTS
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.scene import Scene
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.tui.widgets.bar import Item
from tuiexplore.views.parts.words.experiments import (
    coordinate_word,
    counted,
    part_in_words,
    verb_of,
)
from tuiexplore.views.parts.words.wording import brief, printable, symbol
from tuiexplore.views.view import VIEWS

KEY = "bold rgb(255,210,63)"
STALLED = "waiting for a cluster worker"
# After the keys for n, m, ε and δ. A narrow screen loses the later ones first, but never help.
_HINTS = ("learner", "distribution", "quit", "target", "form", "lectures", "terms", "undo")
_MORE_HINTS = ("pin", "claim", "export", "bounds", "axis", "add step", "y scale", "trials")


def summary(state: State) -> list[Item]:
    """The experiment as a sentence, whose parts can be clicked."""
    resolved, specs = state.resolved, {part: state.specs(part) for part in PARTS}

    def part(name: str, before: str = "") -> Item:
        words = part_in_words(name, specs[name])
        return Item(Text.assemble(before, (words, "bold")), f"pick('{name}')")

    def size(name: str, before: str, noun: str, essential: bool = True) -> Item:
        words = (counted(resolved[name], noun), "bold")
        return Item(Text.assemble(before, words), f"form('{name}')", essential)

    def number(name: str) -> Item:
        value = min(printable(state.text(name)), brief(resolved[name]), key=len)
        return Item(Text.assemble(f" {symbol(name)} ", (value, "bold")), f"form('{name}')")

    items = [part("learner"), part("target", f"{verb_of(specs['learner'])} ")]
    if part_in_words("distribution", specs["distribution"]) == "the cube":
        items.append(size("n", "of ", "bit"))
    else:
        noun = coordinate_word(resolved)
        items.append(part("distribution", "on "))
        items.append(size("n", "of " if noun == "bit" else "in ", noun, essential=False))
    items.append(size("m", "from ", "example", essential=False))
    noise = ["noise"] if any(resolved["noise"]) else []
    return [*items, *map(number, (*noise, "epsilon", "delta"))]


def tabs(state: State, scene: Scene) -> list[Item]:
    """An item for each view, and for the chosen curve if there are several.

    A view that would show nothing useful is dim, and has a dot for a terminal that cannot dim.
    """
    items = []
    for name, view in VIEWS.items():
        text = Text.assemble((view.key, KEY), f" {view.title}")
        if name == state.display.view:
            text = Text(f" {text} ", "bold reverse")
        elif name in scene.obstacles:
            text = Text(f"{view.key}·{view.title}", "dim")
        items.append(Item(text, f"view('{name}')"))
    if (grid := scene.grid) and len(grid.curves) > 1:
        place = f" curve {grid.curves.index(grid.curve) + 1}/{len(grid.curves)}"
        items.append(Item(Text.assemble(("g", KEY), (place, "dim")), "next_curve", False))
    return items


def card(obstacle: str) -> Text:
    """The text in place of a chart: why the view does not apply, and how to load an example."""
    invitation = (
        "\n\nPress ",
        ("j", KEY),
        " for the nearest example that shows it; ",
        ("[", KEY),
        " comes back.",
    )
    return Text.assemble(printable(obstacle), *invitation) if obstacle else Text()


def step_heading(lecture: Lecture, session: Session) -> list[Item]:
    """The line above a slide: the step's number, the title, and whether it is changed or busy."""
    place = Text(f" step {lecture.index + 1}/{len(lecture.steps)} ", "bold reverse")
    changed = []
    if not lecture.on_script:
        changed.append(Item(Text("changed; R resets", KEY), "step(0)"))
    if not (session.settled or session.state.table or session.state.words):
        changed.append(Item(Text(STALLED if session.stalled else "computing…", KEY), ""))
    return [
        Item(place, "step(1)"),
        Item(Text(printable(lecture.preset.title), "bold"), ""),
        *changed,
    ]


def keys(state: State, editing: bool, lecture: Lecture | None) -> list[Item]:
    """The key hints for the bottom line: those of the form, a lecture or the explorer."""

    def item(cap: str, hint: str, action: str = "", essential: bool = True) -> Item:
        return Item(Text.assemble((cap, KEY), f" {hint}"), action, essential)

    if editing:
        hints = {
            "←→": "step",
            "Enter": "apply, or list",
            "Tab ↑↓": "apply and move",
            "Esc": "leave the form",
        }
        return [item(cap, hint) for cap, hint in hints.items()]
    if lecture:
        return [
            *(
                item("Space", "answer" if lecture.is_asking else "next", "step(1)"),
                item("Bksp", "back", "step(-1)"),
            ),
            *(item("←→", "point", "move(1)", False), item("f", "change", "form", False)),
            *(item("o", "outline", "outline", False), item("P", "explorer", "present", False)),
            *(item("R", "reset", "step(0)", False), item("T", "theme", "app.next_theme", False)),
            *(item("?", "help", "help"), item("q", "quit", "app.quit")),
        ]
    hinted = {action.hint: action for action in ACTIONS if action.hint}
    bits = "bits" if coordinate_word(state.resolved) == "bit" else "dim."
    sizes = {"n": bits, "m": "examples", "epsilon": "ε", "delta": "δ"}
    return [
        *(item(f"{s[0]}/{s[0].upper()}", word, f"form('{s}')") for s, word in sizes.items()),
        *(
            item(hinted[hint].cap, hint, hinted[hint].action, essential=hint == "help")
            for hint in (*_HINTS, *_MORE_HINTS, "help")
        ),
    ]
