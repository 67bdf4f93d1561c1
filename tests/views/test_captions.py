"""Holds the caption of each step of each shipped lecture to its numbers."""

import importlib
import itertools

import pytest
from captions.slide import Slide

from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.files.named_presets import catalogue, find_preset

TEACHING_ORDER = [
    "memorising",
    "epsilon-delta",
    "agnostic",
    "notes-2",
    "proper-improper",
    "notes-3",
    "chow",
    "entropy-ladder",
    "mi-cmi-ismi",
    "notes-4",
    "privacy",
    "lmn",
    "hermite",
    "is-it-tight",
    "where-it-is-lost",
    "gaussian-mean",
    "pac-bayes",
    "exercises",
    "double-descent",
    "open-questions",
]


def marks_above_their_bounds(chart):
    """Chance allows one, but an audience would take it for a refutation."""
    for truth, bound in itertools.permutations(chart.series if chart else (), 2):
        if bound.id.startswith(f"{truth.id}.") and truth.chosen and bound.chosen:
            heights = {x: abs(n.value) for x, n in truth.points if n.differs_from_zero}
            heights |= dict(chart.upper_limits(truth))
            yield from (x for x, n in bound.points if n.value and heights.get(x, 0) > 1.1 * n.value)


def test_the_presets_are_listed_in_teaching_order():
    assert [each.name for each in catalogue()] == TEACHING_ORDER


@pytest.mark.slow
@pytest.mark.parametrize("name", TEACHING_ORDER)
def test_each_step_bears_out_its_caption(name):
    scheduler, steps = Scheduler(InProcess()), find_preset(name).steps
    checks = importlib.import_module(f"captions.{name.replace('-', '_')}").STEPS
    assert ("n is our m" in steps[0].caption) == name.startswith("notes")
    for number, (step, holds) in enumerate(zip(steps, checks, strict=True), start=1):
        slide = Slide(step, scheduler)
        assert not list(marks_above_their_bounds(slide.page.chart)), f"step {number}"
        assert holds is None or holds(slide), f"step {number}, {holds.__name__}: {step.caption}"
