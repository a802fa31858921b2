"""Intervals at every entrance. With no findings a two-state prior's is a beta distribution's, which SciPy gives."""

import json
import re

import polars as pl
import pytest
from scipy import stats

import differentia as dx
from differentia.model.weights import with_weight
from differentia.uncertainty import posteriors
from tests.support.measured import thyroid
from tests.support.screens import Screen

TEST = {"ill": [0.9, 0.1], "well": [0.1, 0.9]}


def ward(prior_weight=20):
    """Only the prior has a weight, so a posterior's interval follows from the prior's by Bayes' rule."""
    return dx.build(
        dx.variable("D", ["ill", "well"], prior=[0.15, 0.85], **({"weight": prior_weight} if prior_weight else {})),
        dx.variable("Test", ["pos", "neg"], "D", table=TEST),
        target="D",
        thresholds={"ill": 0.5},
        losses={"Treat": {"ill": 0, "well": 1}, "Wait": {"ill": 1, "well": 0}},
    )


def beta_ends(level=0.95, ratio=1):
    prior = stats.beta(3, 17).ppf([(1 - level) / 2, (1 + level) / 2])
    return pytest.approx(list(prior * ratio / (prior * ratio + 1 - prior)), abs=0.03)


def ends_in(text, after):
    found = re.search(rf"{re.escape(after)}.*?([\d.]+)% to ([\d.]+)%", text)
    return [float(end) / 100 for end in found.groups()]


@pytest.fixture
def files(run):
    dx.save(ward(), "ward.yaml")
    dx.save(ward(None), "bare.yaml")
    pl.DataFrame({"Test": ["pos", "neg", "perhaps", "pos"]}).write_csv("cases.csv")


@pytest.mark.usefixtures("files")
class TestShell:
    def test_a_weighted_model_has_them_unasked(self, run):
        out = run("diagnose", "ward.yaml", "Test=pos").out
        assert ends_in(out, "D (ill)") == beta_ends(ratio=9)
        stays = stats.beta(3, 17).sf(0.1)  # From a prior of 0.1 up, the posterior is over a half.
        for verdict in ("leads", "reaches its threshold of 50%", "is the best action"):
            assert int(re.search(rf"{verdict} in (\d+)% of the draws", out)[1]) == pytest.approx(100 * stays, abs=4)
        assert "Taken as exact, for want of a weight: 2 distributions of “Test”" in out
        assert "not about its structure" in out
        assert "interval" not in run("diagnose", "ward.yaml", "Test=pos", "--no-intervals").out

    def test_level_and_seed(self, run):
        def found(*options):
            return json.loads(run("diagnose", "ward.yaml", "--json", "--show", "Test", *options).out)["intervals"]

        assert found("--level", "50%")["differential"]["ill"] == beta_ends(0.5)
        assert found("--seed", 1) == found("--seed", 1) != found()
        low, high = found()["posteriors"]["Test"]["pos"]
        assert [(end - 0.1) / 0.8 for end in (low, high)] == beta_ends()

    def test_a_model_without_weights_says_how_to_get_them(self, run):
        assert "interval" not in run("diagnose", "bare.yaml").out
        for command in (["diagnose", "bare.yaml"], ["score", "bare.yaml", "cases.csv"]):
            refused = run(*command, "--intervals")
            assert (refused.status, refused.out) == (1, "")
            assert "--with-weight" in refused.err
        assert ends_in(run("diagnose", "bare.yaml", "--with-weight", 20).out, "D (ill)") == beta_ends()

    @pytest.mark.parametrize("options", [["--level", "95"], ["--level", "x"], ["--no-intervals", "--seed", "2"]])
    def test_bad_options(self, run, options):
        refused = run("diagnose", "ward.yaml", *options)
        assert refused.status == 2
        assert "--level" in refused.err

    def test_the_interview(self, run, monkeypatch):
        monkeypatch.setattr("differentia.cli.interview.ask", lambda _: "done")
        assert ends_in(run("diagnose", "ward.yaml", "-i").err, "D (ill)") == beta_ends()

    def test_scoring(self, run):
        done = run("score", "ward.yaml", "cases.csv", "--intervals", "-o", "out.csv")
        assert "not about its structure" in done.err
        ends = pl.read_csv("out.csv").select("P(D=ill) low", "P(D=ill) high").rows()
        assert [list(each) for each in ends] == [
            beta_ends(ratio=9),
            beta_ends(ratio=1 / 9),
            [None, None],
            list(ends[0]),
        ]
        assert "low" not in run("score", "ward.yaml", "cases.csv").out


def test_a_measurement_gets_the_interval_of_its_mean(run):
    dx.save(thyroid(), "thyroid.yaml")
    out = run("diagnose", "thyroid.yaml", "--with-weight", 30, "--show", "Pulse").out
    mean = float(re.search(r"Mean +([\d.]+)", out)[1])
    low, high = map(float, re.search(r"95% interval of the mean +([\d.]+) to ([\d.]+)", out).groups())
    assert low < mean < high


def test_the_api(api, workspace):
    weighted, bare = (f"/api/models/{workspace.models.create(ward(n), 'Made').key}" for n in (20, None))
    found = api.post(f"{weighted}/diagnose", json={"findings": {"Test": "pos"}}).json()["intervals"]
    assert found["differential"]["ill"] == beta_ends(ratio=9)
    assert found["exact"] == [{"variable": "Test", "count": 2, "given": [{"D": "ill"}, {"D": "well"}]}]
    assert "intervals" not in api.post(f"{weighted}/diagnose", json={"intervals": False}).json()
    refusal = api.post(f"{bare}/diagnose", json={"level": 0.9}).json()
    assert (refusal["kind"], refusal["remedies"][0]["option"]) == ("NoWeights", "with_weight")
    scored = api.post(f"{bare}/score", json={"cases": [{}], "intervals": True, "with_weight": 20}).json()
    assert [scored["cases"][0][f"P(D=ill) {end}"] for end in ("low", "high")] == beta_ends()
    assert "not about its structure" in scored["notes"][-1]
    assert api.post(f"{weighted}/score", json={"cases": [{}] * 10_001, "intervals": True}).status_code == 413


def test_consult_and_the_report(api, workspace):
    screen = Screen(api, f"/consult/{workspace.models.create(ward(), 'Made').key}").press(answer="Test/pos")
    for text in (screen.text(), Screen(api, screen.url + "/report").text()):
        assert ends_in(text, "Differential") == beta_ends(ratio=9)
        assert "“Treat” is the best action in" in text
        assert "Taken as exact" in text
    assert " to " not in screen.press(hide_intervals="on").text("differential")


def test_which_number_to_firm_up(api, workspace):
    """To first order, a probability p that is worth n cases adds (1 - p) / (p (n + 1)) to the log odds' variance."""
    stored = workspace.models.create(with_weight(ward(), 50), "Made")
    variances = {"well": 0.9 / (0.1 * 51), "prior": 1 / (0.15 * 0.85 * 21), "ill": 0.1 / (0.9 * 51)}
    found = api.post(f"/api/models/{stored.key}/firm-up", json={"findings": {"Test": "pos"}, "top": 2}).json()
    shares = {each["given"].get("D", "prior"): each["share"] for each in found["shares"]} | {"ill": found["rest"]}
    assert shares == pytest.approx({name: each / sum(variances.values()) for name, each in variances.items()})
    screen = Screen(api, f"/consult/{stored.key}").press(answer="Test/pos")
    assert f"(50 cases) {100 * shares['well']:.1f}%" in screen.text("sureness")
    links = re.findall(r'href="(/edit/[^"]*/card[^"]*)"', screen.reply.text)
    assert "feature=Test" in str(api.get(links[1].replace("&amp;", "&")).url)


def test_the_network_page_has_the_interval_of_a_posterior(api, workspace):
    screen = Screen(api, f"/models/{workspace.models.create(ward(), 'Made').key}?variable=Test")
    assert [(end - 0.1) / 0.8 for end in ends_in(screen.text("inspector"), "pos")] == beta_ends()


def test_consult_offers_an_assumption(api, workspace):
    screen = Screen(api, f"/consult/{workspace.models.create(ward(None), 'Made').key}")
    assert "does not say how many cases" in screen.text("sureness")
    assert ends_in(screen.press(with_weight="20").text("differential"), "D (ill)") == beta_ends()
    assert "That is your assumption" in screen.text("sureness")
    assert "-3" in screen.press(with_weight="-3").text("sureness")
    assert "15.0%" in screen.text("differential")
    assert not workspace.cases.numbers()


def test_a_case_that_is_too_large_still_gets_its_diagnosis(api, workspace, monkeypatch):
    model = with_weight(ward(), 50)
    key = workspace.models.create(model, "Made").key
    monkeypatch.setattr(posteriors, "QUICK_EFFORT", 1)
    screen = Screen(api, f"/consult/{key}")
    assert "too large to be given intervals unasked" in screen.text("sureness")
    assert ends_in(screen.press(find_intervals="yes").text("differential"), "D (ill)") == beta_ends()
    monkeypatch.setattr(posteriors, "MAX_EFFORT", 1)
    answer = api.post(f"/api/models/{key}/diagnose", json={"intervals": True}).json()
    assert answer["differential"][0] == {"hypothesis": "well", "probability": pytest.approx(0.85)}
    assert "multiplications" in answer["no_intervals"]
    (row,) = dx.score(model, pl.DataFrame({"Test": ["pos"]}), intervals=True).rows(named=True)
    assert (row["top"], row["P(D=ill) low"], row["problem"]) == ("ill", None, None)
    assert "too large" in row["no_intervals"]
