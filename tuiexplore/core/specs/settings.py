"""The settings of an experiment. The command line, the form and presets all derive from these."""

from dataclasses import dataclass
from typing import Any

from tuiexplore.core.specs import limits
from tuiexplore.core.specs.ranges import Range


@dataclass(frozen=True)
class Setting:
    """The label, help, default and allowed values of one setting."""

    label: str
    help: str
    default: str
    allowed: Range | None = None
    """The range of a numeric setting, or None if the setting is a SPEC."""
    several: bool = False
    """Whether it takes a list of values."""

    def read(self, typed: object) -> Any:
        """Parse a numeric setting, using the default if `typed` is None.

        Returns a tuple if the setting takes several values, and None for the range's special word,
        such as auto.
        """
        assert self.allowed is not None
        typed = self.default if typed is None else typed
        if self.allowed.word and str(typed).strip().lower() == self.allowed.word:
            return None
        return self.allowed.many(typed) if self.several else self.allowed.one(typed)


def _fraction(name: str) -> Range:
    return Range(name, 0, 1, open_low=True, open_high=True)


_NO_LIMIT, _AUTO = "unlimited", "auto"
SETTINGS = {
    "learner": Setting("Learner", "The learning algorithm.", "chow", several=True),
    "distribution": Setting(
        "Distribution", "The law of the points.", "suits the first learner", several=True
    ),
    "target": Setting("Target", "The function to learn.", "suits the distribution", several=True),
    "n": Setting(
        "n",
        "The dimension: how many bits or coordinates a point has.",
        "10",
        Range("n", 1, limits.DIMENSION, whole=True),
        True,
    ),
    "m": Setting(
        "m",
        "The number of training examples.",
        "10..10000",
        Range("m", 1, limits.SAMPLE_SIZE, whole=True),
        True,
    ),
    "epsilon": Setting(
        "ε",
        "The error that is allowed, above the least that is possible.",
        "0.1",
        _fraction("epsilon"),
        True,
    ),
    "delta": Setting("δ", "The share of runs that may fail.", "0.05", _fraction("delta"), True),
    "noise": Setting(
        "noise",
        "Chance that a label is flipped.",
        "0",
        Range("noise", 0, 0.5, open_high=True),
        True,
    ),
    "trials": Setting(
        "trials",
        "Runs of the learner at each point; 0 gives only bounds and exact values.",
        "2000",
        Range("trials", 0, limits.TRIALS, whole=True),
    ),
    "seed": Setting("seed", "Seed of every draw.", "0", Range("seed", 0, 2**53, whole=True)),
    "exact_limit": Setting(
        "exact limit",
        "Most cases to enumerate for an exact value; 0 turns off every exact outcome.",
        "200000",
        Range("exact_limit", 0, limits.EXACT_CASES, whole=True),
    ),
    "fits": Setting(
        "fits",
        "Most fits at a point, of all kinds; the trials come first.",
        _NO_LIMIT,
        Range("fits", 1, 10**12, whole=True, word=_NO_LIMIT),
    ),
    "selectors": Setting(
        "selectors",
        "Fits on each supersample, for gap.fcmi and pair_cmi; auto gives gap.fcmi 32.",
        _AUTO,
        Range("selectors", 4, limits.SELECTORS, whole=True, word=_AUTO),
    ),
    "supersamples": Setting(
        "supersamples",
        "Supersamples to draw, for gap.fcmi and pair_cmi; auto follows the trials.",
        _AUTO,
        Range("supersamples", 2, limits.SUPERSAMPLES, whole=True, word=_AUTO),
    ),
    "alpha": Setting(
        "α", "Order of Sibson's information.", "2", Range("alpha", 1, 1e6, open_low=True)
    ),
    "catoni_lambda": Setting(
        "Catoni's λ",
        "The λ of Catoni's certificate, which is fixed before the sample is seen.",
        "1",
        Range("catoni_lambda", 0, 1e6, open_low=True),
    ),
}


def flag(name: str) -> str:
    """Return a setting's command-line option, such as -m or --exact-limit."""
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
