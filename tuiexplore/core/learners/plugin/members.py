"""A posterior's members on one problem: their risks, and a check that they never change."""

from typing import NamedTuple

import numpy as np
import scipy

from tuiexplore.core.learners.learner import FitLaw
from tuiexplore.core.numerics.arrays import Array
from tuiexplore.core.numerics.seeds import generator
from tuiexplore.core.problems import Sample
from tuiexplore.core.problems.losses import Loss

_PROBES = 64


class Members(NamedTuple):
    """As one fit gave them. Its draws depend on the problem alone, so any fit gives the same."""

    probes: Array
    guesses: Array
    """[member, probe]."""
    prior: Array
    risks: Array
    errors: Array

    @classmethod
    def of(cls, output: FitLaw, sample: Sample, loss: Loss) -> "Members":
        problem, m = sample.problem, len(sample.y)
        fresh = generator(problem.seed, f"members|{problem.identity}")
        probes = problem.draw(_PROBES, fresh).x
        scores = (problem.score(member, m, fresh, loss) for member in output.members)
        risks, errors, _ = zip(*scores, strict=True)
        assert output.prior is not None
        guesses = np.array([member.predict(probes) for member in output.members], dtype=float)
        return cls(probes, guesses, output.prior, np.array(risks), np.array(errors))

    def changed_in(self, output: FitLaw) -> str | None:
        """What this output has otherwise, if anything."""
        guesses = np.array([member.predict(self.probes) for member in output.members], dtype=float)
        if guesses.shape != self.guesses.shape or not np.allclose(guesses, self.guesses, 1e-9, 0):
            return "members"
        same = output.prior is not None and np.allclose(output.prior, self.prior, 1e-9, 0)
        return None if same else "prior"

    def averages(self, output: FitLaw, sample: Sample) -> dict[str, float]:
        """What the certificates read of one trial."""
        chances = output.chances
        trains = [sample.losses(member).mean() for member in output.members]
        return {
            "divergence": max(float(scipy.special.rel_entr(chances, self.prior).sum()), 0.0),
            "most divergence": -float(np.log(self.prior[self.prior > 0].min())),
            "train": float(chances @ trains),
            "risk": float(chances @ self.risks),
            "risk_error": float(chances @ self.errors),
        }
