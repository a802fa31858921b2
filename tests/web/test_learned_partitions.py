"""Learning partitions in the browser, and reading them in the editor."""

import differentia as dx
from tests.support.partitioned import random_model
from tests.web.test_learning import adopted, learning, results


def test_the_learn_form_finds_sets_that_the_editor_shows(api, workspace):
    cases = dx.simulate(random_model(8, 5, seed=1), 120, seed=1).rename({"Disease": "Truth"})
    expected = dx.Learner(None, cases, target="Truth", structure="naive", partitions="learn").fit()
    step = learning(api, cases, partitions="on")
    step.run()
    assert str(expected.sharing) in api.get(results(step)).text
    model = adopted(step, workspace)
    assert (model.variables, model.similarity) == (expected.model.variables, expected.model.similarity)
    doubtful = next(name for name, each in model.variables.items() if "Doubtful" in each.table.rows.names)
    assert "Doubtful" in api.get(f"/edit/clinic?tab=assess&feature={doubtful}").text
