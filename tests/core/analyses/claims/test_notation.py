"""Claims as authors type them: shared symbols, their own, and the words round a formula."""

import json
import math
import re
import shlex

import pytest
from helpers import row

from tuiexplore.core.analyses.claims.reading.claim import Claim
from tuiexplore.core.analyses.claims.reading.notices import notices
from tuiexplore.core.analyses.claims.reading.symbols import read_lets
from tuiexplore.core.analyses.claims.reading.undefined_symbols import lets_for
from tuiexplore.core.specs.errors import InputError

LIKELY = "with probability 1 - delta, "
RISKS = [r"\hat L(h)=train", "L(h)=risk"]


def read(text, lets=()):
    return Claim.read(text, read_lets(list(lets)))


@pytest.mark.parametrize(
    ("typed", "lets", "reading"),
    [
        (
            r"|\mathbb{E}[\mathrm{gen}]| \le \sqrt{\frac{2\sigma^2}{n} I(S;W)}",
            ["n=m", "sigma=1/2"],
            "abs(E[gen]) <= sqrt(2*(1/2)^2/m*mi)",
        ),
        (
            r"|\mathrm{gen}(\mu, P_{W|S})| \leq \frac1n\sum_{i=1}^n \sqrt{2σ^2 I(W; Z_i)}",
            ["n=m", r"\sigma=0.5"],
            "abs(E[gap]) <= 1/m*sum(sqrt(2*0.5^2*ismi), i, 1, m)",
        ),
        (
            r"\mathrm{kl}(\hat{L}(h) \,\|\, L(h)) \le "
            r"\frac{\mathrm{KL}(Q\|P) + \ln\frac{1}{\delta}}{m}",
            RISKS,
            LIKELY + "kl(train, risk) <= (posterior_kl + ln(1/delta))/m",
        ),
        (r"gap \le \sqrt{D_{\mathrm{KL}}(\rho \Vert \pi)/m}", [], "gap <= sqrt(posterior_kl/m)"),
        (
            r"\forall h \in \mathcal{H}:\ L(h) \le \widehat{L}\left(h\right) + "
            r"\sqrt{\frac{\log(1/\delta)}{m}}",
            RISKS,
            LIKELY + "uniform_gap <= sqrt(log(1/delta)/m)",
        ),
        (r"\sup_{h \in \mathcal H} |L(h) - \hat L(h)| \le 1/m", RISKS, "uniform_gap <= 1/m"),
        (
            r"\mathbb{E}_{S \sim \mathcal{D}^m}\left[\sup_h (risk - train)\right] \le 1",
            [],
            "E[uniform_gap] <= 1",
        ),
        (
            r"\Pr_{S}[\exists h \in H: |gap| > \epsilon] \le \delta",
            [],
            "P(uniform_gap > epsilon) <= delta",
        ),
        (
            r"\mathbb{P}\left\{ risk \le \epsilon \right\} \ge 1 - \delta",
            [],
            "P(risk <= epsilon) >= 1 - delta",
        ),
        ("Pr[0 < gap <= 0.1] <= 1/2", [], "P(0 < gap <= 0.1) <= 1/2"),
        (r"\mathbb E |gap| \le 1", [], "E[abs(gap)] <= 1"),
        (
            r"With probability at least $1-\delta$ over the draw of $S$, $risk \le 1/m$.",
            [],
            LIKELY + "risk <= 1/m",
        ),
        (
            r"risk \le 1/m \quad \text{with probability at least } 1 - \delta.",
            [],
            LIKELY + "risk <= 1/m",
        ),
        ("w.p. 1-delta: risk <= 1/m", [], LIKELY + "risk <= 1/m"),
        ("with probability 1 - δ risk <= 1/m", [], LIKELY + "risk <= 1/m"),
        ("risk <= 1/m with probability 95%", [], "with probability 1 - 0.05, risk <= 1/m"),
        (
            "risk <= 1/m, with probability 1 - 2 delta",
            [],
            "with probability 1 - 2*delta, risk <= 1/m",
        ),
        (
            r"w.p. 1-\beta, for all h, risk \le train + 1",
            ["beta=delta"],
            LIKELY + "uniform_gap <= 1",
        ),
        ("gap <= O(n/m)", [], "gap <= C*(n/m)"),
        (r"gap = \mathcal{O}\left(\frac{n}{m}\right)", [], "gap <= C*(n/m)"),
        (r"gap = \Omega(1/m)", [], "gap >= C*(1/m)"),
        (r"\mathrm{gap} \lesssim 1 + n/m", [], "gap <= C*(1 + n/m)"),
        ("n <= m{+}1", [], "n <= m + 1"),
        (r"n \le \sum_{i=0}^d {m \choose i} + 1", [], "n <= sum(binom(m, i), i, 0, d) + 1"),
        (r"n \le \sum_{i \le d} \binom{m}{i}", [], "n <= sum(binom(m, i), i, 0, d)"),
        (r"n \le {m + 1 \over 2 m}", [], "n <= (m + 1)/(2*m)"),
        (
            r"n \le \log_3 m + \log_{e}(n) + \log_{20} m",
            [],
            "n <= log(m)/log(3) + log(n)/log(e) + log(m)/log(20)",
        ),
        (
            r"\boxed{\abs{gap} \le \underbrace{1/m}_{\text{variance}} + 2}",
            [],
            "abs(gap) <= 1/m + 2",
        ),
        ("gap <= 2/(2m) = 1/m <= 1", [], "gap <= 2/(2*m) = 1/m <= 1"),
        ("gap <= log(growth(2m))/m", [], "gap <= log(growth(2*m))/m"),
        (r"gap \le 2nd + \ln n + \min(n, d)", ["n=m", "d=n"], "gap <= 2*m*n + ln(m) + min(m, n)"),
        ("risk_quantile <= B/m", ["risk=1", "s=2", "B=3s"], "risk_quantile <= 3*2/m"),
        ("R(h) <= R̂(h) + 1", ["R(h)=risk", r"\hat R(h)=train"], "risk <= train + 1"),
        ("gap <= P(1 - p)", [], "gap <= p*(1 - p)"),
        ("risk_quantile <= log(1/delta)/m", [], "risk_quantile <= log(1/delta)/m"),
        ("risk <= risk_quantile.vc + delta", [], "risk <= risk_quantile.vc + delta"),
        (
            r"\mathbb{E}_{h \sim Q}[risk] \le \mathbb{E}_Q[train] + \delta",
            [],
            LIKELY + "risk <= train + delta",
        ),
        (r"\mathbb{E}_{S, h \sim Q}[risk] \le 1", [], "E[risk] <= 1"),
        (
            "with probability 1-delta over S and for all h in H, gap <= 1",
            [],
            LIKELY + "uniform_gap <= 1",
        ),
        (
            r"For any $\delta \in (0,1)$, with probability $1-\delta$, the following holds "
            r"simultaneously for all $h$: $|gap| \le 1$",
            [],
            LIKELY + "uniform_gap <= 1",
        ),
        (r"w.p. 1-\delta, \forall Q: risk \le \sqrt\frac{d}{m}", [], LIKELY + "risk <= sqrt(d/m)"),
        ("with probability 1 - 1/m, risk <= 1", [], "with probability 1 - 1/m, risk <= 1"),
        ("with probability 9/10, risk <= 1", [], "with probability 1 - 0.1, risk <= 1"),
        ("risk <= log(1/delta)", ["δ=0.01"], "with probability 1 - 0.01, risk <= log(1/0.01)"),
        (r"risk \le \min_{h \in H} L(h) + 1", RISKS, "risk <= least_risk + 1"),
        ("risk = train + O(1/m) + O(n/m)", [], "risk <= train + C*(1/m) + C*(n/m)"),
        (
            "gap <= learner.max_h + max_features + max_w/m",
            [],
            "gap <= learner.max_h + max_features + max_w/m",
        ),
        ("E[risk] <= delta", [], "E[risk] <= delta"),
    ],
)
def test_a_claim_is_read_as_its_author_meant_and_its_reading_reads_the_same(typed, lets, reading):
    assert read(typed, lets).reading == reading == read(reading).reading


@pytest.mark.parametrize(
    ("typed", "lets", "says"),
    [
        (r"gap \le 2\sigma^2/m", [], r"--let '\sigma=FORMULA'"),
        (
            r"L_{\mathcal D}(h) \le \hat L_S(h)",
            [],
            r"--let 'L_{\mathcal D}(h)=risk' --let '\hat L_S(h)=train'",
        ),
        ("R(h) <= 1/m", [], "--let 'R(h)=risk'"),
        (r"gap \le \epsilon_0", [], r"--let '\epsilon_0=FORMULA'"),
        (r"gap \le \log n/n", ["n=m"], "two ways"),
        ("gap <= 1/2n", ["n=m"], "'2 n' can be read in two ways"),
        ("E(gap)^2 <= 1", [], "two ways"),
        ("E gap/m <= 1", [], "two ways"),
        (r"gap \le \tilde{O}(1/m)", [], "hides logarithms"),
        (r"\sup_h risk \le 1", [], "only the gap"),
        (r"\forall h: risk \le 2 train + 1", [], "only the gap"),
        (r"\forall h: gap \ge 0.1", [], "only the gap"),
        ("for all h, with probability 1 - delta, gap <= 1", [], "first or last"),
        ("risk <= 1/m with high probability", [], "first or last"),
        ("with probability 1 - delta, mi <= 1", [], "of each trial"),
        ("gap <= 1 with probability 1-delta over S, for all h in H", [], "first or last"),
        ("with probability 1 - 0.5 exp(-m) risk <= 0.2", [], "first or last"),
        (r"\Pr_{h \sim Q}[risk > 0.1] \le 1", [], "only over samples"),
        (r"\mathbb{E}_{z \sim D}[risk] \le 1", [], "only over samples"),
        (r"\mathbb{E}_Q[risk^2] \le 1", [], "only the mean of risk"),
        (r"P(risk > 0.1) = e^{-\Omega(m)}", [], "could mean <= or >="),
        ("risk = 1 - O(1/m)", [], "could mean <= or >="),
        (r"failure \le O(1) e^{-\Omega(m)}", [], "one free constant"),
        ("w.p. 0.9, risk <= min(certificate.occam, certificate.catoni)", [], "claim of its own"),
        (r"\hat R(h) \le R(h)", ["R(h)=risk"], r"--let '\hat R(h)=train'"),
        (r"gap \le \log_2(m)^2", [], "two ways"),
        (r"gap \le 1 \wedge m", [], "min(a, b)"),
        ("Pr[gap] <= 1", [], "takes an inequality"),
        (r"n \le \sum_{m=0}^d m", [], "index of its own"),
        (r"gap \lesssim 1/m \le 1", [], "first formula or the last"),
        ("gap <= s", ["s=1/2m"], "In the let for 's'"),
        ("gap <= s", ["s=m <= 1"], "one formula"),
        ("gap <= s", ["s"], "NAME=FORMULA"),
        ("gap <= s", ["2=3"], "NAME=FORMULA"),
        ("gap <= s", ["sigma=1", r"\sigma=2"], "defined twice"),
        ("gap <= z", ["a=m+m+m+m+m", "b=a+a+a+a+a", "f=b+b+b+b+b", "z=f+f+f+f+f+f"], "too long"),
        ("gap <= s", ["s=__import__('os')"], "In the let"),
    ],
)
def test_what_is_unknown_or_ambiguous_is_refused_with_its_remedy(typed, lets, says):
    with pytest.raises(InputError) as refusal:
        read(typed, lets)
    assert says in str(refusal.value)


def test_an_n_without_an_m_gets_one_line_unless_it_is_defined(cli):
    line = "check 'gap <= 1/sqrt(n)' --learner hermite -n 4 -m 10 --trials 0"
    (said,) = cli(line).err.splitlines()
    assert "n is the dimension" in said and "--let n=m" in said
    assert not cli(f"{line} --let n=m").err and not [*notices(read("gap <= n/m"))]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("risk_quantile <= train + sqrt(log(1/delta)/m)", "risk <= train + sqrt(log(1/delta)/m)"),
        ("risk_quantile <= certificate.occam", "risk <= certificate.occam"),
        ("gap <= gap_quantile.vc", "gap <= gap_quantile.vc"),
        ("risk <= certificate.occam", "risk <= certificate.occam"),
    ],
)
def test_a_quantile_against_a_mean_is_answered_with_the_claim_about_each_sample(typed, meant):
    (said,) = notices(read(typed))
    assert f'"{LIKELY}{meant}"' in said and read(LIKELY + meant).allowed


def test_a_let_is_in_the_command_the_saved_result_and_a_preset(cli, tmp_path):
    claim = shlex.quote(r"gap \le \sigma/n")
    settings = "--learner hermite -n 5 -m 100 --trials 0"
    cli(f"check {claim} --let n=m --let '\\sigma=1/9' {settings} -o saved.json")
    found = json.loads((tmp_path / "saved.json").read_text())["check"]
    assert found["verdict"] == "violated" == cli("show saved.json").out.split(": ")[1][:8]
    assert cli(found["reproduce"].removeprefix("tuiexplore ")).status == 1
    (tmp_path / "p.toml").write_text(
        'format = 1\ntitle = "t"\nclaim = "gap <= s/n"\nlet = {n = "m", s = 3}\n'
    )
    assert (
        row(cli(f"run --preset p.toml {settings} --format json").rows, "claim_right")["value"]
        == 0.03
    )


@pytest.mark.parametrize(
    ("settings", "ends"),
    [
        ("--learner threshold -m 7", (8, 8)),
        ("--learner erm:class=intervals -m 5", (16, 16)),
        ("--learner erm -n 3 -m 40", (3, 3)),
        ("--learner hermite -n 3 -m 10", (11, sum(math.comb(10, i) for i in range(4)))),
    ],
)
def test_the_growth_function_is_exact_or_between_its_known_limits(settings, ends, cli):
    done = cli(f"run {settings} --trials 0 --claim '1 <= growth(m)' --format json")
    found = row(done.rows, "claim_right")
    assert (found["low"] or found["value"], found["high"] or found["value"]) == ends
    assert found["method"] == ("exact" if ends[0] == ends[1] else "estimate")


def test_a_gap_of_one_sign_over_the_class_is_said_to_be_read_with_both():
    (said,) = notices(read("sup_h (risk - train) <= 1/m"))
    assert "both signs" in said and not [*notices(read("sup_h |risk - train| <= 1/m"))]


@pytest.mark.parametrize(
    ("symbols", "rows"),
    [
        ([r"R(\hat h)", r"\hat{R}_S(\hat h)"], ["risk", "train"]),
        ([r"L_{\mathcal D}(\hat w)", r"L_S(\hat w)"], ["risk", "train"]),
        (["R(h)", "R(g)"], ["risk", "FORMULA"]),
    ],
)
def test_a_guess_ignores_the_arguments_hat_and_names_no_row_twice(symbols, rows):
    assert re.findall(r"=(\w+)", lets_for(symbols)) == rows
