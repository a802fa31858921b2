"""Edits to a model, in one place: `from differentia import edit`.

An edit returns a new model. `partition`, `suggest_partitions`, `local_network`, `density`, `ranges`, `differences` and
`outdated` only look.
"""

from differentia.elicitation.assessing import assess, set_frequencies
from differentia.elicitation.cooccurrence import allow_cooccurrence
from differentia.elicitation.cutting import cut
from differentia.elicitation.decisions import add_decision, allow, rule_out, set_known
from differentia.elicitation.descriptions import describe, describe_state
from differentia.elicitation.differences import differences
from differentia.elicitation.even import assume_even
from differentia.elicitation.experts.editing import (
    expert_model,
    set_opinions,
    set_trust,
    use_pool,
    weigh_expert,
    withdraw_expert,
)
from differentia.elicitation.independence import assume_independence
from differentia.elicitation.measurements import add_measurement, change_measurement
from differentia.elicitation.partitions import (
    merge,
    move,
    name_set,
    partition,
    reuse,
    suggest_partitions,
)
from differentia.elicitation.states import (
    add_disease,
    add_state,
    delete_state,
    rename_state,
    split_state,
    subset,
)
from differentia.elicitation.structure import draw_arc, erase_arc, link, local_network, omit, redraw, tell_apart, unlink
from differentia.elicitation.sureness import ranges, set_weight
from differentia.elicitation.usual_values import assess_measurement, density
from differentia.elicitation.utilities import add_utility, combine_utilities, rename_criterion, set_criterion, set_worth
from differentia.elicitation.variables import (
    add_variable,
    delete_variable,
    make_noisy,
    new_model,
    rename_variable,
    split_variable,
)
from differentia.elicitation.worklist import outdated

__all__ = [
    "add_decision",
    "add_disease",
    "add_measurement",
    "add_state",
    "add_utility",
    "add_variable",
    "allow",
    "allow_cooccurrence",
    "assess",
    "assess_measurement",
    "assume_even",
    "assume_independence",
    "change_measurement",
    "combine_utilities",
    "cut",
    "delete_state",
    "delete_variable",
    "density",
    "describe",
    "describe_state",
    "differences",
    "draw_arc",
    "erase_arc",
    "expert_model",
    "link",
    "local_network",
    "make_noisy",
    "merge",
    "move",
    "name_set",
    "new_model",
    "omit",
    "outdated",
    "partition",
    "ranges",
    "redraw",
    "rename_criterion",
    "rename_state",
    "rename_variable",
    "reuse",
    "rule_out",
    "set_criterion",
    "set_frequencies",
    "set_known",
    "set_opinions",
    "set_trust",
    "set_weight",
    "set_worth",
    "split_state",
    "split_variable",
    "subset",
    "suggest_partitions",
    "tell_apart",
    "unlink",
    "use_pool",
    "weigh_expert",
    "withdraw_expert",
]
