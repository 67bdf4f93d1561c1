"""Reading a table against pandas, and its pairwise MI against pandas with scikit-learn.

Run: python benchmarks/tables.py
"""

import itertools
import tempfile
import timeit
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score

from tuiexplore.api.analyses import entropy_report
from tuiexplore.core.problems.distributions.data import Data
from tuiexplore.files.tables.population import read_population
from tuiexplore.files.tables.reading import read_table


def seconds(call, *given) -> float:
    return min(timeit.repeat(lambda: call(*given), number=1, repeat=3))


def pairwise(path: Path) -> list[float]:
    frame = pd.read_csv(path)
    return [mutual_info_score(frame[a], frame[b]) for a, b in itertools.combinations(frame, 2)]


with tempfile.TemporaryDirectory() as folder:
    rng, path = np.random.default_rng(0), Path(folder, "t.csv")
    for rows, columns, digits in (
        (110_000, 20, 5),
        (11_000, 20, 5),
        (1_100, 2000, 5),
        (48_000, 20, 17),
    ):
        frame = pd.DataFrame(rng.standard_normal((rows, columns)).round(digits)).add_prefix("x")
        frame.assign(y=rng.choice(["no", "yes"], rows)).to_csv(path, index=False)
        theirs, read = seconds(pd.read_csv, path), seconds(read_table, path)
        whole = seconds(read_population, path, Data(path=str(path), label="y"))
        size = f"{rows:,} × {columns:,}, {path.stat().st_size / 1e6:.0f} MB"
        print(f"{size}: pandas {theirs:.2f} s, ours {read / theirs:.1f}×", end="; ")
        print(f"{whole / theirs:.1f}× to make it a population")
    pd.DataFrame(rng.integers(8, size=(100_000, 15))).add_prefix("x").to_csv(path, index=False)
    ours = seconds(entropy_report, path, None, None, None)
    print(
        f"100,000 × 15, with triples too: {seconds(pairwise, path) / ours:.1f}× as fast as theirs"
    )
