"""Empirical risk minimisation over a finite class."""

from dataclasses import replace

from tuiexplore.core.bounds.facts import Facts
from tuiexplore.core.learners.class_learner import CountingClassLearner
from tuiexplore.core.learners.hints import Hints
from tuiexplore.core.learners.learner import LEARNERS
from tuiexplore.core.numerics.arrays import Array, Rng
from tuiexplore.core.problems import Problem, Sample
from tuiexplore.core.problems.hypotheses import Hypothesis
from tuiexplore.core.problems.tally import Tally


@LEARNERS.add
class Erm(CountingClassLearner):
    """Picks the member of a class with the fewest mistakes; a tie goes to the first."""

    name = "erm"
    group = "From a finite class"
    source = "Tan (2023), sections 2.3 to 2.5"
    hints = Hints(
        first_choice="erm:class=intervals",
        bounds=(
            *(
                "gap.mi.class",
                "gap.mi",
                "gap.vc",
                "risk.mi.class",
                "risk.mi",
                "risk_quantile.occam",
            ),
            *("risk_quantile.vc", "risk_quantile.agnostic", "risk_quantile.mi.class"),
        ),
    )

    def fit(self, sample: Sample, coins: Rng) -> Hypothesis:
        return self.members.member(int(self.mistakes(sample).argmin()), sample.problem.domain)

    def decide(self, tally: Tally, coins: Array) -> Array:
        best = self.members.mistakes(tally).argmin(axis=1)
        return self.members.tables(best, tally.problem.domain)

    def facts(self, problem: Problem, m: int) -> Facts:
        facts = replace(super().facts(problem, m), consistent=self.realisable(problem))
        least = self.least_risk(problem)
        return facts if least is None else replace(facts, least_risk=least)
