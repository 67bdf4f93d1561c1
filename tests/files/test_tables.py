import math
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import explorer, finished, piloted, row, screen_text, until, value
from sklearn.datasets import dump_svmlight_file
from sklearn.metrics import mutual_info_score

from tuiexplore.core.problems import DISTRIBUTIONS

CLEAN = "Sky,Wind,p\nsun,1.5,0.125\nrain,2.5,0.25\nsun,2.5,0.125\nlight snow,1.5,0.5\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def entropy(cli):
    def call(text, options="--weight p"):
        Path("t.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli(f"entropy t.csv {options} --format json")

    return call


@pytest.mark.parametrize(
    "text",
    [
        SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "\t").replace(".", ","),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        "Weather\n" + CLEAN,
        "Weather,,\n,,\nby day,,\n" + CLEAN,
        "Weather, by day\n\n" + CLEAN,
        "Weather, by day; 2020\n\n" + CLEAN,
        "Weather, by day\n" + SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace(",p", ",P"),
        CLEAN.replace("0.125", "1/8").replace("0.25", "25%").replace("0.5", "5e-1"),
        CLEAN.replace("0.125", '"0,125"'),
        "|"
        + CLEAN.replace(",", "|").replace("\n", "|\n|---|---|---|\n|", 1).replace("5\n", "5|\n|"),
        CLEAN + "# the end\n",
        '# a 5" disk\n' + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace("sun", "süß").encode("cp1252"),
        "# " + CLEAN,
        ",Sky,Wind,p\n0,sun,1.5,0.125\n1,rain,2.5,0.25\n2,sun,2.5,0.125\n3,light snow,1.5,0.5\n",
        '"Sky" "Wind" "p"\n"1" "sun" 1.5 0.125\n"2" "rain" 2.5 0.25\n"3" "sun" 2.5 0.125\n'
        '"4" "light snow" 1.5 0.5\n',
        CLEAN.replace("sun", "sün", 1).replace("sun", "su\u0308n"),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(text, entropy):
    assert entropy(text).rows == entropy(CLEAN).rows


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN.replace("sun", "Sun", 1), "line 4: 'sun' in 'Sky' and 'Sun'"),
        (CLEAN.replace("rain,", ""), "line 3: split at commas"),
        (CLEAN.replace("rain", '"rain'), "line 3: a quotation mark"),
        (CLEAN.replace("0.25", "-0.25"), "line 3: a weight"),
        (CLEAN.replace("0.25", "a lot"), "line 3: 'a lot' in 'p' is no number"),
        (CLEAN.replace("0.5", "0.4"), "sums to 0.9"),
        (CLEAN.replace("Wind", "Sky"), "line 1: column 2 repeats"),
        (CLEAN.replace(",p", ",q"), "called 'p'"),
        (CLEAN + CLEAN, "line 6: the header is repeated"),
        (CLEAN.partition("\n")[2], "with no header, are: 1, 2, 3"),
        ("Weather, by day, 2020s\n" + CLEAN, "line 2"),
        ("x;p\na;1.000\nb;25\n", "line 2: '1.000' in 'p' has a mark"),
        ("x,p\na,3\nb,4\nTotal,7\n", "line 4: 'Total"),
        ("x p\na 3\nb 4\n", "spaces may separate"),
        (b"PAR1\x15\x04", "Parquet"),
        ('[{"a": 1}]', "JSON"),
        (bytes(range(256)), "not text"),
        (CLEAN.replace("rain,2.5", "rain,2.50"), "one value or two"),
        ("x,y,p\na,u,3\na,Total,3\nb,u,1\n", "line 3"),
        ("x,p\n", "no rows"),
        ("", "empty"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_line_and_the_cause(text, says, entropy):
    done = entropy(text)
    assert done.status == 2 and says in done.err


def test_observations_counts_and_probabilities_agree(entropy):
    bits = "X,Y,Z\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n"
    weighted = "X,Y,Z,p\n0,0,0,{0}\n0,1,1,{0}\n1,0,1,{0}\n1,1,0,{0}\n"
    tables = entropy(bits, ""), entropy(weighted.format(7)), entropy(weighted.format(0.25))
    for done in (*tables, entropy(bits.replace(",", " "), "")):
        assert value(done.rows, "mi", at="X;Y") == 0
        for id, at in (("cmi", "X;Y|Z"), ("conditional_entropy", "Z|X"), ("min_entropy", "Y")):
            assert value(done.rows, id, at=at) == pytest.approx(math.log(2))
        assert value(done.rows, "joint_entropy", at="X,Y,Z") == pytest.approx(math.log(4))
    assert ["frequencies" in (done.rows[0]["note"] or "") for done in tables] == [True, True, False]


def test_column_names_stay_text_and_the_input_is_not_overwritten(cli):
    Path("t.csv").write_text("=1+1,[/]\x1b[31m\na,b\nc,d\n")
    assert "H([/] [31m)" in cli("entropy t.csv").out
    assert ",'=1+1," in cli("entropy t.csv --format csv").out
    assert "also the input" in cli("entropy t.csv -o t.csv").err


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Weather data, Oslo\nsky,wind\n" + "sun,low\nrain,high\n" * 30, "line 2"),
        ("x,y\na,1\nb,2\nTotal,3\n", "row of totals"),
        ("X,Y\na,u\nx,y\nb,u\n", "line 3: the header is repeated"),
        (CLEAN, "--weight p"),
        ("X,y0,y1\nx0,0.25,0.25\nx1,0.1,0.4\n", "cross-table"),
    ],
)
def test_what_only_resembles_observations_is_refused(text, says, entropy):
    done = entropy(text, "")
    assert done.status == 2 and says in done.err


def test_codewords_are_not_numbers(entropy):
    rows = entropy("word\n01\n001\n1\n10\n010\n", "").rows
    assert value(rows, "entropy") == pytest.approx(math.log(5))


def population(spec):
    return DISTRIBUTIONS.one(f"data:path={spec}")


def test_every_format_gives_the_same_population(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng = np.random.default_rng(0)
    x = rng.standard_normal((300, 2)).round(6)
    frame = pd.DataFrame({"a": x[:, 0], "b": x[:, 1], "y": rng.integers(2, size=300)})
    frame.to_csv("clean.csv", index=False)
    frame.to_csv("index.csv")
    frame.to_csv("bare.csv", index=False, header=False)
    frame.to_csv("excel.csv", index=False, sep=";", decimal=",", encoding="utf-16")
    frame.assign(y=frame.y > 0, id=range(300)).to_excel("book.xlsx", index=False)
    np.savetxt("numpy.txt", frame, header="a b y")
    np.save("array.npy", frame.to_numpy())
    dump_svmlight_file(x, frame.y, "sparse", zero_based=False)
    head = (
        "% made up\n@relation r\n@attribute a real\n@attribute b real\n@attribute y {0,1}\n@data\n"
    )
    Path("weka.arff").write_text(head + Path("bare.csv").read_text() + "?,1,0\n")
    specs = [f"{name}:label=y" for name in ("index.csv", "excel.csv", "book.xlsx", "numpy.txt")]
    specs += ["weka.arff:label=y", "bare.csv:label=3", "array.npy:label=3", "sparse:label=label"]
    clean = population("clean.csv:label=y")
    assert (clean.arrays[0] == x[np.argsort(x[:, clean.arrays[3][0]])]).all()
    assert [spec for spec in specs if population(spec).identity != clean.identity] == []


def test_words_are_coded_gaps_are_left_out_and_the_reading_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (
        "id,sky,wet,size,y\n1,sun,True,1,a\n2,rain,False,NaN,b\n3,fog,True,3,?\n4,rain,True,2,c\n"
    )
    Path("t.csv").write_text(text + "# 5,sun,True,1,a\n6,sun,False,5,b\n")
    law = population("t.csv:label=y")
    assert law.contents.names == ("sky=rain", "sky=sun", "wet", "size") and law.class_count == 3
    for said in ("3 rows", "2 rows left out", "'id' left out", "a header", "1 comment"):
        assert said in law.contents.note
    binary = population("t.csv:label=5:positive=B:drop=size,2")
    assert binary.arrays[2] @ (binary.arrays[1] > 0) == 0.5 and binary.dimension == 1
    with pytest.raises(ValueError, match="Its columns are: id, sky, wet, size, y"):
        population("t.csv:label=z")


@pytest.mark.parametrize(
    ("text", "options", "name", "rows"),
    [
        ("sunny,hot,weak,no\ncloudy,mild,strong,yes\nrain,cool,weak,yes\nrain,mild,strong,no\n",
         "", "4", 4),
        ("# of rooms,y\nfew,yes\nmany,no\nmany,no\nfew,yes\n", "", "# of rooms", 4),
        ("x,y\n" + "a,y\nb,n\n" * 20, "", "y", 40),
        ("hair colour,y\nred,a\nfair,b\nred,b\nfair,a\n", "", "y", 4),
        ("operation,cost\nproduct,5\nratio,1\nmean,5\nsum,1\n", "", "cost", 4),
        ("a,b\nc,d\n", "--no-header", "2", 2),
        ("7,9\n0,1\n1,1\n", "--header", "7", 2),
    ],
)  # fmt: skip
def test_the_header_is_found_or_given(text, options, name, rows, entropy):
    done = entropy(text, options)
    assert value(done.rows, "entropy", at=name) == pytest.approx(math.log(2))
    assert f'"rows": {rows},' in done.out


def test_each_quantity_uses_the_rows_that_have_its_columns(entropy):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(3, size=(300, 3)), columns=[*"abc"]).astype(float)
    frame = frame.assign(b=(frame.a + frame.b) // 2).mask(rng.random((300, 3)) < 0.2)
    rows, both = entropy(frame.to_csv(), "").rows, frame.dropna(subset=["a", "b"])
    assert value(rows, "mi", at="a;b") == pytest.approx(mutual_info_score(both.a, both.b))
    assert f"on the {len(both)} of 300 rows" in row(rows, "mi", at="a;b")["note"]


def test_many_columns_get_a_heat_map_and_triples_only_on_request(entropy, cli):
    text = (
        pd.DataFrame(np.random.default_rng(0).integers(2, size=(50, 22))).add_prefix("c").to_csv()
    )
    assert not [each for each in entropy(text, "").rows if each["id"] == "cmi"]
    assert row(entropy(text, "--columns c0,c1,c21").rows, "cmi", at="c0;c1|c21")
    out = cli("entropy t.csv").out
    assert "██" in out and len(out.splitlines()) < 80


def test_a_file_that_would_expand_past_the_limit_is_refused(entropy, cli):
    assert "cells, the limit" in entropy("1 1:1 2000000000:1\n-1 2:1\n", "").err
    book = openpyxl.Workbook()
    book.active["XFD1"] = book.active["A1000000"] = 1
    book.save("wide.xlsx")
    assert "cells, the limit" in cli("entropy wide.xlsx").err


@pytest.mark.slow
def test_the_risk_on_the_rows_not_drawn_does_not_collapse(cli):
    """memorize says −1 wherever it has seen nothing, and half of the labels are +1."""
    Path("t.csv").write_text("x,y\n" + "".join(f"{i},{i % 2}\n" for i in range(40)))
    line = "run --distribution data:path=t.csv:label=y -m 80 --trials 300 --exact-limit 0 --learner"
    for learner in ("memorize", "sklearn:estimator=DummyClassifier:strategy=constant:constant=-1"):
        unseen = row(cli(f"{line} {learner} --format json").rows, "unseen_risk")
        assert abs(unseen["value"] - 0.5) < unseen["high"] - unseen["low"]
    assert "holds 86% of the table's rows" in cli(f"{line} memorize --view risk").out


def test_svm_takes_a_table_only_if_it_is_separable(cli):
    line = (
        "run --learner svm --distribution data:path=t.csv:label=y -m 200 --trials 3 --format json"
    )
    Path("t.csv").write_text("a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n")
    assert value(cli(line).rows, "risk", "estimate") == 0
    Path("t.csv").write_text("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n\n")
    assert "no halfspace separates" in cli(line).err


@pytest.mark.slow
@piloted
async def test_the_explorer_browses_previews_and_picks_a_label(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("size,kind,weight\n1,a,4\n2,b,5\n3,a,[6]\n")
    app = explorer(learner="memorize", n=2, m=3, trials=5)
    async with app.run_test(size=(80, 24)) as pilot:
        await finished(pilot)
        await pilot.press("u", *"data", "enter")
        await until(pilot, lambda: "Choose a table" in screen_text(app))
        await pilot.press("enter")
        await until(pilot, lambda: "2 values: a, b" in screen_text(app))
        await pilot.press("up", "enter")
        await until(pilot, lambda: "'[6]' in 'weight' is no number" in screen_text(app))
        Path("t.csv").write_text("size,kind\n1,a\n2,b\n3,a\n")
        await pilot.press("u", *"data", "enter", "enter")
        await until(pilot, lambda: "Choose the label" in screen_text(app))
        await pilot.press("enter")
        await until(pilot, lambda: "'b' is +1" in screen_text(app))


@pytest.mark.parametrize(
    ("cell", "read"), [("−3.5", True), ('"1,200.5"', True), ("(3.5)", False), ("$3.5", False)]
)
def test_a_number_in_another_dress_is_never_taken_for_a_word(cell, read, cli):
    rows = f"sun,low,{cell},yes\nlight rain,high,12.5,no\nfog,low,8.25,no\n" * 8
    Path("t.csv").write_text("sky,wind,temp,play\n" + rows, encoding="utf-8")
    done = cli("run --learner bayes --distribution data:path=t.csv:label=play -m 1 --trials 0")
    assert "6 features" in " ".join(done.out.split()) if read else "is no number" in done.err


def test_a_long_file_is_held_to_the_same_rules_far_down(entropy):
    text = "a,b\n" + "".join(f"{i % 2}.5,{i % 4}\n" for i in range(40_000))
    for mark in ("", "n/a"):
        rows = entropy(f"{text}{mark},0\n", "").rows
        assert value(rows, "mi", at="a;b") == pytest.approx(math.log(2))
    for last in ("1.5", "1.5,2,3", "1.5,2,3,4"):
        assert "line 40002: split at commas" in entropy(f"{text}{last}\n", "").err


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ('a,b,y\n"p",1,u,\n"p",2,v,\n"q",3,u,\n"q",4,u,\n', "a", 2),
        ("kids,y\nnone,a\n1,b\n2,a\n3+,b\n", "kids", 4),
        ("op,a,y\nmin,1,0\nsum,4,0\nmax,2,1\nsum,5,1\n", "a", 4),
        ("# Source: survey, 2020\nsmoker,y\n" + "smoker,1\nno,0\n" * 15, "y", 2),
        ("\ufeff\n1e-05 1:2\n1 2:1\n", "label", 2),
        ("a\tb\nu\t1\t0\nv\t0\t1\n", "b", 2),
        ("x\ty\n1.125\ta\n1.250\tb\n", "x", 2),
        ("eye colour\n" + "light blue\ndark brown\n" * 5, "eye colour", 2),
        ("x g y\n0.5 a u\n1.5 b u\n", "g", 2),
        ('18.0   8   307\t"a b"\n15.0   8   350\t"c d"\n', "3", 2),
        ("@relation r\n@attribute x integer\n@attribute d date y\n@data\n1.2,a\n1.7,b\n", "x", 2),
    ],
)
def test_an_odd_layout_keeps_each_column_under_its_name(text, name, values, entropy):
    assert value(entropy(text, "").rows, "entropy", at=name) == pytest.approx(math.log(values))


def test_a_workbooks_cells_are_neither_split_nor_taken_for_comments(cli):
    pd.DataFrame({"a; b": ["# 1", "p; q"] * 3, "y": [1.234, 2.5] * 3}).to_excel(
        "t.xlsx", index=False
    )
    rows = cli("entropy t.xlsx --format json").rows
    assert value(rows, "entropy", at="a; b") == pytest.approx(math.log(2))
    np.save("t.npy", np.zeros((2, 2, 2)))
    assert "3 dimensions" in cli("entropy t.npy").err
