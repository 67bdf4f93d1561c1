import asyncio
import functools
import time

import psutil

import tuiexplore
from tuiexplore.core.display import Display
from tuiexplore.engine.pools import Processes
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session


def rows_of(**settings):
    return tuiexplore.run(tuiexplore.Experiment(**settings)).rows


def row(rows, id, **fields):
    (found,) = [r for r in rows if r["id"] == id and fields.items() <= r.items()]
    return found


def value(rows, id, method="exact", **fields):
    return row(rows, id, method=method, **fields)["value"]


def point(**settings):
    (only,) = tuiexplore.Experiment(**settings).points
    return only


def workers(parent=None):
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        try:
            if "spawn_main" in " ".join(child.cmdline()):
                found.append(child)
        except psutil.NoSuchProcess:
            continue
    return found


def piloted(test):
    """Lets pytest call a coroutine."""

    @functools.wraps(test)
    def call(*arguments, **keywords):
        asyncio.run(test(*arguments, **keywords))

    return call


def explorer(view="gap", **settings):
    return Explorer(Session(settings, Display(view)), Processes(2))


async def until(pilot, condition):
    """Waits for a state. The deadline only turns a hang into a failure."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, screen_text(pilot.app)
        await pilot.pause(0.02)
    await pilot.pause()


async def finished(pilot):
    session = pilot.app.session
    await until(pilot, lambda: session.settled)


def screen_text(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())
