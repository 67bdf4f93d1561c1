"""Holds the caption of each step of each shipped lecture to its numbers."""

import itertools
import math

import numpy as np
import pytest
from helpers import compute
from pytest import approx

from tuiexplore.core.analyses.proof_steps import contenders, headline, steps_of
from tuiexplore.core.analyses.spectra.on_gaussian import envelope
from tuiexplore.core.results.indices import index_text
from tuiexplore.engine.pools import InProcess
from tuiexplore.engine.scheduler import Scheduler
from tuiexplore.engine.stream import Run
from tuiexplore.files.named_presets import catalogue, find_preset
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


def touches_the_envelope(s):
    errors, mistakes = s.found.errors
    return 0.99 < max(mistakes / [envelope(error, 1) for error in errors]) <= 1 + 1e-12


def is_least_at_degree_two_or_three(s):
    risks = [s.grid.report.number(where, "risk").value for where in s.grid.curve.points.values()]
    return np.argmin(risks) in (2, 3) and risks[-1] > 1.5 * min(risks)


def needs_74(s):
    return s.needs(74)


def needs_299(s):
    return s.needs(299)


def nears_the_best_bit_at_the_cursor(least_risk):
    def holds(s):
        half, double = (
            s.number("excess_failure", x=x)
            for x in (200 if s.grid.x == 450 else s.grid.x // 2, 2 * s.grid.x)
        )
        is_about_delta = s("excess_failure") == approx(0.05, abs=0.02)
        return s("least_risk") == least_risk and is_about_delta and double.high < 0.05 < half.low

    return holds


def needs_21(s):
    return s.needs(21) and [round(s("failure", x=m), 4) for m in (20, 21)] == [0.0115, 0.0092]


def shows_that_conditioning_raises_information(s):
    return s.row("mi", "X;Z") == approx(0) and s.row("cmi", "X;Z|Y") == approx(BIT)


def has_the_growth_of_intervals(s):
    return s.row("vc") == 2 and [s.row("growth", str(m)) for m in (3, 4, 5)] == [7, 11, 16]


def falls_faster_than_its_bound(s):
    return s.slope("gap", -1) and s.slope("gap.ismi.hermite", -0.5)


def reveals_under_three_bits_and_less_with_more_examples(s):
    return s("mi.class") == approx(3 * BIT) and s("mi", x=10) < s("mi", x=4) < s("mi", x=2)


def loses_under_a_tenth_in_its_caps(s):
    factors = [step.factor.value for step in s.steps]
    return len(factors) == 7 and math.prod(factors[4:]) < 1.1 < factors[0]


# For each step, what its caption says. None marks one that states no result.
def grows_from_12_to_nearly_40(s):
    here, later = (s("gap.ismi.hermite", x=m) / s("gap", x=m) for m in (1000, 10_000))
    return round(here) == 12 and 37 < later < 40 and later / here == approx(10**0.5, rel=0.05)


def has_104_functions_with_their_own_parameters(s):
    return s.row("size") == s.row("chow_unique") == 104


def costs_at_most_the_logarithm_of_its_cover(s):
    return s("mi.class") == approx(math.log(41)) and s.high("train") < 0.1


def is_stable_and_overfits(s):
    return all(
        s(id, x=m) == v for m in s.grid.xs for id, v in (("gap.tv_stability", 0), ("abs_gap", 0.5))
    )


def has_a_looser_bound_from_cmi(s):
    return round(s("gap.cmi.massey") / s("gap.mi.massey"), 1) == 1.8


def falls_faster_than_the_root(s):
    return s.grid.slope("gap").span[1] < -0.8 and s.slope("gap.mi.massey", -0.5)


def falls_as_the_root(s):
    return s.slope("gap", -0.5)


def has_a_tail_bound_below_vcs(s):
    return all(s("gap_quantile.leakage.counts", x=m) < s("gap_quantile.vc", x=m) for m in s.grid.xs)


def reveals_about_n_over_2m(s):
    return all(
        2 < m * s.low("ismi.statistic", x=m) < m * s.high("ismi.statistic", x=m) < 5
        for m in s.grid.xs
    )


def needs_degree_two_for_a_ball(s):
    return s("risk") == approx(0.5, abs=0.01) and round(s("risk", 1), 2) == 0.11


def falls_at_first(s):
    return [round(s("risk", x=m), 2) for m in (2, 10)] == [1.18, 1.03]


def rises_with_no_training_error(s):
    return s("risk") == approx(4.85) and s("train") == 0


def has_an_infinite_mean_and_a_finite_median(s):
    infinite = [m for m in s.grid.xs if s.number("risk", x=m).method == "infinite"]
    return infinite == [19, 20, 21] and s.low("risk_median") < 11 < s.high("risk_median")


def falls_a_second_time(s):
    risks = [s("risk", x=m) for m in s.grid.xs if m > 21]
    return risks == sorted(risks, reverse=True) and round(s("risk"), 3) == 0.313


def falls_straight_without_noise(s):
    return all(s("risk", x=m) == approx(max(1 - m / 20, 0)) for m in s.grid.xs)


def has_no_peak_with_a_penalty(s):
    pairs = itertools.pairwise(s.grid.xs)
    return round(s("risk"), 1) == 0.7 and all(
        s.low("risk", x=b) < s.high("risk", x=a) for a, b in pairs
    )


CAPTIONS = {
    "memorising": [
        lambda s: s.never_errs_on_its_sample() and s("risk") == approx(0.5, abs=0.01),
        lambda s: s("gap") == approx(0.5, abs=0.01),
        lambda s: (s("risk"), s("train"), s("gap")) == (0.5, 0.5, 0),
        lambda s: s("mi") > 3 * BIT and s("mi", 1) == 0,
        lambda s: s.high("risk") < 0.03 and max(s.high("gap"), s.high("train")) < 0.02,
    ],
    "epsilon-delta": [
        lambda s: (
            (s.found.truth > s.found.predicted).any() and (s.found.truth >= s.found.predicted).all()
        ),
        lambda s: round(s("failure"), 2) == 0.12,
        lambda s: s.needs(29) and s("risk_quantile") <= 0.1,
        lambda s: s.needs(59),
        lambda s: s.needs(51),
        lambda s: (
            s.needs(29)
            and [s.found[f"risk_quantile.{id}"].value for id in ("compression", "vc")] == [70, 291]
        ),
    ],
    "agnostic": [
        needs_74,
        needs_299,
        nears_the_best_bit_at_the_cursor(0.34375),
        nears_the_best_bit_at_the_cursor(0.421875),
        nears_the_best_bit_at_the_cursor(0.4609375),
    ],
    "notes-2": [
        None,
        lambda s: s.never_errs_on_its_sample() and s("risk") > 0 and s.slope("risk", -1),
        lambda s: s("risk", 1) == approx(0.1) and s.high("risk") < 0.11,
        lambda s: s.low("failure", x=50) > 0.05 > s.high("failure", x=100),
        lambda s: s.slope("uniform_gap", -0.5) and s("uniform_gap") > s("abs_gap"),
        lambda s: (
            s.row("vc") == 2
            and all(s.row("growth", str(m)) == s.row("growth.sauer", str(m)) for m in range(1, 17))
            and 100 * s.row("cover", "0.1") < s.row("cover.haussler", "0.1")
            and s.row("approximation") == 8
        ),
        lambda s: (s.row("vc"), s.row("growth", "3"), s.row("growth", "4")) == (3, 8, 14),
        lambda s: s("risk_quantile.vc") > 5 * s.high("risk_quantile"),
    ],
    "proper-improper": [
        lambda s: {s("risk", x=x) for x in s.grid.xs} == {0.25},
        lambda s: s.high("risk", 1) < 0.25 == s("risk"),
        lambda s: s.high("risk") < 0.01,
        lambda s: (
            s("mi.class") == approx(448 * BIT)
            and s.found["risk_quantile.occam"].value > 3000
            and s.high("failure", x=200) < 0.05
        ),
    ],
    "notes-3": [
        lambda s: len(s.found.kept) <= 4 and not s.picked_errors(),
        lambda s: len(s.found.kept) <= 3 and not s.picked_errors(),
        lambda s: s.bounds("risk_quantile.compression"),
        lambda s: 1 <= s("risk.leave_one_out") / s("risk") < 1.1,
        lambda s: (s.row("vc"), s.row("dual_vc")) == (4, 3),
        lambda s: not s.picked_errors() and "voter 3" in dict(s.found.workings),
        lambda s: s.never_errs_on_its_sample() and round(s("risk"), 2) == 0.01,
        None,
    ],
    "chow": [
        None,
        has_104_functions_with_their_own_parameters,
        lambda s: s("risk", 1) == 1 / 16 and s.high("risk") < 0.002,
        lambda s: s("coefficient_count") == 11 and 9 < s("gap.mi.massey") / s("gap") < 11,
        lambda s: s.slope("gap", -0.5) and s("gap.mi.massey") < 4 * s.low("gap"),
    ],
    "entropy-ladder": [
        lambda s: s("coefficient_count") == 4,
        lambda s: 1 < s("mi.massey") / s("mi.binomial") < 1.1,
        lambda s: 1 < s("mi.binomial") / s("mi.statistic") < 1.1,
        lambda s: s("mi") < s("mi.statistic") / 2,
        lambda s: round(s("gap.mi") / s("gap")) == 3 > s("gap.mi.massey") / s("gap.mi"),
    ],
    "mi-cmi-ismi": [
        lambda s: all(s("ismi", x=x + 1) < s("ismi", x=x) for x in range(1, 8)),
        lambda s: (
            s("gap.ismi") < s.low("gap.cmi")
            and all(s("gap.ismi", x=x) <= s("gap.mi", x=x) + 1e-12 for x in s.grid.xs)
        ),
        lambda s: s.number("mi").method == "infinite" and s("cmi") < 3 * BIT and s("gap.cmi") < 1,
        lambda s: s("cmi") == approx(100 * BIT) and s("gap.cmi") > 1 > s("gap.ismi.hermite"),
    ],
    "notes-4": [
        lambda s: round(s.row("mi", "X;Y") / BIT, 2) == 0.19,
        lambda s: s.row("mi", "X;Y") == 0 and s.row("cmi", "X;Y|Z") == approx(BIT),
        lambda s: s("mi") > s("mi", 1) > s("mi", 2) == 0,
        lambda s: (
            s.bounds("abs_gap.mi") and all(s(id) < s(id, x=1) for id in ("abs_gap", "abs_gap.mi"))
        ),
        costs_at_most_the_logarithm_of_its_cover,
        lambda s: all(x * s("ismi", x=x) <= s("mi", x=x) + 1e-12 for x in s.grid.xs),
        lambda s: s.bounds("tv_stability.ismi"),
        lambda s: s("gap") < s("gap.tv_stability") == approx(s("gap.mi") / 2, rel=0.1),
        is_stable_and_overfits,
        lambda s: s.low("replicability", 1) > s.high("replicability"),
        lambda s: s("min_entropy") < s("collision_entropy") < s("output_entropy"),
    ],
    "privacy": [
        lambda s: [round(s("risk", x=p), 2) for p in (0.1, 10)] == [0.36, 0.14],
        lambda s: (
            s("mi", x=0.1) < 0.002
            and round(s("mi", x=10) / BIT, 2) == 0.44
            and s("mi", x=0.2) / s("mi", x=0.1) == approx(4, rel=0.05)
        ),
        lambda s: s.bounds("gap.privacy"),
        lambda s: s.high("risk") < 0.11,
    ],
    "lmn": [
        lambda s: sum(s.row("weight", k) for k in "0123") > 0.9,
        lambda s: s.high("risk", 1) < s.low("risk") / 10,
        lambda s: (
            [s("coefficient_count", i) for i in (0, 1)] == [10, 130]
            and all(s.low(id, 1) > 3 * s.high(id) for id in ("gap", "gap.mi.massey"))
        ),
        is_least_at_degree_two_or_three,
    ],
    "hermite": [
        None,
        touches_the_envelope,
        lambda s: (
            s.number("mi").method == "infinite"
            and s.slope("ismi.statistic", -1)
            and s.bounds("gap.ismi.hermite")
        ),
        lambda s: s("gap.ismi.hermite") is None and s.bounds("gap.vc") and s.slope("risk", -0.5),
    ],
    "is-it-tight": [
        lambda s: s.slope("gap", -1),
        lambda s: (
            round(s("gap.ismi.hermite") / s("gap"), 1) == 4.5 and s.slope("gap.ismi.hermite", -0.5)
        ),
        grows_from_12_to_nearly_40,
        lambda s: s.grid.axis == "n" and s.slope("gap", 1) and s.slope("gap.ismi.hermite", 0.5),
        lambda s: 1 < s("gap.ismi.hermite") / s("gap.ismi.statistic") < 1.1,
        lambda s: (
            s("gap") == approx(9 / 20_000, rel=0.02)
            and 0.5 < s("gap.ismi.hermite") ** 2 / s("gap") < 2
        ),
    ],
    "where-it-is-lost": [
        lambda s: round(s("gap.mi.massey") / s("gap")) == 10,
        lambda s: len(s.steps) == 7 and s.first_step_loses_most(2.5),
        lambda s: s("gap.mi.massey") / s.steps[-3].lower.low < 1.02,
        lambda s: (
            s.first_step_loses_most(6)
            and -1 < s.grid.slope("gap").value < -0.85
            and s.low("tv_stability", x=100) / s.low("tv_stability") == approx(10**0.5, rel=0.15)
        ),
        lambda s: s.first_step_loses_most(2.5),
        lambda s: s.first_step_loses_most(3) and round(s.steps[-1].factor.value, 2) == 1.06,
        lambda s: s("gap.mi.class") / s.low("gap") < 1.5,
    ],
    "gaussian-mean": [
        lambda s: s("gap") == approx(0.4),
        lambda s: s.number("mi").method == "infinite" and round(s("ismi") / BIT, 2) == 0.15,
        lambda s: s("gap.ismi") is None and round(s("gap.cumulant") / s("gap"), 1) == 2.2,
        lambda s: round(s("mi") / BIT, 1) == 3.5 and s("gap") == approx(0.4),
        lambda s: (
            s.slope("gap", -1)
            and s.slope("gap.cumulant", -0.5)
            and round(s("gap.cumulant") / s("gap")) == 22
        ),
        lambda s: s("gap.cumulant.variance") / s("gap.cumulant") < 1.02,
    ],
    "pac-bayes": [
        lambda s: s("risk") == approx(0.34, abs=0.005),
        lambda s: all(
            0.43 <= s(f"certificate.{name}") <= 0.45
            and s.high(f"certificate_failure.{name}") < 0.01
            for name in ("mcallester", "pac_bayes_kl", "catoni")
        ),
        lambda s: (
            s("certificate.pac_bayes_kl") - s("risk") < 0.04 and s("certificate.catoni") > 0.44
        ),
        # Within four standard errors.
        lambda s: abs(s("mi.kl") - s("mi")) < s.high("mi.kl") - s.low("mi.kl"),
        lambda s: s("mi") < 0.01 and s("mi.kl") == approx(math.log(3), abs=0.02),
    ],
    "exercises": [
        needs_21,
        shows_that_conditioning_raises_information,
        has_the_growth_of_intervals,
        falls_faster_than_its_bound,
        reveals_under_three_bits_and_less_with_more_examples,
        loses_under_a_tenth_in_its_caps,
    ],
    "double-descent": [
        falls_at_first,
        rises_with_no_training_error,
        has_an_infinite_mean_and_a_finite_median,
        falls_a_second_time,
        falls_straight_without_noise,
        has_no_peak_with_a_penalty,
    ],
    "open-questions": [
        has_a_looser_bound_from_cmi,
        falls_faster_than_the_root,
        falls_as_the_root,
        has_a_tail_bound_below_vcs,
        reveals_about_n_over_2m,
        needs_degree_two_for_a_ball,
    ],
}


def marks_above_their_bounds(chart):
    """Chance allows one, but an audience would take it for a refutation."""
    for truth, bound in itertools.permutations(chart.series if chart else (), 2):
        if bound.id.startswith(f"{truth.id}.") and truth.chosen and bound.chosen:
            heights = {x: abs(n.value) for x, n in truth.points if n.differs_from_zero}
            heights |= dict(chart.upper_limits(truth))
            yield from (x for x, n in bound.points if n.value and heights.get(x, 0) > 1.1 * n.value)


def test_the_presets_are_listed_in_teaching_order():
    assert [each.name for each in catalogue()] == list(CAPTIONS)


@pytest.mark.slow
@pytest.mark.parametrize("name", CAPTIONS)
def test_each_step_bears_out_its_caption(name):
    scheduler, steps = Scheduler(InProcess()), find_preset(name).steps
    assert ("n is our m" in steps[0].caption) == name.startswith("notes")
    for step, holds in zip(steps, CAPTIONS[name], strict=True):
        slide = Slide(step, scheduler)
        assert not list(marks_above_their_bounds(slide.page.chart)), step.caption
        assert holds is None or holds(slide), step.caption
