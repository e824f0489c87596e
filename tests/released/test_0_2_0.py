"""What 0.2.0 saved opens whole. That release wrote the files, and they are never made again."""

import json
import pickle
import shutil
from pathlib import Path

import pytest

import courtyard_widget as cw

FOLDER = Path(__file__).parent / "0.2.0"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes(), parse_constant=lambda nan: "None")


@pytest.fixture
def folder(tmp_path):
    """A copy, since opening a file may add to it."""
    return shutil.copytree(FOLDER, tmp_path / "files")


def unpickled(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())


def test_every_file_is_tested():
    assert {path.name for path in FOLDER.iterdir()} == {
        *("expected.json", "journal.txt", "play_along.txt", "game.pickle"),
        *("homework.txt", "progress.csv", "coyote.study", "study.pickle"),
        "browser_files.json",  # in tests/site
    }


def test_a_journal_lists_its_games_and_their_results(folder):
    journal = cw.Journal(folder / "journal.txt")
    rows = journal.to_pandas()[EXPECTED["columns"]].to_numpy()
    assert [[str(cell) for cell in row] for row in rows] == EXPECTED["journal"]
    assert [list(record.moves) for record in journal] == EXPECTED["journal_moves"]


@pytest.mark.parametrize("name", EXPECTED["waiting"])
def test_a_journal_resumes_each_game(name, folder):
    assert list(cw.Game(name, journal=folder / "journal.txt").moves) == EXPECTED["waiting"][name]


def test_a_journal_keeps_the_settings_of_the_table(folder):
    assert cw.Table(cw.Game("coyote", journal=folder / "journal.txt")).felt == EXPECTED["felt"]


def test_a_game_with_unknown_cards_opens_and_saves_again(tmp_path):
    game = cw.load(FOLDER / "play_along.txt")
    game.save(tmp_path / "again.txt")
    for opened in game, cw.load(tmp_path / "again.txt"), unpickled("game"):
        assert str(opened.position) == EXPECTED["play_along"]
        assert list(opened.moves) == ["draw"] * 6


def test_a_progress_file_gives_each_puzzle_its_scores_and_place(folder):
    for _visit in range(2):  # the first visit may write the file again, in today's form
        records = cw.Record.load_all(folder / "homework.txt")
        lessons = [cw.Lesson(record, progress=folder / "progress.csv") for record in records]
        scores = [[[q.status, q.tries, q.hints] for q in lesson.questions] for lesson in lessons]
        assert scores == EXPECTED["progress"]
        assert [lesson.step for lesson in lessons] == [1, 1]


def test_a_pickled_study():
    assert [row.result for row in unpickled("study")] == EXPECTED["coyote.study"]


def test_a_checkpoint_gives_its_rows_without_solving_them_again(folder):
    study = cw.study("coyote", 200, checkpoint=folder / "coyote.study", n_jobs=1, progress=False)
    assert [row.result for row in study] == EXPECTED["coyote.study"]
    assert [row.seconds for row in study] == [row.seconds for row in unpickled("study")]
