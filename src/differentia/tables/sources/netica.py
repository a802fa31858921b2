"""Netica's case files, after Norsys's "Case File Format" and "Case Files with Uncertain Values"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from differentia.errors import TableError
from differentia.tables.coding import Coding
from differentia.tables.fields import Vocabulary
from differentia.tables.sources.header import Grid, find_header
from differentia.tables.sources.lines import TextFile
from differentia.tables.sources.page import page_source
from differentia.tables.sources.source import Source

NETICA = ".cas"

_TOKEN = re.compile(r'~?\{[^{}]*\}|\[[^\[\]]*\]|"[^"]*"|[^\s,;]+|[,;]')
_COMMENT = re.compile(r"//|/\*")


def open_netica(path: Path, vocabulary: Vocabulary, coding: Coding) -> Source:
    header = find_header(Grid(partial(_rows, TextFile(path)), must_be_even=True), vocabulary, coding)
    if header is None:
        raise TableError(f"{path} is empty.")
    return page_source(path.name, [header], vocabulary)


def _rows(file: TextFile) -> Iterator[list[str]]:
    width = 0
    for line in _without_comments(file):
        cells = _cells(line)
        # Netica takes several tabs as one gap; but a spreadsheet writes a blank cell that way.
        between_tabs = line.rstrip("\r\n").split("\t")
        if cells and len(cells) < width == len(between_tabs):
            cells = [cell.strip() for cell in between_tabs]
        width = width or len(cells)
        yield cells


def _cells(line: str) -> list[str]:
    """Spaces part cells however many they are, but each comma ends one."""
    cells = []
    awaits_cell = True
    for token in _TOKEN.findall(line):
        if token not in (",", ";"):
            cells.append(token.strip('"'))
        elif awaits_cell:
            cells.append("")
        awaits_cell = token in (",", ";")
    if cells and awaits_cell:
        cells.append("")
    return cells


def _without_comments(file: TextFile) -> Iterator[str]:
    """Every line, so that rows keep their numbers."""
    opened_in = 0
    for number, line in enumerate(file.lines(), start=1):
        kept = []
        position = 0
        while True:
            if opened_in:
                end = line.find("*/", position)
                if end < 0:
                    break
                position = end + 2
                opened_in = 0
            comment = _COMMENT.search(line, position)
            kept.append(line[position : comment.start() if comment else None])
            if not comment or comment[0] == "//":
                break
            position = comment.end()
            opened_in = number
        yield " ".join(kept)
    if opened_in:
        raise TableError(f"{file.path}, row {opened_in}: a comment is never closed.")
