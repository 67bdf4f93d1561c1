import math
from pathlib import Path

import pytest
from helpers import value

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
        CLEAN.replace("sun", "sün", 1).replace("sun", "su\u0308n"),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(text, entropy):
    assert entropy(text).rows == entropy(CLEAN).rows


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN.replace("sun", "Sun", 1), "line 4: 'sun' and 'Sun'"),
        (CLEAN.replace("rain,", ""), "line 3: split at commas"),
        (CLEAN.replace("rain", ""), "line 3: 'Sky' is empty"),
        (CLEAN.replace("rain", '"rain'), "line 3: a quotation mark"),
        (CLEAN.replace("0.25", "-0.25"), "line 3: a weight"),
        (CLEAN.replace("0.25", "a lot"), "line 3: 'p' needs a number"),
        (CLEAN.replace("rain,2.5", "rain,NaN"), "line 3: 'NaN'"),
        (CLEAN.replace("0.5", "0.4"), "sums to 0.9"),
        (CLEAN.replace("Wind", "Sky"), "line 1: column 2 repeats"),
        (CLEAN.replace(",p", ",q"), "called 'p'"),
        (CLEAN + CLEAN, "line 6: the header is repeated"),
        (CLEAN.partition("\n")[2], "line 1: the first row looks like data"),
        ("Weather, by day, 2020s\n" + CLEAN, "line 2"),
        ("x;p\na;1.000\nb;25\n", "line 2: the mark in '1.000'"),
        ("x,p\na,3\nb,4\nTotal,7\n", "line 4: 'Total"),
        ("x p\na 3\nb 4\n", "spaces may separate"),
        (CLEAN.encode("utf-16"), "UTF-8"),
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
        ("My coin flips\nX\nh\nt\nh\nt\n", "line 2"),
        ("Weather data, Oslo\nsky,wind\nsun,low\nrain,high\nsun,high\n", "line 2"),
        (",Y\na,u\nb,v\nb,u\n", "line 2"),
        ("# X,Y\na,u\nb,v\nb,u\n", "line 2"),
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
