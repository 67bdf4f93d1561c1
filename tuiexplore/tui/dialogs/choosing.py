"""The dialogs that change the state: each is a screen, and the change that its answer makes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from textual.screen import Screen

from tuiexplore.core.analyses.proof_steps import headline
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.core.results.numbers import ABSENT
from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.input_files import FromFile
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.files.named_presets import catalogue
from tuiexplore.files.presets import Preset, read_preset
from tuiexplore.tui import changes, form_rows, landing
from tuiexplore.tui.changes import Change
from tuiexplore.tui.dialogs.checklist import Checklist
from tuiexplore.tui.dialogs.picker import Choice, Picked, Picker
from tuiexplore.tui.dialogs.prompt import Prompt
from tuiexplore.tui.dialogs.table_chooser import TableChooser
from tuiexplore.tui.dialogs.verdict_box import VerdictBox
from tuiexplore.tui.form_rows import FormRow
from tuiexplore.tui.state import State
from tuiexplore.views.manual.reference import REGISTRIES, component_entry
from tuiexplore.views.page import GOAL, Page
from tuiexplore.views.parts.charts.grid import Grid
from tuiexplore.views.parts.words.labels import numbers_of
from tuiexplore.views.parts.words.wording import capital, full_words, shown
from tuiexplore.views.view import VIEWS

# What may be moved to make a choice work.
_MOVABLE = {
    "learner": ("distribution", "target", "n", "noise", "m"),
    "distribution": ("learner", "target", "n"),
    "target": ("learner", "distribution", "n"),
}


_FOR_TABLES: list[dict[str, Any]] = [
    {},
    {"learner": "sklearn:estimator=DecisionTreeClassifier", "trials": 200},
    {"learner": "perceptron", "trials": 200},
    {"learner": "bayes"},
]

_NOT_YET_COMPUTED = ("not_asked", "pending")


class Question(NamedTuple):
    """A dialog to show, and the function that turns its answer into a change."""

    screen: Screen[Any]
    change: Callable[[Any], "Change | Question"]
    """Makes the change from the answer, or leads to another question."""


def _learn_from(state: State, spec: str) -> Change:
    """Switch to a user's table, with m up to its size, changing the learner only if necessary."""
    law = DISTRIBUTIONS.one(spec)
    assert isinstance(law, Data)
    rows = int(law.row_counts().sum())
    given = {
        "distribution": spec,
        "target": None,
        "n": None,
        "noise": None,
        "m": f"{min(rows, 5)}..{min(rows, 2000)}",
    }
    for other in _FOR_TABLES:
        with suppress(InputError):
            after = changes.set_settings(state, **given, **other).state
            return Change(after, f"{capital(law.contents.note)}.")
    return changes.set_settings(state, **given)


def _choices(kind: str) -> list[Choice]:
    choices = []
    for each in REGISTRIES[kind]:
        entry = component_entry(kind, each)
        sections = {title: text for title, text in entry.sections if text}
        keys = [
            f"{key} {text.partition(';')[0]}" for key, text in sections.items() if key.endswith("=")
        ]
        lines = [sections.get("Details", ""), "; ".join(keys), sections.get("Source", "")]
        details = "\n".join(filter(None, lines))
        choices.append(
            Choice(entry.name, entry.summary, details, each.group if kind != "class" else "")
        )
    return choices


def component(state: State, kind: str) -> Question:
    """Ask which learner, distribution or target to use, as `kind` says."""
    components = list(REGISTRIES[kind])

    def apply(picked: Picked) -> Change | Question:
        chosen = components[picked.place]
        if issubclass(chosen, Data):
            return Question(TableChooser(), partial(_learn_from, state))
        if issubclass(chosen, FromFile):
            return _which_file(
                chosen.name, lambda spec: landing.choose(state, kind, [spec], _MOVABLE[kind])
            )
        if picked.beside:
            present = [spec.text for spec in state.specs(kind)]
            return landing.choose(state, kind, [*present, chosen.example or chosen.name], ())
        return landing.pick(state, chosen, kind, _MOVABLE[kind])

    return Question(
        Picker(kind.capitalize(), _choices(kind), state.specs(kind)[0].name, True), apply
    )


def for_row(state: State, row: FormRow) -> Question:
    """Ask for the value of a form's row from a list."""
    if not row.field.owner:
        return component(state, row.picked_from)
    components = list(REGISTRIES[row.picked_from])

    def apply(picked: Picked) -> Change | Question:
        chosen, change = components[picked.place], partial(form_rows.typed, state, row.field)
        return (
            _which_file(chosen.name, change)
            if issubclass(chosen, FromFile)
            else change(chosen.name)
        )

    return Question(
        Picker(row.picked_from.capitalize(), _choices(row.picked_from), row.text), apply
    )


def _which_file(name: str, change: Callable[[str], Change]) -> Question:
    def with_path(path: str) -> Change:
        return change(f"{name}:path={path}")

    return Question(Prompt("Its file", "", f"A path from {Path.cwd()}", with_path), with_path)


def preset(now: str, opened: Callable[[Preset], Change]) -> Question:
    """Ask which lecture or preset to open. `now` names the one to highlight."""
    listed = catalogue()
    choices = [
        Choice(each.name, each.title, each.summary, "Yours" if each.is_own else "In teaching order")
        for each in listed
    ]
    picker = Picker("Lectures and presets", choices, now)
    return Question(picker, lambda picked: opened(read_preset(listed[picked.place].path)))


def axis(state: State, grid: Grid) -> Question:
    """Ask which setting or parameter to put on the x axis."""
    found = state.experiment.coordinates
    axes = [axis for name in found.names if (axis := found.named(name))]
    choices = [
        Choice(
            found.name(axis),
            f"A parameter of the {axis.part}." if axis.part else SETTINGS[axis.key].help,
            "" if axis in found.swept else "It has one value now, so choosing it starts a sweep.",
        )
        for axis in axes
    ]
    picker = Picker("x axis", choices, grid.axis)
    return Question(picker, lambda picked: changes.put_on_axis(state, grid, axes[picked.place]))


def bounds(state: State, grid: Grid, page: Page) -> Question:
    """Ask which curves to draw or, in the Proof view, whose proof to show."""
    view, unit = VIEWS[state.display.view], state.display.unit
    labels = {}
    for id in view.drawable:
        numbers = [grid.report.number(at, id) for at in grid.report.index]
        is_to_come = not state.saved and any(
            n.reason in _NOT_YET_COMPUTED and n != ABSENT for n in numbers
        )
        known = is_to_come or any(number.value is not None for number in numbers)
        if known and (id in BOUNDS or view.draws_quantities):
            here = numbers_of(grid.report, grid.where, id, unit)[-1]
            labels[id] = f"{full_words(id):44} {shown(here)}"

    if view.draws(GOAL):
        labels[GOAL] = "the goal ε, the band of runs, and the information beside them"
    if view.shows_one_bound:
        ids, now = list(labels), state.display.proof or headline(grid.report, grid.where)
        choices = [
            Choice(id, shown(grid.number(id)), f"{full_words(id)}: {BOUNDS[id].statement}")
            for id in ids
        ]
        picker = Picker("The proof of", choices, now or "")
        return Question(picker, lambda picked: changes.set_display(state, proof=ids[picked.place]))
    drawn = dict.fromkeys(series.id for series in (page.chart.series if page.chart else ()))
    return Question(Checklist(labels, drawn), lambda ids: changes.set_display(state, show=ids))


def claim(state: State) -> Question:
    """Ask for claims to draw, starting from the text of the current ones."""
    advice = (
        "Such as gap <= sqrt(n/m)/2, risk <= train + sqrt(log(1/delta)/m), P(gap > epsilon) <= "
        "delta, or a chain a <= b <= c; in plain text or LaTeX. It takes n, m, epsilon, delta, "
        "noise, N, d, row ids, parameters and a free C. Information is in nats. End with --let n=m "
        "to define a symbol. A semicolon parts two claims, and an empty line removes them."
    )
    now = "; ".join(claim.text for claim in state.display.claims)
    now += "".join(f" --let {symbol}={formula}" for symbol, formula in state.display.let)
    change = partial(changes.set_claims, state)
    return Question(Prompt("Your claim", now, advice, change, _joined_claims), change)


def _joined_claims(lines: list[str]) -> str:
    """Join pasted lines: as several claims if each is a whole inequality, and else as one."""
    lines = [line.strip() for line in lines if line.strip()]
    return ("; " if all(map(_is_whole_inequality, lines)) else " ").join(lines)


def _is_whole_inequality(line: str) -> bool:
    """Whether a line holds only complete inequalities. One that starts with + or − does not."""
    try:
        claims = changes.typed_claims(line)[0]
        return all(claim.relations for claim in claims) and not line.startswith(("+", "-", "−"))
    except InputError:
        return False


def counterexample(state: State, report: Report) -> Question:
    """Show a search's verdict, and offer to go to the point that it focuses on."""
    there = report.about["check"].settings_at_focus(report.experiment)
    return Question(VerdictBox(report), lambda _: changes.go_to_point(state, there))
