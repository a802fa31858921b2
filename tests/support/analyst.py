"""The steps of building a diagram through the screens."""

from tests.support.server import settled


def start_diagram(user, name):
    user.page.goto("/")
    user.type("Name of a new model", name)
    user.click("draw a diagram")


def add_node(user, kind, name, states=""):
    user.page.get_by_label("Kind", exact=True).select_option(kind)
    user.type("New node", name, "Tab")
    user.keys(states)


def node(user, name):
    found = user.page.locator("#diagram-drawing g.node").filter(has=user.page.get_by_text(name, exact=True))
    found.scroll_into_view_if_needed()
    return user.centre(found)


def open_node(user, name):
    user.page.mouse.click(*node(user, name))
    settled(user.page)


def drag_arcs(user, parents, child):
    for parent in parents:
        user.drag(node(user, parent), node(user, child))


def tick(user, *labels):
    for label in labels:
        user.page.get_by_role("checkbox", name=label, exact=True).check()


def assess_next(user, *cards):
    """Each card's numbers with Tab between, and Enter to get to the next card."""
    user.click("Assess next")
    for card in cards:
        *first, last = card if isinstance(card, tuple) else [card]
        for number in first:
            user.page.keyboard.type(str(number))
            user.page.keyboard.press("Tab")
        user.keys(str(last))
