"""Counts and ranges, typed into cards against a slow server."""

from dataclasses import replace

from differentia import edit


def test_counts_and_ranges_are_typed_from_card_to_card(user, workspace, espresso):
    model = edit.assess(edit.assess(espresso, "Taste", None, {"Flow": "Slow"}), "Taste", None, {"Flow": "Fast"})
    workspace.models.create(replace(model, name="Shot"), "Made")

    def weights():
        rows = workspace.models.get("shot").model.variables["Taste"].table.rows
        return sorted(filter(None, map(rows.weight, range(len(rows)))))

    user.page.goto("/edit/shot?tab=work")
    user.delay_replies(100)
    user.click("Taste when Flow is Slow")
    user.keys("18 of 60 patients", "Tab")
    user.keys("12 of 60")
    # These two add up to 100% already, but the card waits for all that is said of it.
    user.keys("25 patients", "Tab")
    user.keys("75", "Tab")
    assert weights() == [60]
    user.keys("100")
    user.leave()
    assert weights() == [60, 200]

    card = user.page.locator(".set", has_text="When Flow is Slow")
    assert [field.input_value() for field in card.locator("[name=p], [name=weight]").all()] == ["30", "20", "50", "60"]
    assert "19.2% to 42.1%" in card.inner_text()
    user.type("Weight, in cases", "600", "Tab", within=card)
    assert weights() == [200, 600]
    assert "26.4% to 33.7%" in card.inner_text()
