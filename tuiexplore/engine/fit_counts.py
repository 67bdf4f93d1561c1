"""A warning before a user's own learner is fitted far more often than its trials."""

from collections import defaultdict
from collections.abc import Iterable

from tuiexplore.core.measure.exact.enumeration import Enumeration
from tuiexplore.core.measure.plan import Plan
from tuiexplore.core.measure.sampled.trials import Trials
from tuiexplore.core.measure.tasks import Task

_MANY_TIMES, _MANY_MORE = 6, 1000


def many_fits(plans: Iterable[Plan], searched: float = 0) -> str:
    """Return a warning if the plans fit a user's learner far more often than it has trials.

    The warning says how many fits there are, and which rows need most of them. It is empty if they
    are few. `searched` is the number of further fits that a search may make.
    """
    tasks = {t.key: t for each in plans for t in each.tasks if t.point.is_external}.values()
    trials = sum(task.wanted for task in tasks if isinstance(task, Trials))
    fits = sum(task.fits for task in tasks) + (searched if tasks else 0)
    if fits < max(_MANY_TIMES * trials, trials + _MANY_MORE):
        return ""
    by_kind: defaultdict[str, list[Task]] = defaultdict(list)
    for task in (task for task in tasks if task.gives and not isinstance(task, Trials)):
        by_kind[task.kind].append(task)
    largest = max(by_kind.values(), key=lambda alike: sum(t.fits for t in alike), default=None)
    names = " and ".join(dict.fromkeys(task.point.learner.name for task in tasks))
    said = f"{names} will be fitted up to {fits:,.0f} times, for {trials:,} trials"
    if searched > fits / 2:
        return f"{said}; most are for the search, which a given n and m would cut."
    if not largest:
        return f"{said}."
    first = largest[0]
    purpose = "exact values" if isinstance(first, Enumeration) else " and ".join(first.gives[-2:])
    return f"{said}; {sum(task.fits for task in largest):,.0f} of those are for {purpose}."
