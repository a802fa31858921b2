"""Text that is split in columns gives what splitting it row by row does."""

import csv
import io

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import differentia as dx
from differentia.tables.sources import delimited
from differentia.tables.sources.plain_rows import plain_rows

CELLS = ["", "a", "b c", "é", " ", " a", '"', '""', '"a"', '"a,b;c"', '"a""b"', '"a"b', 'a"', '"a\nb"', "\ufeffa", "\0"]
LINES = st.tuples(st.lists(st.sampled_from(CELLS), max_size=3), st.sampled_from(["\n", "\r\n", "\r", ""]))


@settings(max_examples=1500, derandomize=True, deadline=None)
@given(st.lists(LINES, min_size=1, max_size=3), st.sampled_from(",;\t|"), st.integers(1, 3))
def test_columns_hold_just_what_the_csv_module_reads(lines, delimiter, width):
    text = "".join(delimiter.join(cells) + ending for cells, ending in lines)
    table = plain_rows(text.encode(), delimiter, width) if text else None
    if table is not None:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
        assert [[cell or "" for cell in row.values()] for row in table.to_pylist()] == list(rows)


@pytest.mark.parametrize("text", [b"a,b\nc,\n", b'"a","b, c"\r\n"",d', b",\n,\n"])
def test_usual_files_are_split_in_columns(text):
    assert plain_rows(text, ",", 2).shape == (2, 2)


def test_a_cell_over_the_limit_is_left_to_be_named():
    assert plain_rows(b"a,b\n" + b"x" * (csv.field_size_limit() + 1) + b",c\n", ",", 2) is None


@pytest.mark.parametrize("size", [1, 300, 2000])
@pytest.mark.parametrize("padding", ["", ",,"])
def test_where_a_file_is_cut_makes_no_difference(tmp_path, monkeypatch, size, padding):
    lines = [f"{number},{('Slow', 'Fast', '')[number % 3]},fine{padding}" for number in range(1200)]
    lines[150] = '150,Slow,"two\nlines"'
    lines[420] = ""
    lines[421] = "421,Fast"
    lines[1100] = "1100,Slow,a,b,c"
    lines[1000] = "1000,Slwo,fine" + padding
    path = tmp_path / "cases.csv"
    path.write_text("\n".join(["Clinic export", "id,Flow,note" + padding, *lines, "Exported by the clinic today"]))

    def read():
        tallies = []
        return dx.score(dx.load("espresso"), path, watch=tallies.append), tallies[-1]

    monkeypatch.setattr(delimited, "_BYTES_AT_ONCE", size)
    monkeypatch.setattr("differentia.tables.sources.source.BATCH_CELLS", 1)
    scored, tally = read()
    monkeypatch.undo()
    monkeypatch.setattr(delimited, "plain_rows", lambda *_: None)
    expected, expected_tally = read()
    assert scored.equals(expected)
    assert sorted(str(tally.account).splitlines()) == sorted(str(expected_tally.account).splitlines())
    assert tally.problems == expected_tally.problems
    assert scored.filter(pl.col("problem").is_not_null())["id"].to_list() == ["1000", "1100"]
    assert [problem[:8] for problem in tally.problems] == ["Row 1003", "Row 1103"]


def test_a_stray_quote_after_plain_rows_is_named_by_its_row(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BYTES_AT_ONCE", 500)
    path = tmp_path / "cases.csv"
    path.write_text("id,Flow\n" + "1,Slow\n" * 1500 + '2,"Fast"er\n')
    with pytest.raises(dx.TableError, match="row 1502: a quote is out of place"):
        dx.score(dx.load("espresso"), path)
