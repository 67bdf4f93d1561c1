"""The dialogs of the export key: what to write, where, and whether to replace a file."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from rich.text import Text
from textual.app import App

from tuiexplore.core.results.rows import Report
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.disk import check_writable, refuse_to_overwrite
from tuiexplore.files.presets import check_no_lecture, write_preset
from tuiexplore.files.spec_paths import paths_in
from tuiexplore.render import formats
from tuiexplore.tui.dialogs.picker import Choice, Picker
from tuiexplore.tui.dialogs.prompt import Prompt
from tuiexplore.tui.dialogs.reader import Reader
from tuiexplore.tui.session import Export, Session
from tuiexplore.tui.state import State
from tuiexplore.views.command_line import command_line, compact
from tuiexplore.views.parts.words.wording import printable

# Each kind's usual file name, and what it is.
_KINDS = {
    "pdf": ("figure.pdf", "This view's chart, for a paper."),
    "svg": ("figure.svg", "The same, for the web."),
    "png": ("figure.png", "The same, at 300 dpi."),
    "pgfplots": ("figure.tex", "The same, as LaTeX."),
    "latex": ("table.tex", "Its numbers, as a booktabs table."),
    "json": ("result.json", "Every row. `tuiexplore show` opens it again."),
    "csv": ("result.csv", "Every row, for a spreadsheet."),
    "preset": ("preset.toml", "These settings and this view, for --preset."),
    "command": ("", "Copy these settings and this view as a command."),
}

_OF_ROWS = ("json", "csv")


async def ask_and_export(app: App[Any], session: Session) -> str | None:
    """Ask what to export and where, write it, and return a notice for the user, if any."""
    choices = [Choice(kind, meaning) for kind, (_, meaning) in _KINDS.items()]
    if not (picked := await app.push_screen_wait(Picker("Export", choices))):
        return None
    if (kind := choices[picked.place].name) == "command":
        _copy(app, session)
        return None
    name: str | None = _KINDS[kind][0]
    advice = f"A path from {Path.cwd()}"
    while name := await app.push_screen_wait(
        Prompt(f"Write the {kind} to", name or "", advice, lambda t: _checked(t, kind, session))
    ):
        path = Path(name).expanduser()
        if not path.exists() or await _may_replace(app, name):
            state, (write, remark) = session.state, _writer(kind, path, session)
            await asyncio.to_thread(write)
            if kind in _OF_ROWS and not session.has_every_row:
                session.exports.append(Export(kind, path, state))
            return f"Wrote {name}.{remark}"
    return None


async def finish(session: Session) -> str | None:
    """Rewrite each exported file that was waiting for every row, and return a notice, if any."""
    report, exports = session.report, session.exports
    if not (report and exports and session.has_every_row):
        return None
    session.exports = []
    for format, path, state in exports:
        await asyncio.to_thread(_write_rows, report, format, path, state)
    return f"Every row is now in {' and '.join(each.path.name for each in exports)}."


def _write_rows(report: Report, format: str, path: Path, state: State) -> None:
    from tuiexplore.render.documents import document

    formats.export(document(report, state.display, cursor=state.cursor), format, path)


def _checked(name: str, kind: str, session: Session) -> None:
    if not name:
        raise InputError("Type a file name.")
    path = Path(name).expanduser()
    if kind != "preset":
        formats.choose_format(kind, path)
    elif path.suffix.lower() != ".toml":
        raise InputError("A preset's name ends in .toml.")
    else:
        check_no_lecture(path)
    refuse_to_overwrite(path, paths_in(session.state.resolved))
    check_writable(path)


async def _may_replace(app: App[Any], name: str) -> bool:
    answers = [Choice("no", "Choose another name."), Choice("yes", f"Replace {name}.")]
    picked = await app.push_screen_wait(Picker("That file exists. Replace it?", answers))
    return bool(picked and picked.place)


def _writer(kind: str, path: Path, session: Session) -> tuple[Callable[[], None], str]:
    """Return a function that writes the file, and a remark for the user.

    The function holds the state as it is now, so that it can run on another thread.
    """
    from tuiexplore.render.documents import document

    display, grid = session.state.display, session.grid()
    if kind == "preset":
        settings = {key: compact(value) for key, value in session.state.resolved.items()}
        needs = " Open it with --plugin too." if session.state.experiment.plugins else ""
        return lambda: write_preset(path, settings, display, session.state.cursor), needs
    if grid is None:
        raise InputError("There is no result to write yet.")
    if kind in _OF_ROWS and not session.has_every_row:
        so_far = replace(grid.report, partial=True)
        when = "s resumes" if session.stopped else "keep these settings until they are done"
        remark = f" It is marked partial, and is written again with every row: {when}."
        return partial(_write_rows, so_far, kind, path, session.state), remark

    def write() -> None:
        whole = document(
            grid.report,
            replace(display, details=True),
            lambda at: grid.findings if at == grid.where else None,
            grid.where,
        )
        formats.export(whole, kind, path)

    return write, " It is marked partial, as the run is not done." if grid.report.partial else ""


def _copy(app: App[Any], session: Session) -> None:
    """Copy the current command to the clipboard, and show it too, since tmux may not copy it."""
    state = session.state
    about = state.saved.about if state.saved else {"plugins": state.experiment.plugins}
    command = printable(command_line("run", state.resolved, state.display, about))
    session.copied.append(command)
    app.copy_to_clipboard(command)
    told = "It is on the clipboard if your terminal allows, and is printed when you quit."
    app.push_screen(Reader("Command", Text.assemble(command, "\n\n", (told, "dim"))))
