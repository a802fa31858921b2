"""The similarity network that a model's sets imply."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from differentia.elicitation.recovery import local_networks, spanning_tree
from differentia.errors import TooLarge
from differentia.model.model import Model


def with_similarity_network(model: Model, edges: Sequence[Sequence[str]] | None = None) -> Model:
    """On these edges, or else on the tree along which fewest findings differ. No table changes.

    A model with several targets gets none, and nor does one with a noisy table that is too large to be written out.
    """
    model = replace(model, similarity=())
    if not model.target:
        return model
    try:
        # Rows that merely happen to be equal could be parted by the next fit, which would contradict the network.
        networks = local_networks(model, edges or spanning_tree(model, by_sets=True), by_sets=True)
    except TooLarge:
        return model
    return replace(model, similarity=tuple(networks))
