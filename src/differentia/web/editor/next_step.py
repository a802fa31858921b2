"""What to do next in building a model, for someone who has read nothing."""

from __future__ import annotations

from typing import NamedTuple

from differentia.elicitation.titles import Titles
from differentia.elicitation.worklist import Assessments
from differentia.model import graph
from differentia.model.model import Model
from differentia.model.names import counted, listing
from differentia.model.problems import blocking_problems
from differentia.uncertainty.draws import has_weights
from differentia.web.editor.mistakes import all_problems
from differentia.web.editor.place import Place, is_diagram

_KEEPING_FROM_A_POLICY = ("missing worth", "no option")


class Step(NamedTuple):
    advice: str
    button: str = ""
    url: str = ""
    is_problem: bool = False


def next_step(model: Model, place: Place, work: Assessments | None) -> Step:
    if is_diagram(model) or (place.tab == "diagram" and not model.hypotheses):
        step = _nodes(model, place) or _mistake(model, place) or _numbers(model, place, work)
        return step or _unsolvable(model, place) or _policy(place)
    return _structure(model, place) or _mistake(model, place) or _numbers(model, place, work) or _trial(model, place)


def _nodes(model: Model, place: Place) -> Step | None:
    """Arcs come before numbers, since a new arc asks for its child's numbers again."""
    titles = model.derived(Titles)
    if not model.variables:
        return Step("Add what is to be decided, what is uncertain, and what is gained or lost.")
    if not is_diagram(model):
        return Step("Add a decision, or open a node and say that it is what is diagnosed.")
    if not model.utilities:
        advice = "Add a utility: what is gained or lost."
        return Step(advice) if place.tab == "diagram" else Step(advice, "Open the diagram", place.url(tab="diagram"))
    for name, utility in model.utilities.items():
        if not utility.arcs and utility.table is None:
            return _at_node(model, place, name, f"Say what {titles.of(name)} depends on, or what it is made of.")
    for name in model.decisions:
        if not model.derived(graph.children)[name]:
            return _at_node(model, place, name, f"Draw an arc from {titles.of(name)} to what it changes.")
    return None


def _at_node(model: Model, place: Place, name: str, advice: str) -> Step:
    return Step(advice, f"Open {model.derived(Titles).of(name)}", place.url(tab="diagram", feature=name))


def _unsolvable(model: Model, place: Place) -> Step | None:
    if not any(problem.kind in _KEEPING_FROM_A_POLICY for problem in model.derived(all_problems)):
        return None
    worded = model.derived(Titles).problems(all_problems)
    problem = next(problem for problem in worded if problem.kind in _KEEPING_FROM_A_POLICY)
    if problem.kind == "missing worth":
        return Step(problem.message, "Give its worth", place.url_of_worths(), is_problem=True)
    url = place.url(tab="diagram", feature=problem.variable)
    return Step(problem.message, "Mend it", url, is_problem=True)


def _policy(place: Place) -> Step:
    if place.tab == "try":
        return Step("Walk through a case that you know. If the policy surprises you, check its numbers.")
    return Step("Every number is given. See if you agree with the best policy.", "See the policy", place.url(tab="try"))


def _structure(model: Model, place: Place) -> Step | None:
    if not model.variables or (model.target and len(model.hypotheses) < 2):
        return Step("List the diseases that are to be told apart.", "Add diseases", place.url(tab="graph"))
    is_ordinary_network = not model.similarity and any(variable.arcs for variable in model.variables.values())
    if not model.target or is_ordinary_network:
        return None
    linked = {disease for edge in model.similarity for disease in edge.diseases}
    alone = next((hypothesis.name for hypothesis in model.hypotheses if hypothesis.name not in linked), None)
    if alone:
        title = model.derived(Titles).disease(alone)
        return Step(
            f"Say which disease {title} can be confused with.",
            f"Link {title}",
            place.url(tab="graph", diseases=(alone,)),
        )
    # Once there are numbers, an empty line may well be meant.
    tables = (variable.table for name, variable in model.variables.items() if name != model.target)
    has_numbers = any(table and not len(table.unassessed) for table in tables)
    empty = next((edge for edge in model.similarity if not edge.features), None)
    if empty and not has_numbers:
        advice = f"Say what tells {listing(model.derived(Titles).some(empty.diseases))} apart."
        return Step(advice, "Open that line", place.url(tab="graph", diseases=empty.diseases))
    return None


def _mistake(model: Model, place: Place) -> Step | None:
    if all(problem.kind == "unassessed" for problem in model.derived(blocking_problems)):
        return None
    found = [problem for problem in model.derived(Titles).problems(blocking_problems) if problem.kind != "unassessed"]
    advice = f"{counted(len(found), 'thing')} to mend. {found[0].message}"
    has_lines = bool(found[0].edges) or (bool(model.target) and found[0].kind != "cycle")
    return Step(advice, "Mend it", place.url(tab="graph" if has_lines else "diagram"), is_problem=True)


def _numbers(model: Model, place: Place, work: Assessments | None) -> Step | None:
    assessment = next(iter(work or ()), None)
    if assessment is None:
        return None
    is_frequency = assessment.variable == model.target and not is_diagram(model)
    subject = model.derived(Titles).assessment(assessment)
    kind = model.variables[assessment.variable].kind
    wanted = {"measurement": "usual values of", "utility": "value of"}.get(kind, "numbers for")
    advice = "Say how common each disease is." if is_frequency else f"Give the {wanted} {subject}."
    return Step(advice, "Assess next", place.url_of(model, assessment))


def _trial(model: Model, place: Place) -> Step:
    if place.tab == "try" and has_weights(model):
        advice = "Try a case that you know, or see which numbers add most doubt."
        return Step(advice, "Firm up", place.url(tab="work"))
    if place.tab == "try":
        return Step("Enter a case that you know. If the answer surprises you, see which numbers it rests on.")
    return Step("Every number is given. See if the model agrees with you.", "Try a case", place.url(tab="try"))
