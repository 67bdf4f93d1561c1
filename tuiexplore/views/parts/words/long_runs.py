"""What to say of a run that will take long."""

from tuiexplore.engine.forecast import Forecast, duration

_WORTH_NAMING = 0.3


def long_run_warning(forecast: Forecast, has_cache: bool, takes_only: bool) -> str:
    """Say how long a run will take, and which options would shorten it."""
    ways = ["lower --exact-limit" if _is_exhaustive(forecast) else "ask for fewer --trials"]
    if costliest := _costliest(forecast):
        ways.append(f"leave out {costliest[0]}, which is {costliest[1]:.0%} of the work")
    else:
        ways.append("take a smaller -m or -n")
    others = forecast.shares(lambda task: task.urgent).get(False, 0)
    if takes_only and others > _WORTH_NAMING:
        ways.append(f"add --only risk,gap, which saves {others:.0%} of it")
    keeping = "" if has_cache else " With --cache DIR, a run that is stopped can go on later."
    length = "may take very long"
    if forecast.is_believable:
        length = f"will take about {duration(forecast.seconds)}"
    return f"This {length}. To shorten it, {', or '.join(ways)}.{keeping}"


def shortcut(forecast: Forecast) -> str:
    """Say in a few words how to shorten a run, for the explorer's status line."""
    return "lower the exact limit" if _is_exhaustive(forecast) else "lower trials or m"


def _is_exhaustive(forecast: Forecast) -> bool:
    return forecast.shares(lambda task: task.exhaustive).get(True, 0) > 0.5


def _costliest(forecast: Forecast) -> tuple[str, float] | None:
    """The m, n or learner that takes an outsized share of the work, with that share, or None."""
    lists = (
        forecast.shares(lambda task: f"m = {task.point.m:,}"),
        forecast.shares(lambda task: f"n = {task.point.n:,}"),
        forecast.shares(lambda task: task.point.learner.spec.text),
    )
    found = [
        (name, share)
        for shares in lists
        for name, share in shares.items()
        if share > max(_WORTH_NAMING, 1.4 / len(shares))
    ]
    return max(found, key=lambda each: each[1], default=None)
