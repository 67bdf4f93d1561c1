"""Whole printouts of the commands.

No trials are run. Only run-sample, and the estimates in fourier and run-fourier, depend on random
draws.
"""

from pathlib import Path

import pytest

from tuiexplore import __version__
from tuiexplore.views.view import VIEWS

LMN = "--learner lmn --target majority -n 3 -m 1,2,3,4 --trials 0"
THRESHOLD = "--learner threshold -m 5,20,100,500 --trials 0"
COMMANDS = {
    **{f"run-{view}": (f"run {LMN} --view {view}", 0) for view in VIEWS},
    "run-hermite": ("run --learner hermite -n 5 -m 10,30,100 --trials 0", 0),
    "run-mean": ("run --learner mean:jitter=0.5 -n 2 -m 2,10,50 --trials 0", 0),
    "run-threshold": (f"run {THRESHOLD} --view pac", 0),
    "check-holds": (f"check 'gap <= sqrt(mi/(2m))' {LMN} --noise 0", 0),
    "check-violated": (f"check --details 'gap <= 1/(4m)' {LMN} --noise 0", 1),
    "check-chain": (f"check --details 'kl(train, risk) <= ismi <= mi/m' {LMN} --noise 0", 0),
    "samples": ("samples --learner threshold --epsilon 0.1 --delta 0.05 --trials 0", 0),
    "fourier": ("fourier --target majority -n 5", 0),
    "class": ("class conjunctions -n 2", 0),
    "entropy": ("entropy weather.csv", 0),
    "latex": (f"run {LMN} --format latex", 0),
}
WEATHER = (
    "sky,wind,walk\nsun,no,yes\nsun,yes,yes\nrain,no,yes\nrain,yes,no\nrain,yes,no\nfog,no,no\n"
)


def printed(done):
    """Both streams, without the release number or the spaces that end a line."""
    text = (done.out + done.err).replace(f"tuiexplore {__version__}", "tuiexplore VERSION")
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines())


@pytest.mark.parametrize("name", COMMANDS)
def test_printout(name, cli, snapshot):
    Path("weather.csv").write_text(WEATHER)
    line, status = COMMANDS[name]
    done = cli(line)
    assert done.status == status, done.err
    assert printed(done) == snapshot


def test_saved_result(cli, snapshot):
    assert cli(f"run {THRESHOLD} --view risk -o saved.json").status == 0
    assert printed(cli("show saved.json")) == snapshot
