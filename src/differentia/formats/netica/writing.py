"""A model as a DNET file."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

from differentia.formats.netica.strings import quote
from differentia.formats.shared.experience import experience_of
from differentia.formats.shared.export import certain_states, nested, parents_first, row_texts
from differentia.formats.shared.identifiers import NOTE, Identifiers
from differentia.formats.shared.implied_arcs import spelt_out
from differentia.formats.shared.levels import levels_of
from differentia.model.model import Model
from differentia.model.numbers import plain
from differentia.model.variable import Variable

_KINDS = {"chance": "NATURE", "decision": "DECISION", "utility": "UTILITY"}


def write(model: Model) -> str:
    model, implied = spelt_out(model, remembers=True)
    return "".join(_lines(model, Identifiers(model, implied=implied)))


def _lines(model: Model, ids: Identifiers) -> Iterator[str]:
    yield f"// ~->[DNET-1]->~\n\nbnet {ids.network} {{\n"
    yield from _strings({"title": model.name, "comment": model.description})
    if any(variable.position for variable in model.variables.values()):
        yield "\tvisual V1 {\n\t\tdefdispform = BELIEFBARS;\n\t\tnodelabeling = TITLE;\n\t\tresolution = 72;\n\t\t};\n"
    for variable in parents_first(model):
        yield f"\nnode {ids.of[variable.name]} {{\n\tkind = {_KINDS[variable.kind]};\n"
        yield from _states(variable, ids)
        yield f"\tparents = ({', '.join(ids.of[parent] for parent in variable.parents)});\n"
        if variable.kind != "decision":
            yield _table(model, variable.name, ids)
            yield from _experience(variable)
        yield from _strings({"title": ids.label(variable), "comment": variable.note})
        note = ids.note(variable)
        if note:
            yield f'\tuser U1 {{\n\t\t{NOTE} = "{note}";\n\t\t}};\n'
        if variable.position:
            yield "\tvisual V1 {{\n\t\tcenter = ({:.0f}, {:.0f});\n\t\t}};\n".format(*variable.position)
        yield "\t};\n"
    yield "};\n"


def _states(variable: Variable, ids: Identifiers) -> Iterator[str]:
    if variable.kind == "utility":
        yield "\tdiscrete = FALSE;\n"
        return
    levels = levels_of(variable)
    yield f"\tdiscrete = {'FALSE' if len(levels) > len(variable.states) else 'TRUE'};\n"
    yield f"\tstates = ({', '.join(ids.states[variable.name])});\n"
    if levels:
        yield f"\tlevels = ({', '.join(map(plain, levels)).replace('inf', 'INFINITY')});\n"
    notes = [variable.about(state).note for state in variable.states]
    for key, texts in (("statetitles", ids.state_labels(variable)), ("statecomments", notes)):
        if any(texts):
            yield f"\t{key} = ({', '.join(text and quote(text) for text in texts)});\n"


def _table(model: Model, name: str, ids: Identifiers) -> str:
    table = model.table(name)
    states = ids.states[name]
    rows = [states[state] for state in certain_states(table)] if states else row_texts(table)
    if rows:
        chance = "DETERMIN"
        key = "functable"
    else:
        chance = "CHANCE"
        key = "probs"
        rows = [f"({row})" for row in row_texts(table, ", ")]
    return "\tchance = {};\n\t{} =\n\t\t{};\n".format(chance, key, nested(rows, table.shape[:-1], ",\n\t\t"))


def _experience(variable: Variable) -> Iterator[str]:
    weights = experience_of(variable)
    if weights is not None:
        counts = ["*" if math.isnan(weight) else plain(weight) for weight in weights.ravel().tolist()]
        yield f"\tnumcases = {nested(counts, weights.shape, ', ')};\n"


def _strings(texts: Mapping[str, str]) -> Iterator[str]:
    return (f"\t{key} = {quote(text)};\n" for key, text in texts.items() if text)
