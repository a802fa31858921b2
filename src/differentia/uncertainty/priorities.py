"""The order of a work list: after what is unassessed comes what adds most to the doubt."""

from __future__ import annotations

from differentia import defaults
from differentia.elicitation.even import assume_even
from differentia.errors import DifferentiaError
from differentia.model.model import Model
from differentia.uncertainty import firming
from differentia.uncertainty.draws import has_weights
from differentia.uncertainty.firming import DoubtShares


def priorities(model: Model) -> DoubtShares | None:
    """Over simulated cases. Get it with `model.derived(priorities)`.

    Missing probabilities are taken as even meanwhile. None without weights or a target, and for a model that is too
    large or lacks other numbers: its work list is then in its own order.
    """
    if not (has_weights(model) and model.hypotheses):
        return None
    try:
        return firming.of_model(assume_even(model), None, defaults.FIRMING_CASES, defaults.DRAWING_SEED, quick=True)
    except DifferentiaError:
        return None
