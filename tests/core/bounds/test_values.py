"""Every bound, cap and certificate has the value of its statement."""

import inspect
import itertools
import math
from collections import Counter

import numpy as np
import pytest
import reference_formulas as reference
from brute import entropy
from helpers import row, rows_of, value
from scipy.stats import binom

from tuiexplore import evaluate
from tuiexplore.core.bounds import BOUNDS
from tuiexplore.core.bounds.certificates import posterior_scales
from tuiexplore.core.measure.sampled.certificates import smoothed_errors

THEOREMS = reference.GAP_THEOREMS | reference.RISK_THEOREMS | reference.OTHER_THEOREMS
FORMULAS = reference.CAPS | THEOREMS
CERTIFIED = reference.ZERO_ONE_CERTIFICATES | reference.POSTERIOR_CERTIFICATES
# These have no formula of numbers alone. Each has a test of its own below.
MEASURED = ("mi.statistic", "ismi.statistic", "mi.kl", "gap.rademacher", "certificate.halfspace")
MEASURED += ("gap.fcmi",)  # In tests/core/measure/test_fcmi.py.

# Each argument at two points. No two are alike, so that one cannot stand in for another.
ARGUMENTS = {
    "m": (40, 75),
    "n": (7, 4),
    "delta": (0.03, 0.21),
    "noise": (0.13, 0.31),
    "alpha": (3.5, 1.4),
    "mi": (1.7, 0.37),
    "ismi": (0.023, 0.19),
    "cmi": (1.3, 0.29),
    "prediction_cmi": (1.1, 0.26),
    "pair_cmi": (0.017, 0.11),
    "loss_cmi": (0.011, 0.07),
    "sibson": (2.3, 0.61),
    "leakage": (2.9, 0.83),
    "tv_stability": (0.09, 0.27),
    "replace_one": (0.16, 0.035),
    "stability": (0.021, 0.055),
    "train": (0.15, 0.04),
    "gap": (0.06, 0.014),
    "posterior_kl": (2.1, 5.3),
    "counts": (11, 6),
    "spectrum": ((0.1, -0.55, 0.55, 0.8), (0, 1, -0.3)),
    "variances": ((0.35, 0.9, 1.6), (0, 1.2)),
    "vc": (5, 9),
    "optimal_vote": (8, 3),
    "compression": (4, 7),
    "stable_compression": (6, 5),
    "rounding_degree": (3, 1),
    "log_class_size": (3.1, 1.9),
    "least_risk": (0.08, 0.22),
    "tail_weight": (0.18, 0.05),
    "privacy": (0.33, 0.12),
    "gibbs_privacy": (0.7, 2.4),
    "error_variance": (1.45, 0.65),
    "squared_bias": (0.45, 2.6),
}
LEAST_LOSS, LOSS_WIDTH = -0.5, 3.25


def arguments_of(formula, case=0):
    return {name: ARGUMENTS[name][case] for name in inspect.signature(formula).parameters}


def close_to(expected):
    return pytest.approx(float(expected), rel=1e-10, abs=0)


def own_function_at(id, given, least=0.0, width=1.0):
    """The bound's own function, under a loss of this range. Each fact that is no number holds."""
    formula = BOUNDS[id].formula
    known = given | {"loss_range": (least, least + width), "loss_width": width}
    if "train" in given:
        known["train"] = least + width * given["train"]
    if id in BOUNDS.certificates:
        columns = known.keys() & {"train", "posterior_kl", "smoothed_errors"}
        known |= {name: np.array([known[name]]) for name in columns}
    parameters = inspect.signature(formula).parameters.values()
    required = [each.name for each in parameters if each.default is each.empty]
    return np.asarray(formula(**{name: known.get(name, True) for name in required})).item()


def compositions(caps):
    """Each registered theorem that is fed one of these caps: its id, its formula and the cap."""
    for (theorem, formula), cap in itertools.product(THEOREMS.items(), caps):
        quantity, name = cap.split(".")
        if quantity in arguments_of(formula) and f"{theorem}.{name}" in BOUNDS:
            yield f"{theorem}.{name}", formula, cap


def test_every_registered_bound_has_a_reference():
    """Type the new bound's statement into reference_formulas.py."""
    composed = [id for id, _, _ in compositions([*reference.CAPS, *MEASURED])]
    assert {*BOUNDS} == {*FORMULAS, *CERTIFIED, *MEASURED, *composed}


@pytest.mark.parametrize("id", [*FORMULAS, *CERTIFIED])
def test_every_argument_moves_the_reference(id):
    formula = (FORMULAS | CERTIFIED)[id]
    given = arguments_of(formula)
    unmoved = formula(**given)
    for name in given:
        assert abs(formula(**given | {name: ARGUMENTS[name][1]}) / unmoved - 1) > 1e-3, name


@pytest.mark.parametrize("case", [0, 1])
@pytest.mark.parametrize("id", FORMULAS)
def test_a_bound_has_its_value(id, case):
    given = arguments_of(FORMULAS[id], case)
    assert evaluate(id, **given) == close_to(FORMULAS[id](**given))


@pytest.mark.parametrize(
    ("id", "theorem", "cap"),
    [pytest.param(*each, id=each[0]) for each in compositions(reference.CAPS)],
)
def test_a_composed_bound_has_the_theorems_value_at_the_cap(id, theorem, cap):
    quantity, of_cap = cap.split(".")[0], arguments_of(reference.CAPS[cap])
    others = {name: given for name, given in arguments_of(theorem).items() if name != quantity}
    expected = theorem(**others, **{quantity: reference.CAPS[cap](**of_cap)})
    assert evaluate(id, **others | of_cap) == close_to(expected)


@pytest.mark.parametrize("case", [0, 1])
@pytest.mark.parametrize("id", CERTIFIED)
def test_a_certificate_has_its_value(id, case):
    given = arguments_of(CERTIFIED[id], case)
    assert own_function_at(id, given) == close_to(CERTIFIED[id](**given))


@pytest.mark.parametrize("id", reference.GAP_THEOREMS)
def test_a_bound_on_the_gap_grows_with_the_width_of_the_loss(id):
    given = arguments_of(THEOREMS[id])
    expected = LOSS_WIDTH * THEOREMS[id](**given)
    assert own_function_at(id, given, LEAST_LOSS, LOSS_WIDTH) == close_to(expected)


@pytest.mark.parametrize("id", [*reference.RISK_THEOREMS, *reference.POSTERIOR_CERTIFICATES])
def test_a_bound_on_the_risk_moves_with_the_range_of_the_loss(id):
    formula = (THEOREMS | CERTIFIED)[id]
    given = arguments_of(formula)
    expected = LEAST_LOSS + LOSS_WIDTH * formula(**given)
    assert own_function_at(id, given, LEAST_LOSS, LOSS_WIDTH) == close_to(expected)


def test_the_risk_via_cmi_has_its_own_form_without_training_error():
    found = evaluate("risk.cmi", cmi=1.3, train=0, m=40, consistent=True)
    assert found == close_to(1.3 / (40 * math.log(2)))


def test_the_binomial_cap_on_cmi_has_its_value_where_it_uses_a_series():
    """From K = 300 on. Here K is about 320 ± 13, and the sum is made in double precision."""
    m, mean = 700, 0.3
    fair = [binom.entropy(k, 0.5) if k else 0 for k in range(m + 1)]
    expected = binom.pmf(range(m + 1), m, (1 - mean**2) / 2) @ fair
    assert evaluate("cmi.binomial", spectrum=[mean], m=m) == pytest.approx(expected, rel=1e-8)


@pytest.mark.slow
def test_the_margin_certificate_is_the_least_over_its_values_of_t():
    margins, m, delta = [-0.1, 0.2, 0.45, 0.7], 200, 0.03
    given = {"smoothed_errors": smoothed_errors(np.repeat(margins, 50)), "m": m, "delta": delta}
    found = own_function_at("certificate.halfspace", given)
    at = reference.margin_certificate(margins, m, delta)
    assert found == close_to(min(map(at, posterior_scales(m))))
    over_every_t = reference.least(at, 0.1, 20)
    assert over_every_t <= found <= 1.001 * over_every_t


def noisy_majority(p, noise):
    """The law of y·(1, x), for majority on three bits that are each +1 with chance p."""
    law = Counter()
    for x, flip in itertools.product(itertools.product((-1, 1), repeat=3), (-1, 1)):
        y = flip * (1 if sum(x) > 0 else -1)
        chance = math.prod(p if bit > 0 else 1 - p for bit in x)
        law[tuple(y * each for each in (1, *x))] += chance * (noise if flip < 0 else 1 - noise)
    return law


def entropy_of_sum(law, m):
    samples = itertools.product(law, repeat=m)
    return entropy((tuple(np.sum(s, axis=0)), math.prod(map(law.get, s))) for s in samples)


def assert_composed_rows(rows, cap, **given):
    """Each theorem that applies is at the cap's own value."""
    given[cap.split(".")[0]] = row(rows, cap)["value"]
    given["train"] = value(rows, "train")
    checked = [each for each in compositions([cap]) if row(rows, each[0])["value"] is not None]
    assert checked
    for id, theorem, _ in checked:
        expected = theorem(**{name: given[name] for name in arguments_of(theorem)})
        assert row(rows, id)["value"] == close_to(expected), id


def test_the_caps_on_the_counts_have_the_values_of_their_law():
    law, m = noisy_majority(p=0.3, noise=0.13), 3
    problem = {"distribution": "cube:p=0.3", "target": "majority", "n": 3, "noise": 0.13}
    rows = rows_of(learner="lmn", **problem, m=m, delta=0.03, trials=0)
    whole, without_one = entropy_of_sum(law, m), entropy_of_sum(law, m - 1)
    assert value(rows, "mi.statistic") == close_to(whole)
    assert value(rows, "ismi.statistic") == close_to(whole - without_one)
    covariance = m / 4 * np.cov(np.transpose(list(law)), aweights=list(law.values()), ddof=0)
    volume = np.linalg.det(2 * math.pi * math.e * (covariance + np.eye(4) / 12))
    assert value(rows, "mi.covariance") == close_to(math.log(volume) / 2)
    for cap in ("mi.statistic", "ismi.statistic"):
        assert_composed_rows(rows, cap, m=m, delta=0.03)


def test_hermites_statistic_has_its_value_at_two_examples():
    """The sum of two half-normals has the density (2/√π) exp(−t²/4) erf(t/2)."""
    mp, n = reference.MP, 7

    def term(t):
        density = 2 / mp.sqrt(mp.pi) * mp.exp(-(t**2) / 4) * mp.erf(t / 2)
        return -density * mp.log(density)

    gain = mp.quad(term, [0, 1, 5, 30]) - mp.log(mp.pi * mp.e / 2) / 2
    rows = rows_of(learner="hermite", n=n, m=2, trials=0)
    expected = float((n - 1) / 2 * mp.log(2) + gain)
    assert value(rows, "ismi.statistic") == pytest.approx(expected, rel=1e-6)


def assert_estimates(found, expected):
    """It is within two half-widths, which are small enough to tell a wrong constant."""
    assert abs(found["value"] - expected) <= found["high"] - found["low"] < 0.25 * expected


def test_the_posteriors_kl_estimates_its_sum_over_samples():
    """Of two dictators one is the target, and the other errs on each example with chance ½."""
    m, privacy = 6, 0.9
    expected = 0.0
    for mistakes, chance in enumerate(reference.binomial_law(m, 0.5)):
        q = 1 / (1 + math.exp(privacy * mistakes / 2))
        expected += float(chance) * (q * math.log(2 * q) + (1 - q) * math.log(2 * (1 - q)))
    learner = f"gibbs:class=dictators:privacy={privacy}"
    rows = rows_of(learner=learner, target="dictator", n=2, m=m, delta=0.03, trials=1000)
    assert_estimates(row(rows, "mi.kl"), expected)
    assert_composed_rows(rows, "mi.kl", m=m, delta=0.03)


@pytest.mark.slow
def test_the_rademacher_complexity_estimates_its_sum_over_signs():
    """For dictators, the products σ_i x_ij are independent fair signs."""
    n, m = 3, 4
    tables = np.reshape(list(itertools.product((-1, 1), repeat=n * m)), (-1, n, m))
    rows = rows_of(learner="erm:class=dictators", n=n, m=m, trials=1000, exact_limit=0)
    assert_estimates(row(rows, "gap.rademacher"), tables.mean(axis=2).max(axis=1).mean())
