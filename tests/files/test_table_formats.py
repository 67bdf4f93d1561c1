"""Sheets, encodings, gzip, arrays, LIBSVM, and headers that do not match their rows."""

import gzip
import json
import math
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from helpers import value

from tuiexplore.core.problems import DISTRIBUTIONS
from tuiexplore.core.specs import limits
from tuiexplore.core.specs.errors import InputError
from tuiexplore.files.tables.reading import read_table

PLAIN = "size,y\n1,u\n2,v\n3,u\n4,v\n"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def columns(name, content=None, **options):
    if content is not None:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    table = read_table(Path(name), **options)
    return dict(zip(table.names, table.columns, strict=True))


def save_workbook():
    book = openpyxl.Workbook()
    book.active.sheet_state = "hidden"
    sheets = book.active, book.create_sheet("Now"), book.create_sheet("2024")
    for sheet, name in zip(sheets, ("old", "now", "later"), strict=True):
        for cells in ([name, "y"], [5, "u"], [7, "v"]):
            sheet.append(cells)
    book.active = 1
    book.save("t.xlsx")


def test_the_first_visible_sheet_is_read_unless_another_is_named(cli):
    save_workbook()
    assert "the sheet 'Now', one of 3 (--sheet)" in " ".join(cli("entropy t.xlsx").out.split())
    for key, name in (("", "now"), (":sheet=2024", "later"), (":sheet=sheet", "old")):
        law = DISTRIBUTIONS.one(f"data:path=t.xlsx:label=y{key}")
        assert (law.contents.names, law.spec.text) == ((name,), f"data:path=t.xlsx:label=y{key}")
    saved = json.loads(cli("entropy t.xlsx --sheet 2024 --format json").out)
    assert saved["experiment"]["columns"] == ["later", "y"]
    assert saved["command_line"] == "tuiexplore entropy t.xlsx --sheet 2024"


@pytest.mark.parametrize("cover", [[], ["Made in May"], ["Made in May", "by us"]])
def test_a_cover_sheet_that_is_no_table_is_named_in_the_refusal(cover):
    book = openpyxl.Workbook()
    for line in cover:
        book.active.append([line])
    book.create_sheet("Data")
    book.save("t.xlsx")
    with pytest.raises(InputError, match=r"the sheet 'Sheet', one of 2 \(the sheet option\)"):
        DISTRIBUTIONS.one("data:path=t.xlsx:label=y")


def test_a_named_encoding_is_used_and_recorded(cli):
    Path("t.csv").write_bytes("天気,y\n晴,0\n雨,1\n".encode("shift_jis"))
    done = cli("entropy t.csv --encoding shift_jis --format json")
    assert value(done.rows, "mi", at="天気;y") == pytest.approx(math.log(2))
    assert json.loads(done.out)["command_line"].endswith("--encoding shift_jis")
    law = DISTRIBUTIONS.one("data:path=t.csv:label=y:encoding=shift_jis")
    assert law.contents.names == ("天気=晴", "天気=雨")
    assert columns("t.csv", "\ufeff" + PLAIN, encoding="utf-8") == columns("t.csv", PLAIN)


def test_a_guessed_code_page_is_named_and_utf_8_is_not(cli):
    for text, codec in ((PLAIN, "ascii"), ("größe" + PLAIN, "utf-8"), ("größe" + PLAIN, "cp1252")):
        Path("t.csv").write_bytes(text.encode(codec))
        said = " ".join(cli("entropy t.csv").out.split())
        assert "text in cp1252 (--encoding)" in said if codec == "cp1252" else "text in" not in said


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("t.xlsx --sheet May", "no sheet 'May'. Its sheets are 'Sheet', 'Now', '2024'"),
        ("t.xlsx --encoding cp1251", "takes no encoding"),
        ("t.csv --sheet May", "not an .xlsx workbook"),
        ("t.csv --encoding klingon", "unknown encoding"),
        ("t.csv --encoding zlib", "not a text encoding"),
        ("t.csv --encoding ascii", "can't decode byte 0xc3"),
    ],
)
def test_a_sheet_or_encoding_that_does_not_fit_is_refused(line, says, cli):
    save_workbook()
    Path("t.csv").write_bytes(f"ü{PLAIN}".encode())
    done = cli(f"entropy {line}")
    assert done.status == 2 and says in " ".join(done.err.split())


@pytest.mark.parametrize("text", [PLAIN, "1 1:2\n-1 2:3\n", "eye colour\n" + "dark brown\n" * 9])
def test_a_gzipped_table_is_read_as_the_plain_one(text):
    assert columns("t.csv.gz", gzip.compress(text.encode())) == columns("t.csv", text)


def test_a_gzipped_table_must_be_whole_and_within_the_limit_when_unpacked():
    with pytest.raises(InputError, match="as gzip"):
        columns("t.gz", gzip.compress(PLAIN.encode())[:-9])
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        columns("t.gz", gzip.compress(b"0" * (limits.TABLE_BYTES + 1)))


def test_libsvm_may_have_tabs():
    expected = {"label": ("-1", "1"), "1": ("6", "0"), "2": ("4.5", "2")}
    assert columns("t", "-1\t1:6\t2:4.5\n+1\t2:2\n") == expected
    assert columns("t", "-1\t1:6 2:4.5\n+1\t2:2\n") == expected


def test_libsvm_may_be_indented():
    expected = {"label": ("1", "-1"), "1": ("6", "0"), "2": ("4.5", "2")}
    assert columns("t", " \n 1 1:6 2:4.5\n-1 2:2\n") == expected


def test_the_fields_of_a_structured_array_are_its_columns():
    fields = [("x", ">f4"), ("kind", "S3"), ("word", ">U2"), ("y", "?")]
    np.save("t.npy", np.array([(1.5, b"cat", "ü", True), (2, b"dog", "a", False)], fields))
    expected = {"x": ("1.5", "2"), "kind": ("cat", "dog"), "word": ("ü", "a")}
    assert columns("t.npy") == expected | {"y": ("True", "False")}


@pytest.mark.parametrize(
    ("shape", "kind", "says"),
    [
        (3, [("x", "f8", 2), ("y", "i4")], "field 'x' is not one column"),
        (3, [("x", [("a", "f8"), ("b", "f8")])], "field 'x' is not one column"),
        ((3, 2), [("x", "f8")], "field 'x' is not one column"),
        (3, "c16", "complex128"),
        ((limits.TABLE_CELLS // 2 + 1, 2), "i1", "cells, the limit"),
        (limits.TABLE_CELLS // 2 + 1, [("x", "i1"), ("y", "i1")], "cells, the limit"),
    ],
)
def test_an_array_that_is_no_table_or_too_large_is_refused(shape, kind, says):
    np.save("t.npy", np.zeros(shape, kind))
    with pytest.raises(InputError, match=says):
        columns("t.npy")


@pytest.mark.parametrize(
    "body",
    ['1.5   4   9\t"a b"\n2.5   6   8\t"c"\n', '1.5 4 9\t"a b"\n2.5 6 8\tc\n'],
)
def test_a_header_split_at_spaces_names_rows_that_also_have_tabs(body):
    expected = {"p": ("1.5", "2.5"), "q": ("4", "6"), "r": ("9", "8"), "name": ("a b", "c")}
    assert columns("t.data", f"p q r name\n{body}") == expected


def test_a_title_of_as_many_words_as_there_are_columns_stays_a_title():
    assert columns("t.tsv", "Our sizes\n" + PLAIN.replace(",", "\t")) == columns("t.csv", PLAIN)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("coat size\n" + "red big yes\nblue small no\n" * 4, "line 1: .* 2 cells and most have 3"),
        ("coat size y\nred big\n" + "red big yes\nblue small no\n" * 4, "line 2: spaces may"),
        ("farm,1,2\nplot,1,1\nrow,a,b\n" + "0,1.5,2\n1,2.5,3\n" * 3, "line 3: 'row, a, b'"),
        ("farm,1,2\nplot,1,1\nrow,3,4\n" + "0,1.5,2\n1,2.5,3\n" * 3, "line 3: 'row, 3, 4'"),
        ("a,b,c\nkg,kg,1\n" + "0,1.5,2\n1,2.5,3\n" * 3, "line 2: 'kg, kg, 1'"),
    ],
)
def test_a_short_header_or_one_of_several_rows_is_refused(text, says):
    with pytest.raises(InputError, match=says):
        columns("t.data", text)
