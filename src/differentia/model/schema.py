"""The shape of a model file. One definition checks files and gives editors their JSON Schema."""

from __future__ import annotations

from functools import cache
from typing import Any, get_args

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from differentia.errors import ModelError
from differentia.model.amounts import has_range, read_amount
from differentia.model.kinds import Kind
from differentia.model.names import hint
from differentia.model.provenance import Method, Partitions
from differentia.model.scales import Family
from differentia.model.variable import Role, SourceKind

FORMAT_VERSION = 2
UNASSESSED = "unassessed"
OTHERS = "others"

_SCALAR = {"type": ["string", "number", "boolean"]}
KEYS: set[str] = set()
"""Every key that the file format itself defines, as against the names that its author chooses."""


class Inline(dict[str, Any]):
    """A mapping that reads best on one line."""


def stated(**keys: Any) -> dict[str, Any]:
    """The keys that are worth writing: those that are not empty, false or None."""
    return {key: value for key, value in keys.items() if value}


def _loose(json: dict[str, Any]) -> CoreSchema:
    """A value that the builder checks itself, to give a better message."""
    return core.any_schema(metadata={"pydantic_js_updates": json})


def _record(*required: str, **fields: CoreSchema) -> CoreSchema:
    KEYS.update(fields)
    return core.typed_dict_schema(
        {name: core.typed_dict_field(schema, required=name in required) for name, schema in fields.items()},
        extra_behavior="forbid",
    )


def _map(values: CoreSchema) -> CoreSchema:
    return core.dict_schema(_TEXT, values)


def _one_or_many(item: CoreSchema) -> CoreSchema:
    return core.no_info_before_validator_function(
        lambda value: [value] if isinstance(value, str | int | float) else value,
        core.list_schema(item),
        json_schema_input_schema=core.union_schema([item, core.list_schema(item)]),
    )


def _named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str | int | float) else value


_TEXT = core.str_schema(coerce_numbers_to_str=True, metadata={"pydantic_js_updates": _SCALAR})
_TEXTS = _one_or_many(_TEXT)
_NUMBER = core.float_schema(allow_inf_nan=False)
_AMOUNT = core.no_info_wrap_validator_function(
    lambda value, as_number: read_amount(value) if has_range(value) else as_number(value),
    _NUMBER,
    metadata={"pydantic_js_updates": {"description": "Such as 7, or 7 (5 to 8).", "type": ["number", "string"]}},
)
_WEIGHT = _loose({"description": "A number of cases, such as 60 or '60 patients'.", "type": ["number", "string"]})
_POSITION = core.tuple_schema([_NUMBER, _NUMBER])
_DISTRIBUTION = _loose(
    {
        "description": f"Probabilities by state, or in the order of the states; or a density; or '{UNASSESSED}'.",
        "type": ["object", "array", "string", "number"],
    }
)
_STATE_RECORD = _record("name", name=_TEXT, label=_TEXT, aliases=_TEXTS, interval=_TEXT, note=_TEXT, position=_POSITION)
_STATE = core.no_info_before_validator_function(
    _named, _STATE_RECORD, json_schema_input_schema=core.union_schema([_TEXT, _STATE_RECORD])
)
_ROWS = core.list_schema(_record("p", given=_map(_TEXT), p=_DISTRIBUTION, weight=_WEIGHT))
_SET = _record(
    "diseases",
    name=_TEXT,
    diseases=_loose({"description": f"A list, or '{OTHERS}'.", "type": ["array", "string"]}),
    p=_DISTRIBUTION,
    weight=_WEIGHT,
    id=_TEXT,
    same_as=_TEXT,
)
_NOISY = _record(
    "order",
    "leak",
    "causes",
    order=_TEXTS,
    leak=_DISTRIBUTION,
    leak_weight=_WEIGHT,
    causes=_map(_map(_DISTRIBUTION)),
    weights=_map(_map(_WEIGHT)),
)
_VARIABLE = _record(
    kind=core.literal_schema(list(get_args(Kind))),
    label=_TEXT,
    aliases=_TEXTS,
    question=_TEXT,
    category=_TEXT,
    role=core.literal_schema(list(get_args(Role))),
    note=_TEXT,
    states=core.list_schema(_STATE),
    unit=_TEXT,
    plausible=_TEXT,
    family=core.literal_schema(list(get_args(Family))),
    power=_NUMBER,
    pivot=_NUMBER,
    components=core.int_schema(),
    criterion=_TEXT,
    sum=_map(_NUMBER),
    product=_TEXTS,
    ruled_out=core.list_schema(_record("options", options=_TEXTS, given=_map(_TEXTS))),
    not_applicable=_TEXT,
    default=_TEXT,
    mandatory=core.bool_schema(),
    suggested=core.bool_schema(),
    cost=_AMOUNT,
    shared_cost=_TEXT,
    position=_POSITION,
    parents=_TEXTS,
    phrases=_map(_record(forward=_TEXT, reverse=_TEXT)),
    source=_TEXT,
    relative=core.bool_schema(),
    prior=_DISTRIBUTION,
    weight=_WEIGHT,
    table=_ROWS,
    partition_by=_TEXT,
    partitions=core.list_schema(_record("sets", given=_map(_TEXT), sets=core.list_schema(_SET))),
    noisy=_NOISY,
)
_LISTS = core.list_schema(core.list_schema(_TEXT))
_SKETCH = _record(
    "agreement",
    "chance",
    blocks=_LISTS,
    votes=_TEXT,
    agreement=_NUMBER,
    chance=_NUMBER,
    totals=core.list_schema(core.int_schema()),
    targets=_TEXTS,
)
_NUMBERS = core.list_schema(_NUMBER)
_SIZE = core.float_schema(allow_inf_nan=False, ge=0)
_LEDGER = _record(
    overall=core.list_schema(core.tuple_schema([_SIZE, _NUMBER, _SIZE, _SIZE])),
    rows=core.list_schema(_record("checksum", checksum=core.int_schema(), weight=_SIZE, p=_NUMBERS, sums=_NUMBERS)),
)
_STEP = _record(
    "method",
    "arcs",
    "sketch",
    method=core.literal_schema(list(get_args(Method))),
    cases=_NUMBER,
    seed=core.int_schema(ge=0),
    prior_weight=_NUMBER,
    flat=core.bool_schema(),
    partitions=core.literal_schema(list(get_args(Partitions))),
    frozen=_TEXTS,
    require=_LISTS,
    forbid=_LISTS,
    tiers=_LISTS,
    arcs=_map(_TEXTS),
    sketch=_SKETCH,
    ledgers=_map(_LEDGER),
)
_OPINIONS = core.list_schema(
    _record(
        "variable",
        "p",
        variable=_TEXT,
        kind=core.literal_schema(["chance", "measurement", "utility"]),
        unit=_TEXT,
        noisy=core.bool_schema(),
        relative=core.bool_schema(),
        given=core.list_schema(_map(_TEXTS)),
        p=_map(_NUMBER),
        weight=_NUMBER,
        parameters=core.list_schema(_NUMBER),
        terms=_TEXT,
    )
)
_MODEL = _record(
    "differentia",
    "variables",
    differentia=core.int_schema(),
    name=_TEXT,
    description=_TEXT,
    notice=_TEXT,
    target=_TEXTS,
    groups=_map(_TEXTS),
    unit=_TEXT,
    losses=_map(_map(_AMOUNT)),
    criteria=_map(_NUMBER),
    thresholds=_map(_loose(_SCALAR)),
    shared_costs=_map(_AMOUNT),
    sources=_map(_record("kind", kind=core.literal_schema(list(get_args(SourceKind))), citation=_TEXT)),
    only_for=_map(_TEXT),
    similarity=core.list_schema(_record("diseases", diseases=_TEXTS, features=_map(_TEXTS))),
    variables=_map(_VARIABLE),
    experts=_map(_record(sheet=_TEXT, weight=_NUMBER, trust=_NUMBER, opinions=_OPINIONS)),
    unpooled=_OPINIONS,
    provenance=core.list_schema(_STEP),
)
_EXPECTED = {"dict_type": "a mapping of `key: value`", "list_type": "a list", "string_type": "text"}


@cache
def _validator() -> SchemaValidator:
    return SchemaValidator(_MODEL)


def conform(document: Any) -> dict[str, Any]:
    """The document with each value in its proper type, or a `ModelError` for the first that is not."""
    try:
        checked: dict[str, Any] = _validator().validate_python(document)
    except ValidationError as invalid:
        # A misspelt key also leaves one missing; the misspelling is the better thing to report.
        error = min(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        place = error["loc"]
        kind = error["type"]
        key = next((part for part in reversed(place) if isinstance(part, str)), "the model")
        if kind == "extra_forbidden":
            advice = hint(key, KEYS - {key})
            message = f"The key {key!r} does not belong here. {advice if advice.startswith('Did') else ''}"
        elif kind == "missing":
            message = f"The key {key!r} is missing."
        elif kind in _EXPECTED:
            advice = ' Put an interval in quotes: "[50, 55)".' if key in ("interval", "plausible") else ""
            message = f"Expected {_EXPECTED[kind]} for {key!r}.{advice}"
        elif kind == "value_error":
            message = f"For {key!r}: {error['ctx']['error']}"
        elif kind == "float_parsing":
            message = f"For {key!r}, {error['input'][:40]!r} is not a plain number. Write it like 10000 or 0.5."
        else:
            message = f"For {key!r}: {error['msg'][0].lower()}{error['msg'][1:]}."
        variable = str(place[1]) if len(place) > 1 and place[0] == "variables" else None
        raise ModelError(message.strip(), variable=variable, place=place) from None
    return checked


def json_schema() -> dict[str, Any]:
    from pydantic.json_schema import GenerateJsonSchema

    generator = GenerateJsonSchema()
    return {"$schema": generator.schema_dialect, "title": "Differentia model", **generator.generate(_MODEL)}
