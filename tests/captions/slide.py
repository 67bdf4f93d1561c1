"""Computes one step of a lecture, for the checks of its caption."""

import math

import numpy as np
from helpers import compute
from pytest import approx

from tuiexplore.core.analyses.proof_steps import contenders, headline, steps_of
from tuiexplore.core.results.indices import index_text
from tuiexplore.engine.stream import Run
from tuiexplore.tui.state import State
from tuiexplore.views.display_options import read_display
from tuiexplore.views.pages import page
from tuiexplore.views.parts.charts.grid import Grid, cursor_at
from tuiexplore.views.view import VIEWS

BIT = math.log(2)


class Slide:
    """The numbers of one step, at its cursor unless told otherwise."""

    def __init__(self, step, scheduler):
        state = State.of(step.settings, read_display(step.display), cursor_at(step.at))
        ids = {"risk", "gap", "mi", "failure", "risk_quantile", "replicability"}
        if any("cmi" in id for id in state.display.show or ()):
            ids.add("cmi")
        ids |= {"mi.kl", *(id for id in state.display.show or () if id.startswith("certificate"))}
        if state.display.view == "proof" or state.display.show == ("ismi.statistic",):
            ids.add("ismi.statistic")
            ids.add("ismi")
        # A view of one sample, a class or a spectrum reads no rows.
        run = Run(
            state.experiment,
            scheduler,
            wanted=ids if VIEWS[state.display.view].sweeps else set(),
        )
        # Brackets are expensive, and few captions speak of them.
        is_bracketed = state.display.view == "proof" or state.display.show == ("ismi.statistic",)
        skipped = () if is_bracketed else ("decoding", "stratum")
        compute(scheduler, [task for task in run.tasks if task.kind not in skipped])
        self.grid, self.table = Grid(run.report(), state.display.against, state.cursor), step.table
        self.found = self.grid.findings = state.study and state.study.findings()
        self.page = page(self.grid, state.display)

    def number(self, id, curve=0, x=None):
        return self.grid.report.number(self.grid.curves[curve].points[x or self.grid.x], id)

    def __call__(self, id, curve=0, x=None):
        return self.number(id, curve, x).value

    def high(self, id, curve=0, x=None):
        return self.number(id, curve, x).span[1]

    def low(self, id, curve=0, x=None):
        return self.number(id, curve, x).span[0]

    def slope(self, id, expected):
        return self.grid.slope(id).value == approx(expected, abs=0.07)

    def bounds(self, id):
        truth = id.partition(".")[0]
        return all(self(id, x=x) >= self(truth, x=x) for x in self.grid.xs)

    @property
    def steps(self):
        report, where = self.grid.report, self.grid.where
        return steps_of(report, where, headline(report, where))

    def first_step_loses_most(self, least):
        return contenders(self.steps) == self.steps[:1] and self.steps[0].span[0] > least

    def never_errs_on_its_sample(self):
        return not any(self("train", x=x) for x in self.grid.xs)

    def needs(self, m):
        return self("failure", x=m) <= self.grid.where.delta < self("failure", x=m - 1)

    def row(self, id, at=None):
        rows = self.table[1].rows if self.table else getattr(self.found, "rows", None)
        return next(
            r.number.value for r in rows or self.found[1] if (r.id, index_text(r.at)) == (id, at)
        )

    def picked_errors(self):
        return self.found.wrong[np.arange(len(self.found.selector)), self.found.selector].sum()
