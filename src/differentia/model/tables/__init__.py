"""A variable's table: its rows, and a layout that says which row serves which configuration of its parents."""

from differentia.model.tables.contents import ROUNDING, Content, Flaw
from differentia.model.tables.layouts import Cells, Coverage, draw_states
from differentia.model.tables.limits import MAX_PARENTS, require_room
from differentia.model.tables.noisy import LEAST_PROBABILITY, Noisy
from differentia.model.tables.rows import NEW, Rows, ends_of
from differentia.model.tables.table import Table

__all__ = [
    "LEAST_PROBABILITY",
    "MAX_PARENTS",
    "NEW",
    "ROUNDING",
    "Cells",
    "Content",
    "Coverage",
    "Flaw",
    "Noisy",
    "Rows",
    "Table",
    "draw_states",
    "ends_of",
    "require_room",
]
