"""Reading claims, and the values of their formulas."""

import ast
import math
import shlex
from contextlib import suppress

import mpmath
import numpy as np
import pytest
from helpers import row, value
from hypothesis import given, settings
from hypothesis import strategies as st

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.results.coordinates import Where
from tuiexplore.core.results.numbers import estimate, exact, infinite
from tuiexplore.core.results.rows import Report, Row
from tuiexplore.core.specs.errors import InputError
from tuiexplore.core.specs.spec import Spec

HERE = Where(Spec.read("l:privacy=2:degree=3"), Spec.read("t:degree=5"), 4, 100, 0.1, 0.05, 0.2)
ROWS = {
    "gap": estimate(-0.1, -0.3, 0.05, 50),
    "risk": estimate(0.3, 0.2, 0.4, 50),
    "mi": infinite("continuous"),
    "mi.class": exact(2),
    "coefficient_count": exact(5),
    "vc": exact(3),
}
REPORT = Report({"trials": 50}, [Row(HERE, id, number) for id, number in ROWS.items()])


def number(text):
    return Claim.read(text).formulas[-1].number(REPORT, HERE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqrt(n/m)/2", 0.1),
        ("-n^2 + 2^-1 + 2**3**0", -13.5),
        ("2n log(m) / (3m)", 8 * math.log(100) / 300),
        ("√(N·ln(e²)/m) × π", math.sqrt(0.1) * math.pi),
        ("min(ε, δ, noise) + max(d, 1e1) − LOG2(8)", 7.05),
        ("exp(-m^2) + Mi.Class (n+1)", 10),
        ("min(mi, 1)", 1),
        ("privacy + degree + target.degree", 10),
        ("binom(m, 2) + binom(2, 3) + ceil(log2(2^29)) + floor(-0.5) + |n - m|", 4950 + 28 + 96),
        ("n²m⁻¹ + √n + n^2 log_2(n) + n^2/2 + 2¹⁰", 0.16 + 2 + 32 + 8 + 1024),
    ],
)
def test_formulas_mean_what_a_mathematician_means(text, expected):
    assert number(text)[:2] == ("exact", pytest.approx(expected))


@pytest.mark.parametrize(
    "text",
    [
        "gap",
        "risk - 2 gap",
        "(risk - 0.25)^2",
        "sqrt(gap)/risk",
        "risk^gap",
        "-max(risk, gap)",
        "kl(gap, risk)",
        "klinv(risk, gap)",
        "h(2 gap)",
        "floor(9 risk)",
    ],
)
def test_an_interval_holds_every_value_that_its_inputs_allow(text):
    low, high = number(text).span
    for gap in np.linspace(-0.3, 0.05, 15):
        for risk in np.linspace(0.2, 0.4, 9):
            rows = [Row(HERE, "gap", exact(gap)), Row(HERE, "risk", exact(risk))]
            found = Claim.read(text).formulas[-1].number(Report({}, rows), HERE).value
            assert low - 1e-12 <= found <= high + 1e-12


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("gap <= n/2m", "two ways"),
        ("gap <= n^2m", "two ways"),
        ("gap <= m^-1/2", "two ways"),
        ("gap <= n/--2m", "two ways"),
        ("gap <= 1/n^2 m", "two ways"),
        ("gap <= min(1,000, m)", "two ways"),
        ("gap <= ln(em/d)", "e*m"),
        ("gap <= K/m", "Write C"),
        ("gap <= C/m <= C", "first formula or the last"),
        ("gap <= I/m", "mi, ismi or cmi"),
        ("gap <= x", "no name 'x'. If it is your own symbol, define it with --let x="),
        ("gap <= privacy", "no parameter of chow"),
        ("gap <= log m/m", "two ways"),
        ("gap <= log 2m", "two ways"),
        ("gap <= sqrt m", "brackets"),
        ("mi <= coefficient_entropy", "sum(coefficient_entropy)"),
        ("mi <= sum(weight*influence)", "one indexed row"),
        (r"gap \le m^-1", "two ways"),
        (r"gap \le \log\left(\frac{em}{d}\right)^d", "two ways"),
        (r"risk \le \frac1m \\ train \le 1", "Give one claim"),
        (r"risk \le \frac{1}{2m} \qquad (3)", "Give one claim"),
        (r"gap \le \frac{n}{m", "as LaTeX"),
        ("gap <= " + "(" * 150 + "1" + ")" * 150, "nested"),
        ("gap <= 0,5", "decimals take a point"),
        ("gap <= M", "Did you mean m"),
        ("gap <= (n", "Cannot read"),
        ("gap <= n, m", "Cannot read"),
        ("gap <= min(*n)", "Cannot read"),
        ("gap <= min(n)", "two or more"),
        ("|gap <= 1", "Cannot read"),
        ("gap = 1", "<= or >="),
        ("0 <= gap >= 1", "one way"),
        ("gap <= 2^m", "overflows at n"),
        ("gap * 10^400 <= 1", "overflows"),
        ("gap <= 1e999", "too large"),
        ("gap <= " + "-" * 500 + "1", "400 characters"),
        ("n/m", "claims nothing"),
    ],
)
def test_a_bad_claim_is_refused_before_any_work(text, says, cli):
    done = cli(f"check {shlex.quote(text)} --trials 1e5")
    assert done.status == 2 and says in done.err


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"$|\mathrm{gap}| \le \sqrt{\frac{n}{4m}}$", "abs(gap) <= sqrt(n/(4*m))"),
        (r"\[ \text{risk} \leq \frac{d\log(2em/d) + \ln\frac1\delta}{m}. \]",
         "with probability 1 - delta, risk <= (d*log(2*e*m/d) + ln(1/delta))/m"),
        (r"gap \le C\left(\tfrac{n}{m}\right)^{1/3} \label{eq:a}", "gap <= C*(n/m)^(1/3)"),
        (r"\begin{align*} gap &\le \sqrt[3]{n} \\ &< n \end{align*}", "gap <= n^(1/3) < n"),
        (r"\mathrm{kl}(train \,\|\, risk) \le \frac{\log|\mathcal{H}|}{m}",
         "kl(train, risk) <= log(size)/m"),
        (r"\operatorname{abs\_gap} \ge \lceil \log_2 m \rceil \binom{m}{2} \log^2 n",
         "abs_gap >= ceil(log2(m))*binom(m, 2)*log(n)^2"),
        (r"risk \le \mathrm{kl}^{-1}(train, \varepsilon)", "risk <= klinv(train, epsilon)"),
        (r"\begin{alignat}{2} {\rm gap} &\overset{(a)}{\le} n^2m \notag \\[2pt] &\le 10{,}000 "
         r"\end{alignat}", "gap <= n^2*m <= 10000"),
        (r"kl(train \parallel risk) \le d_{\mathrm{VC}} \log^{3/2} m",
         "kl(train, risk) <= d*log(m)^(3/2)"),
        ("kl(train||risk) <= √0.5", "kl(train, risk) <= sqrt(0.5)"),
        ("2|risk - |train|| > log log m - ⌊n/2⌋",
         "2*abs(risk - abs(train)) > log(log(m)) - floor(n/2)"),
    ],
)  # fmt: skip
def test_a_claim_is_read_as_its_author_meant(typed, read):
    assert Claim.read(typed).reading == read


def test_information_functions_agree_with_their_definitions():
    q, p = mpmath.mpf("0.2"), mpmath.mpf("0.200001")
    close = q * mpmath.log(q / p) + (1 - q) * mpmath.log((1 - q) / (1 - p))
    assert number("kl(0.2, 0.200001)").value == pytest.approx(float(close), rel=1e-4)
    assert number("kl(0.1, klinv(0.1, 0.3))").value == pytest.approx(0.3)
    assert number("klinv(0, 1)").value == pytest.approx(1 - 1 / math.e)
    assert number("h(1/4)").value == pytest.approx(math.log(4) - 0.75 * math.log(3))
    assert number("kl(0.1, 0)").method == "infinite"
    assert number("h(2)").method == "unavailable"


def test_spectral_and_indexed_rows_are_those_of_majority_on_three_bits(cli):
    """Its coefficients are 1/2 on each bit and −1/2 on all three."""
    formulas = {
        "total_influence + 10 fourier_degree + 100 degree": 1.5 + 30 + 100,
        "sum(coefficient^2) + max(influence) + weight(3)": 0.75 + 0.5 + 0.25,
        "noise_sensitivity(0.1)": (0.75 * 0.2 + 0.25 * (1 - 0.8**3)) / 2,
        "concentration_degree": 3,
    }
    claims = " ".join(f"--claim '{formula}'" for formula in formulas)
    rows = cli(f"run --target majority -n 3 -m 5 --trials 0 --format json {claims}").rows
    found = [value(rows, "claim_right", at=at) for at in (None, "2", "3", "4")]
    assert found == pytest.approx(list(formulas.values()))
    rows = cli(
        "run --learner erm:class=parities -n 4 -m 5 --trials 0 --claim size --format json"
    ).rows
    assert value(rows, "claim_right") == 16


@pytest.mark.parametrize(
    "given", ["--learner lmn:degree=4 -n 12 --claim 'sum(coefficient^2)'",
              "--learner hermite --claim 'sum(weight)'"]
)  # fmt: skip
def test_a_sum_over_rows_that_are_listed_in_part_has_no_value(given, cli):
    rows = cli(f"run {given} -m 5 --trials 0 --exact-limit 0 --format json").rows
    assert "not known at every index" in row(rows, "claim_right")["note"]


WORDS = r"""gap risk mi n m d C e δ ε privacy weight coefficient 0 1 2.5 1e300
+ - * / ^ ( ) { } [ ] | , <= < ≥ √ ² log sqrt exp kl klinv h binom floor max sum $
\frac \sqrt \left \right \le \log_2 \mathrm \binom \begin{a} \end{a} \label \verb \\ \|
_ . & % __import__ lambda : = '"""
SOUP = st.lists(st.sampled_from([*WORDS.split(), " "]), max_size=14).map(" ".join)
UNARY = st.sampled_from(["-", "log", "sqrt", "exp", "h", "floor", "ceil"])
FORMULAS = st.recursive(
    st.sampled_from(["gap", "risk", "mi", "n", "m", "δ", "0", "1", "0.5", "300", "1e200"]),
    lambda inner: (
        st.builds("({}) {} ({})".format, inner, st.sampled_from([*"+-*/^", ""]), inner)
        | st.builds(
            "{}({})".format,
            UNARY,
            inner,
        )
        | st.builds(
            "{}({}, {})".format, st.sampled_from(["kl", "klinv", "binom", "min"]), inner, inner
        )
        | st.builds("|{}|".format, inner)
    ),
    max_leaves=6,
)


@pytest.mark.slow
@settings(max_examples=3000)
@given(st.text(max_size=30) | SOUP | FORMULAS)
def test_any_text_is_refused_or_read_and_its_reading_reads_the_same(text):
    with suppress(InputError):
        claim = Claim.read(text)
        try:
            again = Claim.read(claim.reading)
        except InputError as error:
            pytest.fail(f"{claim.reading}: {error}")
        for side, same in zip(claim.formulas, again.formulas, strict=True):
            assert ast.dump(side.tree) == ast.dump(same.tree)
            found = side.number(REPORT, HERE)
            assert found.value is None or found.span[0] <= found.value <= found.span[1]
