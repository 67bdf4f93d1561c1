import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tuiexplore import information as it

CELLS = st.sampled_from([0.0, 0.0, 1e-300, 1e-12]) | st.floats(0.001, 1)


def tables(*shape):
    return arrays(float, shape, elements=CELLS).filter(np.any).map(lambda t: t / t.sum())


def test_the_table_of_cover_and_thomas():
    joint = np.array([[4, 2, 1, 1], [2, 4, 1, 1], [2, 2, 2, 2], [8, 0, 0, 0]]).T / 32
    assert it.entropy(joint.sum(axis=1), base=2) == pytest.approx(7 / 4)
    assert it.entropy(joint, base=2) == pytest.approx(27 / 8)
    assert it.conditional_entropy(joint, base=2) == pytest.approx(11 / 8)
    assert it.conditional_entropy(joint.T, base=2) == pytest.approx(13 / 8)
    assert it.mutual_information(joint, base=2) == pytest.approx(3 / 8)


def test_two_fair_bits_are_dependent_only_given_their_parity():
    joint = np.array([[[1, 0], [0, 1]], [[0, 1], [1, 0]]]) / 4
    assert it.mutual_information(joint.sum(axis=2)) == 0
    assert it.conditional_mutual_information(joint) == pytest.approx(math.log(2))


@pytest.mark.parametrize("alpha", [1e-9, 0.5, 1 - 1e-12, 1 + 1e-12, 2, 2000, 1e12])
def test_any_order_agrees_with_high_precision(alpha):
    counts = [[5, 1, 0], [2, 7, 1], [0, 0, 0], [3, 3, 10]]
    with mpmath.workdps(80):
        a, rows = mpmath.mpf(alpha), [[mpmath.mpf(c) / 32 for c in r] for r in counts if any(r)]
        renyi = mpmath.log(sum(p**a for r in rows for p in r)) / (1 - a)
        norms = (sum(sum(r) * (r[y] / sum(r)) ** a for r in rows) ** (1 / a) for y in range(3))
        sibson = a / (a - 1) * mpmath.log(sum(norms))
    joint = np.array(counts) / 32
    assert it.renyi_entropy(joint, alpha) == pytest.approx(float(renyi), rel=1e-12)
    assert it.sibson_information(joint, alpha) == pytest.approx(float(sibson), rel=1e-9, abs=1e-15)


def test_limits_and_zeros():
    assert it.renyi_entropy([0.5, 0, 0.25, 0.25], 0) == pytest.approx(math.log(3))
    assert it.renyi_entropy([0.5, 0, 0.25, 0.25], math.inf) == pytest.approx(math.log(2))
    assert it.kl_divergence([0.5, 0.5], [1, 0]) == math.inf
    assert it.kl_divergence([1, 0], [0.5, 0.5], base=2) == pytest.approx(1)
    assert it.total_variation([1, 0], [0.25, 0.75]) == 0.75
    assert it.maximal_leakage([[0.72, 0.18], [0.02, 0.08], [0, 0]]) == pytest.approx(math.log(1.6))
    assert math.copysign(1, it.entropy([1, 0])) == 1
    assert it.entropy([1, 1e-20]) == pytest.approx(1e-20 * (1 + 20 * math.log(10)), abs=0)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: it.entropy([0.5, 0.4]), "0.9"),
        (lambda: it.entropy([1.5, -0.5]), "-0.5"),
        (lambda: it.entropy([math.nan, 1]), "nan"),
        (lambda: it.entropy([]), "sum to 0"),
        (lambda: it.entropy([[0.5], [0.25, 0.25]]), "rectangular"),
        (lambda: it.entropy([1j]), "real"),
        (lambda: it.entropy({"a": 1}), "real"),
        (lambda: it.entropy([1], base=1), "base"),
        (lambda: it.renyi_entropy([1], -1), "order"),
        (lambda: it.renyi_entropy([1], math.nan), "order"),
        (lambda: it.sibson_information([[1]], 0), "order"),
        (lambda: it.mutual_information([0.5, 0.5]), "2 axes"),
        (lambda: it.kl_divergence([1], [0.5, 0.5]), "shape"),
    ],
)
def test_what_is_no_distribution_is_refused(call, says):
    with pytest.raises(ValueError, match=says):
        call()


@given(tables(3, 2, 4))
def test_the_chain_rules(joint):
    xy = joint.sum(axis=2)
    assert it.entropy(xy) == pytest.approx(it.entropy(xy.sum(0)) + it.conditional_entropy(xy))
    parts = it.mutual_information(joint.sum(axis=1)) + it.conditional_mutual_information(joint)
    assert it.mutual_information(joint.reshape(3, -1)) == pytest.approx(parts)


@given(tables(3, 4), arrays(float, (4, 3), elements=st.floats(0.001, 1)), st.floats(0.1, 3000))
def test_processing_loses_information(joint, channel, alpha):
    processed = joint @ (channel / channel.sum(axis=1, keepdims=True))
    for measure in (it.mutual_information, it.maximal_leakage):
        assert 0 <= measure(processed) <= measure(joint) + 1e-12
    assert it.sibson_information(processed, alpha) <= it.sibson_information(joint, alpha) + 1e-12


@given(tables(5), tables(5))
def test_pinskers_inequality(p, q):
    assert it.total_variation(p, q) <= math.sqrt(it.kl_divergence(p, q) / 2) + 1e-12


@given(tables(3, 3))
def test_entropy_falls_and_sibsons_information_rises_with_the_order(joint):
    orders = [0.3, 1, 2, 2000, math.inf]
    assert max(np.diff([it.renyi_entropy(joint, order) for order in orders])) <= 1e-12
    assert min(np.diff([it.sibson_information(joint, order) for order in orders])) >= -1e-12
    assert it.sibson_information(joint, 1) == pytest.approx(it.mutual_information(joint))
