"""The record in which a format declares how it is read and written, and what it can hold."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from differentia.errors import ModelError
from differentia.formats.shared.aspects import Aspect, aspects_of
from differentia.formats.shared.diagrams import equivalent
from differentia.formats.shared.experience import changes_to_weights
from differentia.model.linked import linked_with
from differentia.model.model import Model
from differentia.model.names import listing
from differentia.model.problems import blocking_problems, even_remedy, unsolvable
from differentia.model.variable import Variable

_NODES_NAMED = 5
CUT = "measurements (cut into intervals, so answers are approximate)"
TRANSFORMED = "log-normal and power measurements (written as their transforms, and named so)"


class CommentSyntax(NamedTuple):
    """How to find the comments of a format that cannot keep them."""

    pattern: str
    has_strings: bool = True
    """Whether quotes hide a comment. In XML they do not, and text may hold a lone quote."""


CommentCarrier = Callable[[str, str], str]
"""From an old text and a new one to the new one with the old one's comments."""


def is_chance(variable: Variable) -> bool:
    return variable.kind == "chance"


@dataclass(frozen=True, kw_only=True)
class Format:
    """Whatever a format does not claim here is reported as left out, or refused."""

    name: str
    read: Callable[[str], Model]
    writer: Callable[[Model], str] | None
    """It may assume a model that the format can hold. Call `write`, which sees to that. None if it is only read."""
    comments: CommentSyntax | CommentCarrier
    keeps: Set[Aspect] = frozenset()
    """What always comes back when a written file is read."""
    keeps_if: Mapping[Aspect, Callable[[Model], bool]] = field(default_factory=dict)
    """What comes back for some models only, with the test for those."""
    holds: Callable[[Variable], bool] = is_chance
    """Whether it can hold a node. `export` cuts the measurements that it cannot."""
    diagrams: Literal["tables", "combinations"] | None = None
    """For a format that holds decisions and utilities, but no rules or criteria: whether it has sums and products."""
    knows_families: bool = False
    """Whether it holds a measurement that is not normal as it is, and not as its transform."""
    has_experience: bool = False
    """Whether it keeps weights as a number for each configuration of the parents."""
    holds_unfinished: bool = False

    def export(self, model: Model) -> tuple[str, list[str]]:
        """A model as text, with cuts where it needs them; and what was left out or changed, in words."""
        names = self.to_cut(model)
        held = model
        if names:
            from differentia.formats.shared.cuts import cut_for_export

            self._require_writable(model, names)
            held = cut_for_export(model, names)
        lost = {*self.left_out(model), *self.left_out(held)}
        notices = [CUT] if names else []
        if not self.knows_families and any(v.family != "normal" for v in held.measurements.values()):
            notices.append(TRANSFORMED)
        text, changes = self._written(held)
        if self.has_experience:
            changes += changes_to_weights(held)
        return text, [*notices, *changes, *(aspect.value for aspect in Aspect if aspect in lost)]

    def to_cut(self, model: Model) -> list[str]:
        """The measurements that it cannot hold, and those that are linked to them."""
        if self.diagrams and (model.decisions or model.utilities):
            return list(model.measurements)  # Hugin has continuous nodes only where there are no decisions.
        return linked_with(model, [name for name, v in model.measurements.items() if not self.holds(v)])

    def write(self, model: Model) -> str:
        """A model as text, unless whoever read that would get answers that we would not give."""
        return self._written(model)[0]

    def require_writer(self) -> Callable[[Model], str]:
        if self.writer is None:
            raise ModelError(f"{self.name} files are read, but not written. Save the model as .yaml.")
        return self.writer

    def _written(self, model: Model) -> tuple[str, list[str]]:
        self._require_writable(model)
        changes: list[str] = []
        if self.diagrams and (model.decisions or model.utilities):
            model, changes = equivalent(model, combines=self.diagrams == "combinations")
        return self.require_writer()(model), changes

    def _require_writable(self, model: Model, to_cut: Collection[str] = ()) -> None:
        self.require_writer()
        self._require_kinds(model, to_cut)
        if model.only_for is not None and Aspect.RESTRICTION not in self.keeps:
            raise ModelError(
                "This network holds for one set of findings only, which this format cannot say. Save it as .yaml."
            )
        if not self.holds_unfinished:
            _require_finished(model)

    def left_out(self, model: Model) -> list[Aspect]:
        """What the model has, and its file would not."""
        kept = {*self.keeps, *(aspect for aspect, fits in self.keeps_if.items() if fits(model))}
        return [aspect for aspect in aspects_of(model) if aspect not in kept]

    def _require_kinds(self, model: Model, to_cut: Collection[str]) -> None:
        held = {*to_cut, *model.decisions, *model.utilities} if self.diagrams else set(to_cut)
        others = [f"the {v.kind} {v.name!r}" for v in model.variables.values() if not (self.holds(v) or v.name in held)]
        if others:
            named = listing(others, most=_NODES_NAMED)
            advice = "Only a .yaml file holds every kind of node."
            if model.decisions or model.utilities:
                advice += " Decisions and utilities also fit in .xdsl, .net, .dne and .xmlbif."
            raise ModelError(f"Writing {named} as {self.name} is not supported. {advice}")


def _require_finished(model: Model) -> None:
    found = model.derived(blocking_problems) or unsolvable(model)
    if found:
        message = f"This format cannot hold an unfinished model. {found[0].message} Save it as .yaml."
        raise ModelError(message, remedies=even_remedy(found))
