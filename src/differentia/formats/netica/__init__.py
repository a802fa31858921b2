"""Netica's DNET format."""

from differentia.formats.netica.reading import read
from differentia.formats.netica.writing import write
from differentia.formats.shared.aspects import Aspect
from differentia.formats.shared.format import CommentSyntax, Format
from differentia.formats.shared.levels import has_only_levels
from differentia.formats.shared.scanner import C_COMMENTS

__all__ = ["FORMAT", "read", "write"]

FORMAT = Format(
    name="Netica DNET",
    read=read,
    writer=write,
    comments=CommentSyntax(f"{C_COMMENTS}|/#"),
    diagrams="tables",
    has_experience=True,
    keeps={
        Aspect.NAMES,
        Aspect.UNITS,
        Aspect.DESCRIPTION,
        Aspect.WEIGHTS,
        Aspect.LABELS,
        Aspect.STATE_LABELS,
        Aspect.NOTES,
        Aspect.STATE_NOTES,
        Aspect.POSITIONS,
    },
    keeps_if={Aspect.INTERVALS: has_only_levels},
)
