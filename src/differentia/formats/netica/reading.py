"""A model from the blocks of a DNET file."""

from __future__ import annotations

import re
from collections.abc import Container

from differentia.errors import ModelError
from differentia.formats.netica.blocks import Block, Parser
from differentia.formats.netica.tables import read_experience, read_table
from differentia.formats.shared.draft import Draft, Node
from differentia.formats.shared.identifiers import NOTE
from differentia.formats.shared.levels import name_states
from differentia.model.model import Model

_CONSTANT = ("CONSTANT", "ASSUME")  # Its newer and its older name.


def read(text: str) -> Model:
    draft = Draft()
    networks = [block for block in Parser(text, draft).file().blocks if block.kind == "bnet"]
    if len(networks) != 1:
        raise ModelError(f"This file holds {len(networks)} networks ('bnet'), not one.")
    network = networks[0]
    blocks = [block for block in network.blocks if block.kind == "node"]
    constants = {block.name: block for block in blocks if block["kind"].text.upper() in _CONSTANT}
    nodes = [(_read_node(draft, block), block) for block in blocks if constants.get(block.name) is not block]
    parameters = {block.name for block in network.blocks if block.kind == "param"} - draft.nodes.keys()
    impossible = {}
    for node, block in nodes:
        _require_real_parents(node, constants, parameters)
        rows = read_table(draft, node, block)
        read_experience(node, block)
        if rows:
            impossible[node.name] = rows
    remarks = [network.string("comment"), *map(_as_remark, constants.values())]
    draft.keys.update(name=network.string("title") or network.name, description="\n".join(filter(None, remarks)))
    if not impossible:
        return draft.model()
    from differentia.formats.netica.impossible import settle  # It needs the engine, which is slow to import.

    model = draft.model()
    own_names = dict(zip(draft.nodes, model.variables, strict=True))
    return settle(model, {own_names[name]: rows for name, rows in impossible.items()})


def _require_real_parents(node: Node, constants: Container[str], parameters: Container[str]) -> None:
    for parent in node.parents:
        if parent in constants:
            raise node.refusal(f"a child of the constant {parent!r}")
        if parent in parameters:
            raise node.error(
                f"Its link from {parent!r} is disconnected: that is a placeholder ('param'), not a node. "
                "In Netica, reconnect the link or delete it."
            )


def _as_remark(constant: Block) -> str:
    """Constants are how Netica puts text on a diagram."""
    texts = (constant.string(key) for key in ("title", "value", "comment"))
    return f"Constant {constant.name}: {' '.join(filter(None, texts))}".strip()


def _read_node(draft: Draft, block: Block) -> Node:
    node = draft.add(block.name, block.line)
    kind = block["kind"].text.lower()
    if kind in ("decision", "utility"):
        node.keys["kind"] = kind
    elif kind not in ("", "nature"):
        raise node.refusal(f"a {kind[:40]} node")
    if re.search("[1-9]", block["delays"].text):
        raise node.refusal("a temporal node, with a delayed link")
    if kind != "utility":
        _read_states(draft, node, block)
    node.parents = block.entries("parents")
    if not all(node.parents):
        raise node.error("One of its links is disconnected from its parent.")
    node.keys.update(label=block.string("title"), note=block.string("comment"))
    node.set_position(block.within("visual", "center").text)
    node.own_names = block.within("user", NOTE).string
    return node


def _read_states(draft: Draft, node: Node, block: Block) -> None:
    levels = node.numbers(block["levels"].text).tolist() if block["levels"].text else []
    names = block.entries("states")
    titles = block.entries("statetitles")
    continuous = block["discrete"].text.upper() == "FALSE" or len(levels) == len(names) + 1 > 1
    if continuous and not levels:
        raise node.refusal("a continuous node without levels")
    count = len(levels) or len(titles)
    if continuous:
        count -= 1  # Its levels are bounds.
    if not names and re.fullmatch("[0-9]{1,15}", block["numstates"].text):
        count = int(block["numstates"].text)
        draft.imply(100 * count)  # A state weighs far more than a number.
    if not names:
        given = [title for title in titles if title]
        usable = titles if len(set(given)) == len(given) else []
        names = usable + [""] * (count - len(usable))
    name_states(node, names, levels, bounds=continuous)
    node.describe_states("label", titles)
    node.describe_states("note", block.entries("statecomments"))
