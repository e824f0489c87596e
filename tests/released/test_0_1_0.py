"""What 0.1.0 saved opens whole. That release wrote the files, and they are never made again."""

import dataclasses
import json
import pickle
import shutil
from pathlib import Path

import pytest

import courtyard_widget as cw

FOLDER = Path(__file__).parent / "0.1.0"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def assert_position(position, expected):
    assert position.to_dict() | {"game": None, "rules": None} == expected["position"]
    assert dataclasses.asdict(position.rules).items() >= expected["rules"].items()
    assert position.rules == cw.Rules(**expected["rules"])


def assert_game(game, expected):
    assert_position(game.position, expected)
    assert (game.deal and str(game.deal), list(game.moves)) == (expected["deal"], expected["moves"])


def unpickled(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


@pytest.fixture
def journal(tmp_path):
    return shutil.copy(FOLDER / "journal.txt", tmp_path)


def test_every_file_is_tested():
    others = {"expected.json", "journal.txt", "game.pickle", "position.pickle", "record.pickle"}
    assert {path.name for path in FOLDER.iterdir()} == {*EXPECTED["games"], *others}


@pytest.mark.parametrize("name", EXPECTED["games"])
def test_a_saved_game_opens_and_saves_again(name, tmp_path):
    expected, record = EXPECTED["games"][name], cw.Record.load(FOLDER / name)
    assert [node.comment for node in record.walk() if node.comment] == expected["comments"]
    assert_game(game := cw.load(FOLDER / name), expected)
    game.save(tmp_path / name)
    assert cw.Record.load(tmp_path / name) == record


def test_tags_marks_and_variations_are_kept():
    record = cw.Record.load(FOLDER / "annotated.txt")
    assert (record.tags["Title"], record[2].mark) == ('Déjà "vu"', "!?")
    assert (record.end.number, record[3].children[1].end.comment) == (12, "A side line.")


def test_pickles():
    expected = EXPECTED["pickles"]
    assert_game(unpickled("game"), expected)
    assert_position(unpickled("position"), expected)
    (opened := cw.Game()).open(unpickled("record"))
    assert_game(opened, expected)


def test_a_journal_lists_its_games(journal):
    assert [list(record.moves) for record in cw.Journal(journal)] == EXPECTED["journal_games"]


@pytest.mark.parametrize("name", EXPECTED["journal"])
def test_a_journal_keeps_its_scores_and_resumes(name, journal):
    expected = EXPECTED["journal"][name]
    assert list(cw.Journal(journal).stats(name))[:3] == expected["stats"]
    assert_game(game := cw.Game(name, journal=journal), expected["resumed"])
    assert list(game.undone) == expected["undone"]
