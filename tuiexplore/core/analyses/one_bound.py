"""One bound, at numbers that the user gives."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.evaluation import arguments, value_of
from tuiexplore.core.bounds.facts import ASSUMPTIONS, LETTERS, Facts, Spectrum
from tuiexplore.core.bounds.registry import READ_SETTINGS, Bound
from tuiexplore.core.measure.sampled.certificates import smoothed_errors
from tuiexplore.core.problems.losses import ZERO_ONE
from tuiexplore.core.results.numbers import NotApplicable, exact
from tuiexplore.core.results.quantities import QUANTITIES, in_nats
from tuiexplore.core.specs.errors import InputError, unknown
from tuiexplore.core.specs.ranges import Range
from tuiexplore.core.specs.settings import SETTINGS
from tuiexplore.core.specs.spec import canonical

_STATEMENTS = ("consistent", "mean_direction", "zero_one", "posterior", "halfspace")
_WHOLE = ("counts", "vc", "compression", "stable_compression", "optimal_vote", "rounding_degree")


def evaluated(id: str, given: dict[str, Any]) -> float:
    """Evaluate the bound `id` at the given settings, facts and quantities.

    An assumption that is not a number is taken to hold. The loss is 0-1, and the noise is 0 unless
    given. Raises InputError if an input is missing or invalid, or the bound does not apply.
    """
    if canonical(str(id)) not in BOUNDS:
        raise unknown("bound", str(id), BOUNDS)
    bound = BOUNDS[canonical(id)]
    if "smoothed_errors" in bound.columns:
        given = _with_smoothed_errors(bound.id, given)
    chain = [bound.cap, bound] if bound.cap else [bound]
    own = [name for each in chain for name in each.others if name in given]
    values = dict(_read(LETTERS.get(k, k), v) for k, v in given.items() if k not in own)
    values |= {
        f"learner.{name.lower()}": Range(name, -1e300, 1e300).one(given[name]) for name in own
    }
    values = {"noise": 0.0, "catoni_lambda": SETTINGS["catoni_lambda"].read(None)} | values
    values["rho"] = 1 - 2 * values["noise"]
    required = [name for each in chain for name in each.assumptions]
    stated = {name: True for name in _STATEMENTS if name in required}
    stated |= {name: value for name, value in values.items() if name in ASSUMPTIONS}
    facts = replace(Facts().with_loss(ZERO_ONE), **stated)  # type: ignore[arg-type]

    needed = [name for each in chain for name in (*each.settings, *each.reads.values())]
    needed += bound.columns
    needed += [name for name in required if isinstance(getattr(facts, name), NotApplicable)]
    if missing := [name for name in needed if name not in values and name not in BOUNDS]:
        raise InputError(f"{bound.id} needs {', '.join(dict.fromkeys(missing))}.")
    if bound.kind == "certificate":
        return _certified(bound, values, facts)
    if any(values[name] == math.inf for name in bound.reads.values() if name in values):
        return math.inf
    numbers = {name: exact(value) for name, value in values.items() if name in QUANTITIES}
    for each in chain:
        numbers[each.id] = found = value_of(each, values, facts, numbers)
    if found.method == "unavailable":
        raise InputError(f"{bound.id} has no value here: it {found.note}.")
    return math.inf if found.value is None else found.value


def _certified(bound: Bound, values: dict[str, Any], facts: Facts) -> float:
    """Evaluate a certificate on one trial's values."""
    if isinstance(given := arguments(bound, values, facts, ()), NotApplicable):
        raise InputError(f"{bound.id} has no value here: it {given.note}.")
    columns = {name: np.array([values[name]]) for name in bound.columns}
    if math.isnan(found := float(np.ravel(np.asarray(bound.formula(**given.fixed, **columns)))[0])):
        raise InputError(f"{bound.id} has no value here.")
    return found


def _with_smoothed_errors(id: str, given: dict[str, Any]) -> dict[str, Any]:
    """Replace one sample's `margins` by their smoothed errors and by m, their number."""
    if np.ndim(given.get("margins", 0)) != 1 or not len(given["margins"]):
        raise InputError(f"{id} needs margins: the list of y·w·x/‖w‖‖x‖ for the examples.")
    margins = np.array([Range("a margin", -1, 1).one(each) for each in given["margins"]])
    if given.get("m", len(margins)) != len(margins):
        raise InputError(f"There are {len(margins):,} margins, and m is {given['m']}. Leave out m.")
    others = {name: value for name, value in given.items() if name != "margins"}
    return others | {"m": len(margins), "smoothed_errors": smoothed_errors(margins)}


def _read(name: str, value: Any) -> tuple[str, Any]:
    """Validate one input, and return its name and its parsed value."""
    if name == "smoothed_errors":
        return name, value
    if name == "posterior_kl":
        return name, Range(name, 0, 1e15).one(value)
    if name in READ_SETTINGS and name in SETTINGS:
        allowed = SETTINGS[name].allowed
        assert allowed is not None
        return name, allowed.one(value)
    if name in _STATEMENTS:
        if value is not True:
            raise InputError(f"{name} can only be True. Leave it out where it does not hold.")
        return name, True
    if name == "spectrum":
        return name, Spectrum(np.array([Range("a mean", -1, 1).one(mean) for mean in value]))
    if name == "variances":
        return name, np.array([Range("a variance", 0, 1e15).one(each) for each in value])
    known = [*QUANTITIES, *ASSUMPTIONS.keys() - {"loss_range", "loss_width"}]
    if name not in known:
        raise unknown("setting, fact or quantity", name, [*READ_SETTINGS, *known])
    if in_nats(name) and value == math.inf:
        return name, value
    most = 1 if name in ("train", "tv_stability", "least_risk", "tail_weight") else 1e15
    return name, Range(name, 0, most, whole=name in _WHOLE).one(value)
