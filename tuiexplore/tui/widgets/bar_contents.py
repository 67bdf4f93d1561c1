"""What the one-line bars say."""

from rich.text import Text

from tuiexplore.core.analyses.small_problem import has_exact_information
from tuiexplore.tui.actions import ACTIONS
from tuiexplore.tui.lecture import Lecture
from tuiexplore.tui.session import Session
from tuiexplore.tui.widgets.bar import Item
from tuiexplore.views.parts.grid import Grid
from tuiexplore.views.parts.sentences import warnings_of
from tuiexplore.views.parts.wording import brief, capital, printable, symbol
from tuiexplore.views.view import VIEWS

KEY = "bold rgb(255,210,63)"
_STALLED = "waiting for a cluster worker"
_PROGRESS_CELLS = 14


def summary(session: Session) -> list[Item]:
    def item(name: str, action: str, essential: bool = True) -> Item:
        value = printable(session.state.text(name))
        if action.startswith("pick"):
            return Item(Text(value, "bold"), action, essential)
        value = min(value, brief(session.state.resolved[name]), key=len)
        return Item(Text.assemble((f"{symbol(name)} ", "dim"), value), action, essential)

    compared = not isinstance(session.state.resolved["distribution"], str)
    return [
        item("learner", "pick('learner')"),
        item("distribution", "pick('distribution')", essential=compared),
        item("target", "pick('target')"),
        *(item(name, f"form('{name}')") for name in ("n", "m", "epsilon", "delta", "noise")),
    ]


def tabs(session: Session, grid: Grid | None) -> list[Item]:
    items = []
    for name, view in VIEWS.items():
        text = Text.assemble((view.key, KEY), f" {view.title}")
        if name == session.state.display.view:
            text = Text(f" {text} ", "bold reverse")
        items.append(Item(text, f"view('{name}')"))
    if grid and len(grid.curves) > 1:
        place = f" curve {grid.curves.index(grid.curve) + 1}/{len(grid.curves)}"
        items.append(Item(Text.assemble(("g", KEY), (place, "dim")), "next_curve", False))
    return items


def status(session: Session, grid: Grid | None) -> Text:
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
    filled = _PROGRESS_CELLS * progress.trials // progress.wanted if progress.wanted else 0
    state = "done" if progress.finished else "stopped; s resumes" if session.stopped else ""
    bar = ("█" * filled).ljust(_PROGRESS_CELLS, "░") + " " if progress.wanted else ""
    text = Text.assemble((bar, "rgb(79,216,255)"), str(progress), (f"  {state}", "dim"))
    lacks_mi = grid and grid.number("mi").reason in ("too_large", "bracket")
    if any(claim.relations for claim in session.state.display.claims):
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
        changed.append(Item(Text("changed; Space goes on", KEY), "step(1)"))
    if not (session.settled or session.state.table):
        changed.append(Item(Text(_STALLED if session.stalled else "computing…", KEY), ""))
    return [Item(place, "step(1)"), Item(Text(printable(lecture.title), "bold"), ""), *changed]


def keys(editing: bool, presenting: bool) -> list[Item]:
    def item(cap: str, hint: str, action: str = "", essential: bool = True) -> Item:
        return Item(Text.assemble((cap, KEY), f" {hint}"), action, essential)

    if editing:
        hints = {"Enter": "apply", "Tab ↑↓": "apply and move", "Esc": "leave the form"}
        return [item(cap, hint) for cap, hint in hints.items()]
    if presenting:
        return [
            *(item("Space", "next", "step(1)"), item("Bksp", "back", "step(-1)")),
            *(item("←→", "point", "move(1)", False), item("f", "change", "form", False)),
            *(item("T", "theme", "app.next_theme", False), item("P", "explorer", "present", False)),
            *(item("?", "help", "help"), item("q", "quit", "app.quit")),
        ]
    hinted = [item(a.cap, a.hint, a.action, a.hint in ("help", "quit")) for a in ACTIONS if a.hint]
    return [item("←→", "point", "move(1)"), *hinted]
