"""What the one-line bars say."""

from rich.text import Text

from tuiexplore.core.analyses.small_problem import has_exact_information
from tuiexplore.core.specs.components import as_text
from tuiexplore.engine.forecast import Forecast
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.form_rows import form_rows
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.scene import Scene
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.tui.widgets.bar import Item
from tuiexplore.views.manual.reference import REGISTRIES
from tuiexplore.views.parts.words.long_runs import shortcut
from tuiexplore.views.parts.words.sentences import warnings_of
from tuiexplore.views.parts.words.wording import brief, capital, printable, symbol
from tuiexplore.views.view import VIEWS

KEY = "bold rgb(255,210,63)"
_STALLED = "waiting for a cluster worker"
_PROGRESS_CELLS = 14
# A narrow screen loses the later ones first, but never the last two.
_HINTS: tuple[str, ...] = (
    "learner",
    "distribution",
    "target",
    "form",
    "lectures",
    "terms",
    "undo",
    "pin",
    "claim",
)
_HINTS += ("export", "bounds", "axis", "add step", "y scale", "trials", "help", "quit")


def summary(state: State) -> list[Item]:
    """A sentence, whose parts can be clicked."""

    def number(name: str, essential: bool = False) -> Item:
        value = min(printable(state.text(name)), brief(state.resolved[name]), key=len)
        return Item(
            Text.assemble((f" {symbol(name)} ", "dim"), value), f"form('{name}')", essential
        )

    learners = {spec.name for spec in state.specs("learner")}
    joins = {
        "learner": "",
        "target": "learn " if len(learners) > 1 else "learns ",
        "distribution": "on ",
    }
    parts = [
        Item(Text.assemble(join, (printable(_in_words(state, part)), "bold")), f"pick('{part}')")
        for part, join in joins.items()
    ]
    noise = [number("noise", True)] if any(state.resolved["noise"]) else []
    return [*parts, number("n", True), *noise, *map(number, ("m", "epsilon", "delta"))]


def _in_words(state: State, part: str) -> str:
    """With only the parameters that are not at their defaults."""
    own, *parameters = (row for row in form_rows(state) if row.field.setting == part)
    words = []
    for name in own.text.split(", "):
        kind = REGISTRIES[part].by_name.get(name)
        fields = kind.parameters() if kind else {}
        usual = {key: as_text(field.default) for key, field in fields.items()}
        changed = ", ".join(
            f"{row.field.key} {row.text}"
            for row in parameters
            if row.field.owner == name and row.text not in ("", usual.get(row.field.key))
        )
        words.append(((kind and kind.in_words) or name) + (f" ({changed})" if changed else ""))
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def tabs(state: State, scene: Scene) -> list[Item]:
    """One that would teach nothing here is dim, and has a dot for a terminal that cannot dim."""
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
    invitation = (
        "\n\nPress ",
        ("j", KEY),
        " for the nearest example that shows it; ",
        ("[", KEY),
        " comes back.",
    )
    return Text.assemble(printable(obstacle), *invitation) if obstacle else Text()


def status(session: Session, scene: Scene) -> Text:
    grid = scene.grid
    if session.fault:
        return Text(printable(session.fault), "bold red")
    if saved := session.state.saved:
        text = Text("a saved, partial result" if saved.partial else "a saved result", "dim")
        return text.append("   s", KEY).append(" run it again, for views of single trials")
    if (progress := session.progress) is None:
        return Text("starting", "dim")
    if session.stalled and not session.stopped:
        return Text.assemble(str(progress), (f"  {_STALLED}", KEY))
    if grid and progress.finished and (warnings := warnings_of(grid.report)):
        return Text(printable(warnings[0]), "bold red")
    if (search := session.search) and progress.finished and not session.stopped:
        said, hint = (search.verdict, " read why") if search.report else (search.doing, " give up")
        return Text.assemble(capital(said), ("   C", KEY), hint)
    if session.stopped:
        progress = progress._replace(forecast=Forecast())
    state = "done" if progress.finished else "stopped; s resumes" if session.stopped else ""
    bar = ("█" * int(_PROGRESS_CELLS * progress.share)).ljust(_PROGRESS_CELLS, "░") + " "
    text = Text.assemble((bar, "rgb(79,216,255)"), str(progress), (f"  {state}", "dim"))
    if progress.finished:
        done = f"{progress.wanted:,} trials done" if progress.wanted else "no trials"
        text = Text.assemble((done, "dim"), ("   ←→", KEY), " point", ("   Enter", KEY), " explain")
    lacks_mi = grid and grid.number("mi").reason in ("too_large", "bracket")
    if progress.forecast.is_long and not state:
        text.append(" f", KEY).append(f" {shortcut(progress.forecast)}")
    elif any(claim.relations for claim in session.state.display.claims):
        text.append("   C", KEY).append(" try to refute it")
    elif offer := VIEWS[session.state.display.view].hint:
        text.append(f"   {offer[0]}", KEY).append(f" {offer[1]}")
    elif state == "done" and session.state.larger:
        text.append("   i", KEY).append(" back to the larger problem")
    elif state == "done" and lacks_mi and has_exact_information(session.state.point):
        text.append("   i", KEY).append(" small problem, for true MI")
    return text


def step_heading(lecture: Lecture, session: Session) -> list[Item]:
    place = Text(f" step {lecture.index + 1}/{len(lecture.steps)} ", "bold reverse")
    changed = []
    if not lecture.on_script:
        changed.append(Item(Text("changed; R resets", KEY), "step(0)"))
    if not (session.settled or session.state.table or session.state.words):
        changed.append(Item(Text(_STALLED if session.stalled else "computing…", KEY), ""))
    return [
        Item(place, "step(1)"),
        Item(Text(printable(lecture.preset.title), "bold"), ""),
        *changed,
    ]


def keys(editing: bool, presenting: bool) -> list[Item]:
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
    if presenting:
        return [
            *(item("Space", "next", "step(1)"), item("Bksp", "back", "step(-1)")),
            *(item("←→", "point", "move(1)", False), item("f", "change", "form", False)),
            *(item("o", "outline", "outline", False), item("P", "explorer", "present", False)),
            *(item("R", "reset", "step(0)", False), item("T", "theme", "app.next_theme", False)),
            *(item("?", "help", "help"), item("q", "quit", "app.quit")),
        ]
    hinted = {action.hint: action for action in ACTIONS if action.hint}
    return [item(hinted[h].cap, h, hinted[h].action, h in ("help", "quit")) for h in _HINTS]
