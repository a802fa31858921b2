"""The work list as a spreadsheet: out to an expert, and back in."""

from __future__ import annotations

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from differentia.elicitation.experts.editing import known_as
from differentia.errors import TableError
from differentia.files.names import StrPath
from differentia.model.model import Model
from differentia.tables.account import Account
from differentia.tables.announcing import announce
from differentia.tables.coding import Coding, MappingLike
from differentia.tables.forks import require_usable_threads
from differentia.tables.shares import require_choice
from differentia.tables.sheet_columns import NO_NUMBER, read_lines
from differentia.tables.sheet_merging import Merged, Merger, Side
from differentia.tables.sheet_opinions import Heard, author_of, heard
from differentia.tables.sheet_replies import ReplyReader, Scale
from differentia.tables.sheet_writing import as_frame, blocks_of_expert, blocks_of_model
from differentia.tables.sources.opening import TableLike
from differentia.tables.writer import write_table

_LOG = logging.getLogger("differentia")


@dataclass(frozen=True)
class FilledSheet:
    merged: Merged | Heard
    """`Heard` if it is a named expert's."""
    account: Account


def write_sheet(model: Model, path: StrPath, *, everything: bool = False, expert: str | None = None) -> int:
    """Write the work list as a spreadsheet for an expert to fill in, one state to a line.

    A measurement has lines for its median and for the two ends of its usual range. Beside the numbers
    stands their weight, or a utility's range.

    Its last column repeats the numbers that it shows, so that `read_sheet` can tell which were changed.

    Args:
        model: Finished or not.
        path: Ends in .xlsx, .csv, .tsv or .parquet.
        everything: Whether to list what is already assessed too, for review. In a model with weights, it follows
            what is unassessed in the order of its share of the doubt.
        expert: The name of one of several experts. Their sheet shows no numbers but those that they gave before. It
            lists what the model lacks apart from its experts' opinions, or everything if it lacks nothing.

    Returns:
        The number of distributions in it.

    Raises:
        TableError: The name gives no format.

    Example:
        >>> import differentia as dx
        >>> dx.write_sheet(dx.load("espresso"), "review.xlsx", everything=True)
        13
    """
    require_usable_threads()
    if expert is None:
        blocks = blocks_of_model(model, everything=everything)
    else:
        expert = known_as(model, expert)
        blocks = blocks_of_expert(model, expert, everything=everything)
    write_table([as_frame(blocks, expert)], path, for_people=True)
    return len(blocks)


def read_sheet(
    model: Model,
    table: TableLike,
    *,
    expert: str | None = None,
    anyway: bool = False,
    numbers: Scale | None = None,
    prefer: Side | None = None,
    mapping: MappingLike = None,
    keep: Collection[str] = (),
    sheet: str | Sequence[str] | None = None,
) -> Model:
    """Take in what was changed in a sheet that `write_sheet` made, and log each change.

    Args:
        model: The model that it was written for. Edits made since then stay.
        table: A file or a data frame.
        expert: Whose opinions these are, if the sheet does not say. A named expert's are kept in the model, in place
            of any that they gave before, and are pooled with the others'.
        anyway: Whether to take it as that expert's even if it names another, or repeats another's numbers exactly.
        numbers: `percent` or `fractions`, for numbers without a % sign that would add up as either.
        prefer: `sheet` or `model`, for numbers that were changed in both. If the sheet does not say what it showed,
            that is every number which differs from one in the model.
        mapping, keep, sheet: How it is read, as for `score`.

    Returns:
        A new model. A distribution that was left blank stays as it is, and a single blank takes the rest. A
        measurement needs both ends of its usual range. Its family is chosen to fit, if the sheet gives all that is
        assessed of it.

    Raises:
        TableError: It is no such sheet, a number in it is no probability, or `numbers` or `prefer` is needed.
        ArgumentError: It has exactly the numbers of another expert.

    Example:
        >>> import differentia as dx
        >>> coin = dx.build(dx.variable("Side", ["heads", "tails"]))
        >>> import polars as pl
        >>> filled = pl.DataFrame({"Variable": "Side", "When": "always", "State": "heads", "Probability": "60%"})
        >>> dx.read_sheet(coin, filled).table("Side").tolist()
        [0.6, 0.4]
    """
    filled = take_in(model, table, Coding.of(mapping, keep, sheet=sheet), numbers, prefer, expert=expert, anyway=anyway)
    announce(filled.account, expected=[NO_NUMBER])
    _LOG.info("%s", filled.merged)
    return filled.merged.model


def take_in(
    model: Model,
    table: TableLike,
    coding: Coding,
    numbers: Scale | None = None,
    prefer: Side | None = None,
    *,
    expert: str | None = None,
    needs_author: bool = False,
    anyway: bool = False,
) -> FilledSheet:
    require_choice("numbers", numbers, ("percent", "fractions"))
    require_choice("prefer", prefer, ("sheet", "model"))
    sheet = read_lines(model, table, coding)
    author = author_of(sheet, expert, anyway=anyway)
    if needs_author and author is None:
        raise TableError(f"{sheet.name} does not say whose it is. Give the expert's name with it.")
    reader = ReplyReader(model, sheet, numbers, takes_any_cases=author is not None)
    merged = Merger(reader, prefer).merged() if author is None else heard(reader, author, anyway=anyway)
    return FilledSheet(merged, sheet.account)
