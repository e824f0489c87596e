"""Whatever the course's lessons claim about a move, the solver bears out."""

from collections import Counter

import pytest

import courtyard_widget as cw
from docs.run_notebooks import FOLDER

FILES = sorted((FOLDER / "lessons").glob("*.txt"))
RECORDS = [record for path in FILES for record in cw.Record.load_all(path)]
PUZZLES = cw.Record.load_all(FOLDER / "lessons" / "puzzles.txt")


def title(record):
    return record.tags["Title"]


@pytest.mark.parametrize("record", RECORDS, ids=title)
def test_the_claims_are_proved_and_the_main_line_answers_every_question(record):
    lesson = cw.Lesson(record)
    assert lesson.check(nodes=50_000_000) == []
    for move in record.moves:
        lesson.play(move)
    assert lesson.position == record.end.position
    assert lesson.solved == len(lesson.questions) > 0


@pytest.mark.parametrize("record", RECORDS, ids=title)
def test_no_move_is_called_fatal_or_the_only_way_because_of_an_unseen_card(record):
    # Coyote's first pass is the exception: there a move can only be shown to lose this deal.
    for node in record.walk():
        if node.mark == "!!" or (node.mark == "??" and not node.position.reserve):
            assert not node.parent.position.view().unseen, f"line {node.line}"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=title)
def test_a_puzzle_hides_nothing_and_has_a_trap(puzzle):
    assert not puzzle.start.view().unseen
    assert ("[%show waste, stock]" if puzzle.start.stock else "[%show waste]") in " ".join(
        puzzle.comment.split()
    )
    assert "??" in [child.mark for child in puzzle.children]


def test_the_puzzles_are_graded_and_shared_between_the_games():
    assert Counter(puzzle.rules.name for puzzle in PUZZLES) == {"courtyard": 7, "coyote": 7}
    grades = [puzzle.tags["Grade"] for puzzle in PUZZLES]
    assert grades == ["easy"] * 4 + ["medium"] * 4 + ["hard"] * 6


@pytest.mark.parametrize("game", ["courtyard", "coyote"])
def test_the_whole_games_are_won(game):
    assert cw.Record.load(FOLDER / "lessons" / f"{game}-game.txt").end.position.won
