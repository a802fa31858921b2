"""The address of a card outlasts other edits."""

import re

from differentia import edit
from differentia.web.editor.links import card_url


def focused_card(page):
    before_focus = page.text[: page.text.index("data-focus")]
    return re.findall(r'<form id="[^"]*/numbers" aria-label="([^"]*)"', before_focus)[-1]


def test_a_link_finds_its_card_after_renamings(api, workspace, espresso):
    renamed = edit.rename_state(edit.rename_variable(espresso, "Taste", "Flavour"), "Flow", "Slow", "Sluggish")
    key = workspace.models.create(renamed, "").key
    assert focused_card(api.get(card_url(key, "Taste", {"Flow": "Slow"}))) == "Flavour when Flow is Sluggish"


def test_a_link_to_what_has_gone_leads_to_the_nearest_thing_or_says_so(api, workspace, espresso):
    key = workspace.models.create(edit.delete_variable(espresso, "Flow"), "").key
    assert api.get(card_url(key, "Taste", {"Flow": "Slow"})).url.params["feature"] == "Taste"
    assert "no longer in the model" in api.get(card_url(key, "Flow", {})).text


def test_a_link_into_an_example_shows_the_table(api):
    assert api.get(card_url("espresso", "Taste", {"Flow": "Slow"})).url.path == "/models/espresso"
