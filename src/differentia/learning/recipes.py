"""The ways to make a new model. Each is a function of the outline and the training cases alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np

from differentia.elicitation.recovery import without_idle_arcs
from differentia.errors import ArgumentError, Remedy
from differentia.learning.cuts import in_fifths
from differentia.learning.em import Estimate, Progress, Settings
from differentia.learning.partitions import estimate_as_asked
from differentia.learning.partitions.network import with_similarity_network
from differentia.learning.search import Arcs, Tiers, search
from differentia.learning.search.constraints import Constraints
from differentia.learning.structure import with_tree
from differentia.model.model import Model
from differentia.model.names import hint
from differentia.model.provenance import Arc, Structure
from differentia.model.resolver import Resolver
from differentia.tables.case_table import Loaded


@dataclass(frozen=True)
class Recipe:
    structure: Structure
    require: tuple[Arc, ...] = ()
    forbid: tuple[Arc, ...] = ()
    tiers: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def of(cls, outline: Model, structure: Structure, require: Arcs, forbid: Arcs, tiers: Tiers) -> Recipe:
        """Checked, and in the outline's own names."""
        if structure != "search":
            return cls(structure)
        require, forbid, tiers = (_kept(given) for given in (require, forbid, tiers))
        Constraints.of(outline, require, forbid, tiers)

        def own(name: str) -> str:
            return outline.derived(Resolver).variable(name).name

        return cls(
            structure,
            require=tuple((own(parent), own(child)) for parent, child in require),
            forbid=tuple((own(parent), own(child)) for parent, child in forbid),
            tiers=tuple((own(tier),) if isinstance(tier, str) else tuple(map(own, tier)) for tier in tiers),
        )

    def learn(self, outline: Model, cases: Loaded, settings: Settings, watch: Progress | None = None) -> Estimate:
        if self.structure == "auto":
            found = _by_default_learner(outline, cases, settings)
        else:
            model = self._arcs_and_cuts(outline, cases, settings.seed)
            found = estimate_as_asked(model, read_for(model, cases), settings, watch)
        return replace(found, model=self._pruned(found.model)) if settings.partitions else found

    def _pruned(self, model: Model) -> Model:
        """The arcs of a new model are nobody's knowledge, so those that its partitions leave idle can go."""
        return with_similarity_network(without_idle_arcs(replace(model, similarity=()), kept=self.require))

    def _arcs_and_cuts(self, outline: Model, cases: Loaded, seed: int) -> Model:
        if self.structure == "search":
            return search(outline, cases, require=self.require, forbid=self.forbid, tiers=self.tiers, seed=seed)
        model = in_fifths(outline, cases)
        return with_tree(model, read_for(model, cases)) if self.structure == "tan" else model


def _by_default_learner(outline: Model, cases: Loaded, settings: Settings) -> Estimate:
    from differentia.learning.default import learn  # A plain fit needs none of what it imports.

    model = learn(
        outline,
        cases,
        seed=settings.seed,
        prior_weight=settings.prior_weight,
        group=settings.group,
        measures_worth=settings.measures_worth,
        needs_ties=bool(settings.partitions),
    )
    return Estimate(model, list(model.variables), np.zeros(len(cases.weights), bool))


def read_for(model: Model, cases: Loaded) -> Loaded:
    """Cases that were read for an outline, in the terms of a model that was learned from it."""
    return cases._replace(evidence=cases.evidence.translated(model))


def require_known_structure(structure: Structure, target: str | None, *, has_constraints: bool) -> None:
    if structure not in get_args(Structure):
        raise ArgumentError(f"There is no structure {structure!r}. {hint(str(structure), get_args(Structure))}")
    by_search = Remedy("search for a general network", "structure", "search")
    if structure != "search" and has_constraints:
        raise ArgumentError("Only a search can keep to required arcs, forbidden arcs or tiers.", remedies=[by_search])
    if structure != "search" and target is None:
        remedies = [Remedy("name the column of diagnoses", "target"), by_search]
        raise ArgumentError("Give either a model, or the column of diagnoses for a new one.", remedies=remedies)


def _kept(given: Iterable[Any]) -> Iterable[Any]:
    """An iterator would be used up by the check."""
    return list(given) if isinstance(given, Iterator) else given
