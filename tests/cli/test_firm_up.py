import json

import pytest

import differentia as dx


def test_a_case_a_table_and_a_model_alone_get_the_librarys_shares(run, espresso):
    model = dx.with_weight(espresso, 50)
    dx.simulate(model, 20, seed=0).write_csv("cases.csv")
    ways = [
        (["Cup=Lukewarm"], dx.firm_up(dx.Case(model, {"Cup": "Lukewarm"}))),
        (["--cases", "cases.csv", "--hypothesis", "scale"], dx.firm_up(model, "cases.csv", hypothesis="Scale")),
        (["--count", 20, "--seed", 3], dx.firm_up(model, count=20, seed=3)),
    ]
    for arguments, expected in ways:
        printed = json.loads(run("firm-up", "espresso", *arguments, "--with-weight", 50, "--top", 0, "--json").out)
        assert [(each["title"], each["share"]) for each in printed["shares"]] == [(e.title, e.share) for e in expected]


def test_it_says_what_it_does_not_list(run):
    assert "and 2 more with" in run("firm-up", "espresso", "Cup=Lukewarm", "--with-weight", 50, "--top", 1).out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "--with-weight"), (["Cup=Hot", "--cases", "cases.csv"], "not both"), (["--sheet", "2024"], "need --cases")],
)
def test_mistakes(run, arguments, complaint):
    status, _, errors = run("firm-up", "espresso", *arguments)
    assert status
    assert complaint in errors
