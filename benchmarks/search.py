"""A default `check`, against trying its grid alone. Run: python benchmarks/search.py"""

import time
from collections import deque

from tuiexplore import Experiment
from tuiexplore.api.analyses import Claim, Scope, checking
from tuiexplore.engine.pools import Processes
from tuiexplore.engine.stream import stream

CLAIMS = [
    ("hermite", "gap <= n/(2m)"),
    ("lmn", "gap <= sqrt(n/m)"),
    ("lmn", "gap <= sqrt(mi/(2m))"),
]


def seconds(steps) -> float:
    began = time.perf_counter()
    deque(steps, maxlen=1)[0].report()
    return time.perf_counter() - began


if __name__ == "__main__":
    for learner, claim in CLAIMS:
        scope = Scope.of(Claim.read(claim), Experiment(learner=learner))
        grid = seconds(stream(scope.grid, Processes(2), scope.reads))
        whole = seconds(checking(scope, Processes(2)))
        print(f"{learner}, {claim}: {whole:.1f} s, {whole / grid:.1f}× the grid alone")
