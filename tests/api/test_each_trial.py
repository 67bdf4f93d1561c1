"""The table of trials, users' certificates, and Gaussian posteriors."""

import io
import math

import numpy as np
import pandas
import pytest
from helpers import row, rows_of, value
from scipy.stats import binom, norm

import tuiexplore
from tuiexplore import Experiment, GaussianPosterior, information
from tuiexplore.core.bounds.registry import BOUNDS

COIN = {"learner": "constant", "target": "dictator", "n": 1, "m": 100}


def sign(w, points):
    return np.where(points @ w >= 0, 1, -1)


@pytest.mark.slow
def test_the_rows_are_read_from_the_table_of_trials():
    result = tuiexplore.run(Experiment(learner="gibbs", n=4, m=[9, 30], trials=301, noise=0.1))
    each, rows = result.trials(), result.frame().set_index("m")
    assert len(each) == 602 and set(each.risk_method) == {"exact"}
    for m, at in each.groupby("m"):
        assert list(at.trial) == list(range(1, 302))
        assert np.allclose(at.gap, at.risk - at.train) and np.allclose(
            at.excess_risk, at.risk - 0.1
        )
        found = {
            "risk": at.risk.mean(),
            "risk_median": at.risk.median(),
            "failure": (at.risk > 0.2).mean(),
            "uniform_gap": at.uniform_gap.mean(),
            "mi.kl": at.posterior_kl.mean(),
            "certificate.catoni": at["certificate.catoni"].mean(),
            "certificate_failure.catoni": (at.posterior_risk > at["certificate.catoni"]).mean(),
        }
        assert found == pytest.approx(rows.loc[m, [*found]].to_dict())


@pytest.mark.slow
def test_the_format_trials_is_that_table_and_a_saved_result_says_that_it_has_none(cli):
    line = "run --learner perceptron -n 4 -m 10,20 --trials 30"
    written = pandas.read_csv(io.StringIO(cli(f"{line} --format trials").out))
    kept = tuiexplore.run(Experiment(learner="perceptron", n=4, m=[10, 20], trials=30)).trials()
    assert list(written) == list(kept) and np.allclose(written.mistakes, kept.mistakes)
    cli(f"{line} -o saved.json")
    for refused in ("show saved.json", "samples", "run --trials 0"):
        done = cli(f"{refused} --format trials")
        assert done.status == 2 and "trials" in done.err
    with pytest.raises(ValueError, match="saved result does not hold them"):
        tuiexplore.load("saved.json").trials()


@pytest.mark.slow
def test_a_users_certificate_gets_its_mean_and_its_chance_of_failure():
    @tuiexplore.certificate
    def narrow(train, m):
        return train + 0.45 / math.sqrt(m) if train < 2 else None

    rows = rows_of(**COIN, trials=2000)
    mean, failure = (row(rows, id, at="narrow") for id in ("certificate", "certificate_failure"))
    assert mean["low"] < 0.545 < mean["high"]
    assert failure["low"] < binom.cdf(45, 100, 0.5) < failure["high"] < 0.22
    claim = "with probability 1 - delta, risk <= certificate.narrow"
    assert tuiexplore.check(claim, Experiment(**COIN, delta=0.18)).verdict == "violated"
    assert tuiexplore.check(claim, Experiment(**COIN, delta=0.19)).verdict == "holds"
    assert tuiexplore.evaluate("certificate.narrow", train=0.1, m=100) == pytest.approx(0.145)


def test_a_certificate_reads_facts_keywords_and_values_or_says_what_it_lacks():
    @tuiexplore.learner(vc=2)
    def mine(x, y, rng, scale=3):
        return (lambda points: np.ones(len(points))), {"size_of_w": 5}

    @tuiexplore.certificate
    def sums(d, scale, size_of_w):
        return d + scale + size_of_w

    @tuiexplore.certificate
    def lacking(compression_size):
        return 1

    @tuiexplore.certificate
    def declining(train):
        return None if train else 1

    rows = rows_of(learner=mine, n=2, m=4, trials=30)
    assert value(rows, "certificate", "estimate", at="sums") == 10
    assert "compression_size" in row(rows, "certificate", at="lacking")["note"]
    assert "gave no number in" in row(rows, "certificate", at="declining")["note"]
    with pytest.raises(ValueError, match="mi is a row"):
        tuiexplore.certificate(_of_a_row)


def _of_a_row(train, mi):
    return train + mi


def test_a_saved_result_shows_a_certificate_without_its_plugin(cli, tmp_path):
    source = (
        "import tuiexplore\n@tuiexplore.certificate\ndef wide(train):\n    return train + 0.01\n"
    )
    (tmp_path / "mine.py").write_text(source)
    written = BOUNDS.written
    line = "run --plugin mine.py --learner erm -n 3 -m 20,40 --trials 50 --view pac -o saved.json"
    assert cli(line).status == 0
    BOUNDS.keep(written)
    assert "wide " in cli("show saved.json").out


@pytest.mark.slow
def test_a_gaussian_posterior_has_its_divergence_and_its_errors_averaged_over_draws():
    """w ~ N(0.3, 0.4²) has the wrong sign, and so risk 1, with chance Φ(−0.75)."""

    @tuiexplore.learner
    def blurred(x, y, rng):
        return GaussianPosterior([0.3], 0.4, sign, prior_mean=0.1, prior_sd=2, draws=50)

    result = tuiexplore.run(Experiment(learner=blurred, target="dictator", n=1, m=5, trials=60))
    each = result.trials()
    assert np.allclose(each.posterior_kl, math.log(5) + (0.16 + 0.04) / 8 - 0.5)
    assert np.allclose(each.posterior_risk, each.posterior_train)
    assert each.posterior_risk.mean() == pytest.approx(norm.cdf(-0.75), abs=0.03)
    assert set(each.posterior_method) == {"estimate"} and set(each.risk) == {0, 1}


@pytest.mark.slow
def test_noise_from_the_draws_refutes_no_claim_about_the_posterior():
    @tuiexplore.learner
    def blurred(x, y, rng):
        return GaussianPosterior([0.3], 0.4, sign, draws=50)

    experiment = Experiment(learner=blurred, target="dictator", n=1, m=5, trials=80, delta=0.2)
    verdicts = [
        tuiexplore.check(f"risk <= {limit} + 0 posterior_kl delta", experiment).verdict
        for limit in (0.23, 0.9)
    ]
    assert verdicts == ["inconclusive", "holds"]


def test_a_prior_that_reads_the_sample_is_refused():
    @tuiexplore.learner
    def peeking(x, y, rng):
        return GaussianPosterior(y @ x / len(y), 1, sign, prior_mean=y @ x / len(y), draws=10)

    with pytest.raises(ValueError, match="different priors"):
        rows_of(learner=peeking, distribution="gaussian", n=2, m=5, trials=5)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"sd": 0}, "sd must be above 0"),
        ({"sd": [1, 1, 1]}, "do not go together"),
        ({"sd": [[1], [1]]}, "shape of mean"),
        ({"mean": [math.nan, 0]}, "finite"),
        ({"prior_sd": "wide"}, "number or an array"),
        ({"predict": 3}, "function"),
        ({"draws": 1}, "draws"),
    ],
)
def test_a_bad_gaussian_posterior_is_refused(given, says):
    with pytest.raises(ValueError, match=says):
        GaussianPosterior(**{"mean": [0, 0], "sd": 1, "predict": sign} | given)


def test_evaluate_takes_every_certificate_and_catonis_lambda():
    given = {"train": 0.2, "posterior_kl": 2, "m": 1000, "delta": 0.05}
    assert tuiexplore.evaluate("certificate.pac_bayes_kl", **given) == pytest.approx(0.256025928)
    catoni = -math.expm1(-0.3 * 0.2 - (2 + math.log(20)) / 1000) / -math.expm1(-0.3)
    found = tuiexplore.evaluate("certificate.catoni", **given, catoni_lambda=0.3)
    assert found == pytest.approx(catoni) != tuiexplore.evaluate("certificate.catoni", **given)
    occam = tuiexplore.evaluate("certificate.occam", train=0, log_class_size=0, m=10, delta=0.05)
    assert occam == pytest.approx(1 - 0.05**0.1)
    assert 0 < tuiexplore.evaluate("certificate.halfspace", margins=[0.5] * 500, delta=0.05) < 0.2
    with pytest.raises(ValueError, match="needs train"):
        tuiexplore.evaluate("certificate.vc", vc=3, m=10, delta=0.1)


def test_catonis_lambda_is_a_setting_that_the_command_records(cli):
    line = "run --learner gibbs -n 3 -m 500 --noise 0.2 --trials 50 --format json"
    usual, small = cli(line), cli(f"{line} --catoni-lambda 0.3")
    values = [value(each.rows, "certificate", "estimate", at="catoni") for each in (usual, small)]
    assert values[1] < values[0] - 0.02 and "--catoni-lambda 0.3" in small.out


def test_kl_inverse_inverts_the_divergence_of_two_coins():
    assert information.kl_inverse(0.1, 0.2) == pytest.approx(0.378391549)
    found = information.kl_inverse([0, 0.3, 1], 0.5)
    assert found[[0, 2]] == pytest.approx([1 - math.exp(-0.5), 1])
    assert information.kl_divergence([0.3, 0.7], [found[1], 1 - found[1]]) == pytest.approx(0.5)
    for q, b in ((1.5, 1), (0.5, -1), (math.nan, 1)):
        with pytest.raises(ValueError, match="from 0 to 1"):
            information.kl_inverse(q, b)


@pytest.mark.slow
def test_bad_weights_too_rare_to_be_drawn_refute_nothing():
    """The posterior's risk is Φ(−2.326) = 0.01 on every sample, and 100 draws often miss that."""

    @tuiexplore.learner
    def nearly_sure(x, y, rng):
        return GaussianPosterior([2.326], 1.0, sign)

    experiment = Experiment(
        learner=nearly_sure, target="dictator", n=1, m=100, delta=0.1, trials=60
    )
    assert (
        tuiexplore.check("risk + 0 posterior_kl delta >= 0.005", experiment).verdict != "violated"
    )


def test_a_certificate_that_fails_too_often_is_warned_of_and_never_recommended(cli):
    @tuiexplore.certificate
    def thin(train):
        return train

    done = cli("run --learner erm --target majority -n 3 -m 20,100 --trials 200 --view pac")
    assert "Your certificate.thin fails in" in done.err
    assert "Best certificate (Occam's razor)" in " ".join(done.out.split())
