import asyncio
import functools
import time

import psutil

import tuiexplore
from tuiexplore.core.analyses.reports import make_report, rows_at_point
from tuiexplore.engine.pools import InProcess
from tuiexplore.tui.app import Explorer
from tuiexplore.tui.session import Session
from tuiexplore.tui.state import State
from tuiexplore.views.display import Display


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
            is_forked = child.cmdline() == psutil.Process(parent).cmdline()
            if is_forked or "spawn_main" in " ".join(child.cmdline()):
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


def explorer(view="gap", pool=None, plugins=(), **settings):
    """Unless given a pool, it computes on its own thread, and has no exact limit to speak of."""
    settings = {"exact_limit": 2000} | settings
    return Explorer(
        Session(State.of(settings, Display(view))), pool or InProcess(), plugins=plugins
    )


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


def gone(processes):
    deadline = time.monotonic() + 60
    while any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in processes):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return True


def is_kept(old, new):
    """A later release may add keys, and change nothing."""
    if isinstance(old, dict):
        return all(is_kept(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_kept, old, new))
    return old == new


def compute(scheduler, *batches):
    for _ in scheduler.work_through(batches):
        pass


def report_at(run, level):
    """A finished run's rows, with intervals at another confidence level."""
    store = run._store
    rows = [rows_at_point(each, store.draws(each), level) for each in run.plans.values()]
    return make_report(run.experiment, rows, False, {})


def of_the_gap(rows):
    """The rows that the Gap view computes at every point."""
    return [each for each in rows if each["id"] in ("risk", "train", "gap", "gap.vc")]
