"""Splitting many rows of delimited text at once, where Arrow is sure to split them as Python's `csv` would."""

from __future__ import annotations

import array
import codecs
import csv
import re

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

_AS_TEXT = {"null_values": [""], "strings_can_be_null": True, "check_utf8": False}


def plain_rows(text: bytes, delimiter: str, width: int) -> pa.Table | None:
    """So many columns of text, with nulls for empty cells. None unless every line is a plain row of that width."""
    # Arrow would drop a byte-order mark, and has no limit to a cell's length.
    if text.startswith(codecs.BOM_UTF8) or _may_have_long_cell(text) or not _is_plain(text, delimiter):
        return None
    names = [str(position) for position in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            pyarrow.csv.ParseOptions(delimiter=delimiter),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string()), **_AS_TEXT),
        )
    except pa.ArrowInvalid:
        return None


def _is_plain(text: bytes, delimiter: str) -> bool:
    """No line is empty, no cell begins with a space, and quotes close on their line, at the end of their cell."""
    mark = re.escape(delimiter)
    quoted = r'"(?:[^"\r\n]|"")*"'
    bare = rf'[^ "\r\n{mark}][^\r\n{mark}]*'
    cell = f"(?:{quoted}|{bare})"
    line = f"(?:{cell}|{cell}?(?:{mark}{cell}?)+)"
    whole = rf"\A(?:{line}(?:\r\n?|\n))*{line}?\z"
    # Built from buffers, as `pa.array` would import pandas.
    offsets = pa.py_buffer(array.array("q", [0, len(text)]))
    single = pa.Array.from_buffers(pa.large_binary(), 1, [None, offsets, pa.py_buffer(text)])
    return bool(pc.match_substring_regex(single, whole)[0].as_py())


def _may_have_long_cell(text: bytes) -> bool:
    """A cell that is over the limit would fill one of these stretches."""
    stretch = csv.field_size_limit() // 2
    return any(text.find(b"\n", start, start + stretch) < 0 for start in range(0, len(text) - stretch + 1, stretch))
