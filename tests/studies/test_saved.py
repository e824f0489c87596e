"""What earlier versions saved opens whole. The files in saved/ are never made again."""

import json
import pickle
import shutil
from pathlib import Path

import cloudpickle
import pytest

import courtyard_widget as cw
from courtyard_widget.studies import checkpoint, display, results
from tests.studies.players import eager

SAVED = Path(__file__).with_name("saved")
EXPECTED = json.loads((SAVED / "expected-0.2.0.json").read_bytes())


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def lines(study):
    return [" ".join(row.moves) for row in study]


@pytest.fixture
def upgrade(monkeypatch):
    def to(version):
        for module in (checkpoint, display, results):
            monkeypatch.setattr(module, "version", lambda: version)

    to("7.0")
    return to


@pytest.fixture
def copy(tmp_path, upgrade):
    return lambda name: Path(shutil.copy(SAVED / f"{name}-0.2.0.study", tmp_path))


def test_the_solvers_proofs_hold_and_are_added_to(copy):
    path = copy("hasty")
    entries = map(checkpoint.read_entry, path.read_bytes().splitlines())
    saved = [pair for entry in entries if entry for pair in entry.rows]
    study = cw.study("coyote", 25, nodes=25, checkpoint=path)
    assert {row.result for _, row in saved} == {"won", "lost", "unknown"}
    for deal, old in saved:
        row = study[deal - 1]
        assert (row.seconds == old.seconds) == (old.result != "unknown")
        assert row.game().position.after(*row.moves).won == (row.result == "won")
    assert cw.study("coyote", 25, nodes=25, checkpoint=path).to_dict() == study.to_dict()


@pytest.mark.parametrize(
    ("name", "game", "bot"), [("greedy", "courtyard", cw.bots.greedy), ("eager", "coyote", eager())]
)
def test_a_bots_checkpoint_is_read_but_not_added_to(copy, name, game, bot):
    path = copy(name)
    before = path.read_bytes()
    study = cw.study(game, 8, player=bot, checkpoint=path)
    assert lines(study) == EXPECTED[name]
    assert "version 0.2.0" in study.summary
    assert pickle.loads(cloudpickle.dumps(study)).to_dict()["version"] == "0.2.0"
    with pytest.raises(cw.FileError, match=r"version 0\.2\.0.* not added to, and it lacks deal 9"):
        cw.study(game, 9, player=bot, checkpoint=path)
    assert path.read_bytes() == before


def test_an_old_checkpoint_is_refused_to_another_bot_of_the_same_name(copy):
    def bot(view):
        return None

    with pytest.raises(cw.FileError, match="differently"):
        cw.study("coyote", 8, player=bot, checkpoint=copy("eager"))


def test_this_versions_checkpoints_will_outlast_an_upgrade(tmp_path, upgrade):
    def study(name, deals, player):
        return cw.study("coyote", deals, player=player, checkpoint=tmp_path / name)

    solver, greedy = study("a", 5, None), study("b", 5, cw.bots.greedy)
    upgrade("8.0")
    assert study("a", 6, None).rows[:5] == solver.rows
    assert study("b", 5, cw.bots.greedy).to_dict() == greedy.to_dict()
    with pytest.raises(cw.FileError, match=r"version 7\.0"):
        study("b", 6, cw.bots.greedy)


def test_the_pickles_of_version_0_2_0():
    old = unpickled("results-0.2.0")
    tournament, expected = old["tournament"], EXPECTED["tournament"]
    assert {name: lines(tournament[name]) for name in tournament} == expected
    assert tournament.to_dict()["left_out"] == {}
    assert repr(tournament.resume()) == repr(tournament)
    assert old["comparison"].interval == old["interval"]
    assert old["row"].game().moves == tuple(expected["random"][0].split())


def test_a_row_pickled_by_version_0_1_0():
    old = unpickled("row-0.1.0")
    assert (old.deal, old.result, old.fault) == (1, "lost", None)
    assert old.game().move_count == old.move_count > 0
    assert pickle.loads(pickle.dumps(old)).moves == old.moves


def test_a_comparison_pickled_by_version_0_1_0():
    old = unpickled("comparison-0.1.0")
    assert [row.move_count for row in old.second] == [99, 124, 82, 65, 74, 68]
    assert (old.first.wins, old.first.losses, old.difference) == (1, 5, 0)
    assert old.second.game(2).status == "won"
    assert "First minus second" in old.resume()._repr_html_()
