"""Compares the rows of every preset with those of release 0.2. Exact values must not move.

Run in a git checkout: python benchmarks/released_rows.py
"""

import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from defaults import ROOT, unpack_release

KEY = ("learner", "distribution", "target", "n", "m", "epsilon", "delta", "noise", "id", "at")
CHOSEN_BY_ESTIMATES = ("slope", "step", "worst_step", "inequality")
"""Which of these rows there are depends on the draws."""


def rows(folder: Path, preset: Path) -> dict[tuple, dict]:
    line = ["run", "--preset", str(preset), "--trials", "100", "--format", "json"]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    out = subprocess.check_output(
        [sys.executable, "-m", "tuiexplore", *line], cwd=folder, env=environment
    )
    found = sorted(json.loads(out)["rows"], key=lambda row: row["method"] == "exact")
    return {tuple(row[name] for name in KEY): row for row in found}


def difference(old: dict, new: dict | None) -> str | None:
    if new is None:
        return None if old["id"] in CHOSEN_BY_ESTIMATES else "is gone"
    if old["method"] == "exact":
        is_same = new["method"] == "exact" and math.isclose(
            old["value"], new["value"], abs_tol=1e-12
        )
        return None if is_same else f"was {old['value']}, and is {new['value']} ({new['method']})"
    has_lost_value = old["value"] is not None and new["value"] is None
    return (
        f"has no value: {new['note']}"
        if has_lost_value and old["id"] not in CHOSEN_BY_ESTIMATES
        else None
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as parent:
        released = unpack_release("0.2", parent)
        for preset in sorted(released.glob("**/presets/*.toml")):
            old, new = rows(released, preset), rows(ROOT, preset)
            changed = {key: said for key in old if (said := difference(old[key], new.get(key)))}
            exact = sum(row["method"] == "exact" for row in old.values())
            print(
                f"{preset.stem}: {len(old)} rows, {exact} exact, {len(changed)} differ", flush=True
            )
            for key, said in list(changed.items())[:5]:
                print("   ", *key, said)
