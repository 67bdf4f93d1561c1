"""What each column of a table becomes: a feature, a label, or nothing; and what is said of it."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from helpers import row, value

from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.specs.errors import InputError

ROWS = 30
COUNT = [*range(1, ROWS + 1)]
SCATTERED = [pow(7, i, 1009) for i in COUNT]
CODES = [f"p{i}" for i in COUNT]
PRESSURES = ["120/80", "150/100", "90/60", "135/90"]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(columns, header=True):
    rows = [[*columns]] * header + [*zip(*columns.values(), strict=True)]
    text = "".join(",".join(map(str, cells)) + "\n" for cells in rows)
    Path("t.csv").write_text(text, encoding="utf-8")


def read(keys="label=y"):
    return DISTRIBUTIONS.one(f"data:path=t.csv:{keys}")


def beside_a_feature(name, cells):
    """The table of this column, a feature `a`, and a label that is sorted."""
    size = len(cells)
    a, y = [i % 3 + 0.5 for i in range(size)], [2 * i // size for i in range(size)]
    save({name or "first": cells, "a": a, "y": y}, header=bool(name))
    return read("label=3")


def spoilt(cells, cell):
    return [*cells[:4], cell, *cells[5:]]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", spoilt(COUNT, 4)),
        ("id", spoilt(COUNT, 4)[:6]),
        ("id", spoilt(COUNT, "")),
        ("id", spoilt(COUNT, "5b")),
        ("id", spoilt([*range(30_000)], "")),
        ("PatientID", spoilt(SCATTERED, "NA")),
        ("case_no", spoilt(SCATTERED, SCATTERED[0])),
        ("id", spoilt(CODES, "p1")),
        ("low_priority", spoilt(CODES, "")),
        ("row.names", SCATTERED),
        ("rownames", spoilt(COUNT, 4)),
        ("X", spoilt(COUNT, 4)),
        (None, spoilt(COUNT, "")),
    ],
)
def test_an_id_with_a_repeat_or_a_gap_is_left_out_and_costs_no_row(name, cells):
    law = beside_a_feature(name, cells)
    assert (law.dimension, law.row_counts().sum()) == (1, len(cells))
    assert f"'{name or 1}' left out" in law.contents.note


@pytest.mark.parametrize(
    ("name", "cells", "warned"),
    [
        (None, SCATTERED, True),
        ("ticket", spoilt(SCATTERED, SCATTERED[0]), True),
        ("x", COUNT[:10], True),
        ("patient_id", [i // 3 for i in COUNT], True),
        (None, [*range(15)] * 2, False),
        ("education_num", [i % 5 for i in COUNT], False),
        ("heat_index", [i + 0.25 for i in SCATTERED], False),
    ],
)
def test_a_column_that_only_resembles_an_id_stays_with_a_warning(name, cells, warned):
    law = beside_a_feature(name, cells)
    assert law.dimension == 2
    assert (f"'{name or 1}' may be an id" in law.contents.note) == warned


@pytest.mark.parametrize(
    ("cells", "count"),
    [
        ([f"2021-03-04 10:{max(i, 2):02}" for i in COUNT], 29),
        ([f"{i}.03.2021" for i in COUNT], 30),
        ([f"day {i // 3}" for i in range(360)], 120),
        ([*(f"call back on day {i}" for i in COUNT), "thanks", "thanks", "Thanks."], 32),
    ],
)
def test_timestamps_and_free_text_that_become_many_features_are_named(cells, count):
    law = beside_a_feature("when", cells)
    assert law.dimension == count + 1
    assert f"{count} features come from 'when'" in law.contents.note


def test_two_spellings_of_a_name_are_refused_however_many_names_there_are(cli):
    save({"place": [*CODES, "P1"], "count": [*COUNT, 5]})
    assert "one value or two" in " ".join(cli("entropy t.csv --weight count").err.split())


def test_a_recorded_command_that_counted_an_id_says_what_changed_and_what_to_do(cli):
    line = "run --learner constant --distribution data:path=t.csv:label=y -m 2 --trials 2"
    beside_a_feature("id", COUNT)
    said = " ".join(cli(f"{line} -n 2").err.split())
    for words in ("'id' is left out", "0.1 and 0.2", "leave out -n", "another name"):
        assert words in said
    assert cli(line).status == 0
    beside_a_feature("visit", COUNT)
    assert cli(f"{line} -n 2").status == 0
    assert "Make it 2" in " ".join(cli(f"{line} -n 3").err.split())


@pytest.mark.parametrize(
    "cells",
    [PRESSURES, ["1/2024", "2/2024", "1/2025"], ["1/12", "2/24"], ["2023/1", "2023/2", "2024/1"],
     ["01/23", "02/23", "01/24"]],
)  # fmt: skip
def test_two_numbers_round_a_slash_are_not_divided(cells, cli):
    with pytest.raises(InputError, match="in 'b' may be a fraction or two numbers"):
        beside_a_feature("b", cells)
    done = cli("entropy t.csv --format json")
    assert value(done.rows, "entropy", at="b") == pytest.approx(math.log(len(cells)))
    assert "'b' taken as text" in json.loads(done.out)["experiment"]["read"]
    law = read(f"label=b:positive={cells[1]}")
    assert law.listing()[law.own_labels() > 0, 0] == [1.5]


def test_months_that_would_sum_to_nearly_1_are_no_probabilities(cli):
    save({"month": [f"{i}/2024" for i in range(1, 13)] * 26})
    assert value(cli("entropy t.csv --format json").rows, "entropy") == pytest.approx(math.log(12))


@pytest.mark.parametrize("cells", [["1/8", "0.25", "3/2"], ["1/8", "2/8", "12/8"]])
def test_fractions_are_still_divided(cells):
    assert sorted(beside_a_feature("b", cells).listing()[:, 0]) == [0.125, 0.25, 1.5]


@pytest.mark.parametrize("minus", "-−–—‐－")
@pytest.mark.parametrize("form", ["{}", "{}ve", "HER2{}"])
def test_plus_is_the_positive_class_beside_any_minus(minus, form):
    save({"a": [1, 2, 3, 4], "y": [form.format(sign) for sign in f"++{minus}+"]})
    for keys, share in (("", 0.75), (f":positive={form.format('-')}", 0.25)):
        law = read(f"label=y:header=yes{keys}")
        assert law.support_chances(1) @ (law.own_labels() > 0) == share


@pytest.mark.parametrize(("plus", "minus"), [("++", "-"), ("Rh +", "Rh-"), ("+ve", "- ve")])
def test_plus_is_the_positive_class_however_the_rest_is_spelt(plus, minus):
    save({"a": [1, 2, 3, 4], "y": [plus, plus, minus, plus]})
    law = read("label=y:header=yes")
    assert law.support_chances(1) @ (law.own_labels() > 0) == 0.75


def test_two_kinds_of_minus_are_not_two_classes():
    save({"a": [1, 2, 3, 4], "y": "+-−+"})
    with pytest.raises(InputError, match="Spell them alike"):
        read()


def test_a_class_that_loses_all_its_rows_is_named_with_the_column_to_blame():
    save(
        {
            "width": ["", "", 1, 2, 3, 4, 5],
            "depth": [1, 2, "", "", "", 3, 4],
            "y": "ppqqrqr",
        }
    )
    lost = "the class 'p' is lost, as 2 of its 2 rows lack 'width'"
    assert lost in read().contents.note
    assert "lost" not in read("label=y:drop=width").contents.note
    with pytest.raises(InputError, match=lost):
        read("label=y:positive=p")
    save({"width": ["", "", 1, 2], "y": "ppqq"})
    with pytest.raises(InputError, match=f"has one value.*{lost}"):
        read()


def test_entropy_says_that_the_mi_of_nearly_distinct_values_means_nothing(cli):
    reals = np.random.default_rng(0).random(ROWS).round(6)
    save({"real": reals, "u": [0, 1] * 15, "v": [0, 1, 2] * 10, "count": [5] * ROWS})
    assert "distinct in 'real', so MI" in " ".join(cli("entropy t.csv").out.split())
    rows = cli("entropy t.csv --format json").rows
    assert "means nothing" in row(rows, "mi", at="real;u")["note"]
    assert "means nothing" not in row(rows, "mi", at="u;v")["note"]
    assert "distinct" not in cli("entropy t.csv --weight count").out
