import base64
import io
import itertools
import json
import pickle
import re
import sys
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given, settings
from matplotlib.figure import Figure

import courtyard_widget as cw
from tests import naive
from tests.strategies import short_rules
from tests.studies.players import eager, outcomes


@pytest.fixture(scope="module")
def coyote():
    return cw.study("coyote", deals=range(1, 201), n_jobs=1)


def test_a_study_is_the_solver_on_each_deal(coyote):
    verdicts = [cw.solve(cw.Position.deal("coyote", deal)).verdict for deal in range(1, 201)]
    assert [(row.deal, row.ending) for row in coyote] == list(enumerate(verdicts, 1))
    assert (coyote.wins, coyote.losses) == tuple(map(verdicts.count, ("winnable", "unwinnable")))
    assert coyote.interval.low < coyote.win_rate == coyote.wins / 200 < coyote.interval.high
    assert coyote.interval_at(0.99).low < coyote.interval.low


@settings(max_examples=8)
@given(short_rules)
def test_house_rules_are_studied_as_they_are_played(rules):
    for row in cw.study(rules, 3, n_jobs=1):
        winnable = naive.winnable(rules, cw.Position.deal(rules, row.deal).to_dict(), limit=300)
        assert row.result != {True: "lost", False: "won", None: None}[winnable]


def test_a_small_budget_leaves_unknowns_and_widens_the_interval(coyote):
    hasty = cw.study("coyote", 200, nodes=5, n_jobs=1)
    assert hasty.wins + hasty.losses + hasty.unknown == 200
    assert hasty.unknown > 0
    assert hasty.interval.low <= coyote.interval.low < coyote.interval.high < hasty.interval.high


@pytest.mark.parametrize("budget", [{}, {"seconds": 30}, {"nodes": 200_000}])
@pytest.mark.parametrize("name", ["coyote", "courtyard"])
def test_a_won_row_opens_with_its_solution_to_redo(name, budget):
    study = cw.study(name, [6, 7, 8] if name == "courtyard" else 30, n_jobs=1, **budget)
    assert study.wins
    for row in study:
        game = study.game(row.deal)
        assert (game.deal, game.moves, game.undone) == (row.deal, (), row.moves)
        assert game.position.after(*game.undone).won == (row.result == "won")


def test_deals_may_be_any_numbers_in_any_order():
    deals = [9, "12345678901234567890", 3]
    study = cw.study("coyote", iter(deals))
    assert [row.deal for row in study] == list(study.to_pandas().deal) == list(map(int, deals))
    with pytest.raises(cw.InvalidDeal, match="no result for deal 4"):
        study.game(4)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"deals": range(10)}, "0 is not a deal number"),
        ({"deals": []}, "at least one deal"),
        ({"deals": 0}, "at least one deal"),
        ({"deals": "123"}, "deals must be"),
        ({"deals": 1e3}, "deals must be"),
        ({"deals": [1, 2, 1]}, "Deal 1 is listed 2 times"),
        ({"deals": range(1, 10**20)}, "at most"),
        ({"deals": itertools.count(1)}, "at most"),
        ({"player": "greedy"}, "cw.bots.greedy"),
        ({"player": eager(), "seconds": 1}, "not a bot"),
        ({"deals": 10**7 + 1}, "at most"),
        ({"seconds_per_move": 1}, "limits a bot"),
        ({"player": eager(), "seconds_per_move": 0}, "seconds_per_move"),
        ({"player": eager(), "seconds_per_move": "1"}, "seconds_per_move"),
        ({"player": eager(), "memory": 500}, "in bytes"),
        ({"checkpoint": 3}, "not the name of a file"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"nodes": -1}, "nodes"),
        ({"seconds": "1", "n_jobs": 2}, "seconds"),
    ],
)
def test_bad_arguments(arguments, reason, monkeypatch):
    monkeypatch.setattr("courtyard_widget.position.deals.MAX_LISTED", 5_000)
    with pytest.raises(cw.CourtyardError, match=reason):
        cw.study("coyote", **arguments)


def test_a_study_as_data(coyote):
    frame, report = coyote.to_pandas(), json.loads(json.dumps(coyote.to_dict()))
    assert list(frame.columns) == ["deal", "won", "result", "ending", "nodes", "seconds"]
    assert frame.won.mean() == report["win_rate"] == coyote.win_rate
    assert [row["result"] for row in report["rows"]] == list(frame.result)
    assert outcomes(pickle.loads(pickle.dumps(coyote))) == outcomes(coyote)


def test_a_missing_library_says_what_to_install(coyote, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match="pip install pandas"):
        coyote.to_pandas()


def test_a_study_shows_a_table_and_a_plot(coyote):
    assert f"{coyote.win_rate:.2%}" in repr(coyote)
    assert f"<td>{coyote.win_rate:.2%}</td>" in coyote._repr_html_()
    picture = base64.b64decode(re.search(r'base64,(.*?)"', coyote._repr_html_())[1])
    assert {"20%", "200 deals"} <= set(ElementTree.fromstring(picture).itertext())
    [line] = coyote.plot(Figure().subplots()).lines
    assert tuple(line.get_xydata()[-1]) == (200, coyote.win_rate)


def test_users_text_stays_text():
    def bot(view):
        raise RuntimeError("<script>")

    with pytest.warns(UserWarning, match="failed"):
        page = cw.study(cw.COYOTE.replace(name="<script>&"), 1, player=bot)._repr_html_()
    assert "<script>" not in page
    assert "&lt;script&gt;&amp;, " in page


@pytest.mark.parametrize("name", ["Vegas $52 buy-in, 10% of $5", r"_a $\frac$"])
def test_a_name_is_never_read_as_maths(name):
    rules = cw.COYOTE.replace(name=name)
    for result in (cw.study(rules, 2), cw.compare(rules, "coyote", 2)):
        axes = result.plot(Figure().subplots())
        with matplotlib.rc_context({"svg.fonttype": "none"}), io.StringIO() as drawing:
            axes.figure.savefig(drawing, format="svg")
            assert name in drawing.getvalue()
        page = result._repr_html_()
        assert name in page
        assert "$" not in re.sub(
            r'<div class="[^"]*tex2jax_ignore mathjax_ignore">.*?</div>', "", page
        )


def test_one_deal_is_not_plural():
    assert "deals" not in repr(cw.study("coyote", 1, player=lambda view: None))
