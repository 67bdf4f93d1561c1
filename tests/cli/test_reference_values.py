"""Whole commands against values in reference/, which were computed without this package."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for file in sorted(Path(__file__).with_name("reference").glob("*.json"))
    for case in json.loads(file.read_text(encoding="utf-8"))
]


def marked(case):
    searches = case["run"].startswith("check") and case["exit"] < 2
    return pytest.param(case, id=case["run"], marks=[pytest.mark.slow] if searches else [])


@pytest.mark.parametrize("case", [marked(case) for case in CASES])
def test_command_gives_the_reference(case, cli):
    for name, text in case.get("files", {}).items():
        Path(name).write_bytes(text.encode())
    done = cli(case["run"] + " --format json" * ("rows" in case))
    assert done.status == case.get("exit", 0), done.err
    assert case.get("says", "").lower() in (done.out + done.err).lower()
    rows = done.rows if "rows" in case else []
    for wanted in case.get("rows", []):
        keys = {key: wanted[key] for key in ("id", "m", "n", "at", "method") if key in wanted}
        agrees([row for row in rows if keys.items() <= row.items()], wanted)


def agrees(found, wanted):
    if wanted.get("absent"):
        assert found and all(row["method"] == "unavailable" for row in found), wanted
        return
    (row,) = found
    if wanted["method"] in ("infinite", "unavailable"):
        assert row["value"] is None and row["note"], row
    elif "between" in wanted:
        assert wanted["between"][0] <= row["value"] <= wanted["between"][1], row
    elif wanted["method"] == "estimate":
        half = (row["high"] - row["low"]) / 2
        assert 0 < half <= wanted["widest"], row
        assert abs(row["value"] - wanted["value"]) <= 2.5 * half, row
    else:
        expected = pytest.approx(wanted["value"], rel=wanted.get("tolerance", 1e-6), abs=1e-7)
        assert row["value"] == expected, row
