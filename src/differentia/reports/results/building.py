"""The results of work on a model itself: converting it, assessing it, and recovering its similarity network."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from differentia.elicitation.contrast import Contrast
from differentia.elicitation.worklist import Assessments, assessments
from differentia.model.local_network import LocalNetwork
from differentia.model.model import Model
from differentia.reports.results.health import FreeNumbers
from differentia.uncertainty.priorities import priorities


@dataclass(frozen=True)
class Conversion:
    """A model that was written to a file."""

    output: str
    left_out: Sequence[str]
    """What the format could not hold."""


@dataclass(frozen=True)
class ToAssess:
    """A distribution that is unassessed, or contradicts the structure."""

    variable: str
    conditions: dict[str, tuple[str, ...]]
    """The parents' states that it serves."""
    name: str
    """That of its set in a partition, if it has one."""


@dataclass(frozen=True)
class ToFirmUp(ToAssess):
    """A distribution with a weight."""

    weight: float | None
    share: float
    """Of the doubt about the leading diagnosis, over simulated cases."""


@dataclass(frozen=True)
class WorkList(FreeNumbers):
    """What is left to assess."""

    todo: list[ToAssess]
    firm_up: list[ToFirmUp]
    """What to ask about after that, the greatest share first. Empty for a model without weights."""
    left_out: Sequence[str]
    """What the format could not hold, if the model was saved."""


@dataclass(frozen=True)
class Recovery:
    """The similarity network that was found in a model's tables."""

    full: int
    """The free numbers of full tables."""
    partitioned: int
    """Those of the partitions that were found."""
    similarity: tuple[LocalNetwork, ...]
    left_out: Sequence[str]
    """What the format could not hold, if the model was saved."""


@dataclass(frozen=True)
class Contrasts:
    """What tells two diseases apart."""

    contrast: list[Contrast]
    """Strongest first."""


def work_list(work: Assessments, left_out: Sequence[str] = ()) -> WorkList:
    todo = [ToAssess(item.variable, item.conditions, item.name) for item in work.todo]
    shares = ((each.assessment, each.share) for each in work.model.derived(priorities) or ())
    firm_up = [ToFirmUp(item.variable, item.conditions, item.name, item.weight, share) for item, share in shares]
    return WorkList(work.full, work.partitioned, work.left, todo, firm_up, left_out)


def recovery(before: Model, recovered: Model) -> Recovery:
    return Recovery(assessments(before).full, assessments(recovered).partitioned, recovered.similarity, left_out=())
