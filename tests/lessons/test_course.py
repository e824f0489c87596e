"""Whatever the course's lessons claim about a move, the solver or playouts bear out."""

import re
import shutil
from collections import Counter
from pathlib import Path

import nbformat
import pytest

import courtyard_widget as cw
from benchmarks.textbook import QUESTIONS, gains
from courtyard_widget.bots import RULES_OF_THUMB, broken_rule, deciding_rule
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


def test_a_learner_who_finished_the_course_of_0_2_0_keeps_every_score(tmp_path):
    progress = shutil.copy(Path(__file__).with_name("course_progress_0_2_0.csv"), tmp_path)
    added_since = cw.Record.load_all(FOLDER / "lessons" / "courtyard-strategy.txt")
    kept = [record for record in RECORDS if record not in added_since]
    for _visit in range(2):  # the first visit writes the file again, in today's form
        lesson = cw.Lesson(kept, progress=progress)
        assert lesson.solved == len(lesson.questions) == 65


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


@pytest.mark.parametrize("record", RECORDS, ids=title)
def test_no_reply_to_an_answer_starts_with_a_verdict_of_its_own(record):
    # The lesson puts its verdict first, and "Right. No, the queen..." contradicts itself.
    assert not [node for node in record.walk() if re.match(r"(Yes|No)[.,:]", node.comment)]


@pytest.mark.parametrize("game", ["courtyard", "coyote"])
def test_a_beginner_who_draws_at_any_question_on_the_rules_is_given_the_authors_reason(game):
    for node in cw.Record.load(FOLDER / "lessons" / f"{game}-rules.txt"):
        if "[%ask]" in node.comment and "draw" in node.position.legal_moves:
            answers = [child.move for child in node.children]
            assert "draw" in answers or "[%otherwise" in node.comment


@pytest.mark.parametrize("question", QUESTIONS, ids=title)
def test_a_question_on_a_rule_is_decided_by_that_rule_in_the_middle_game(question):
    view = question.start.view()
    assert len(view.stock) >= 20
    assert cw.bots.textbook(view) == question.moves[0]
    rules = {deciding_rule(view), *(broken_rule(view, move) for move in view.legal_moves)}
    assert question.tags["Rule"] in {rule.key for rule in rules if rule}
    for move in view.useful_moves:
        verdict = cw.Lesson(question).answer(move).verdict
        assert verdict == ("wrong" if broken_rule(view, move) else "right")


@pytest.mark.parametrize("question", QUESTIONS, ids=title)
def test_the_rules_move_wins_more_playouts_than_any_wrong_answer(question):
    # `benchmarks.textbook` plays enough shuffles to say by how much.
    assert min(map(sum, gains(question, shuffles=16).values())) > 0


def test_the_notebook_teaches_each_rule_in_order_with_its_words_worth_and_questions():
    cells = nbformat.read(FOLDER / "02-learn-courtyard.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells)
    for number, rule in enumerate(RULES_OF_THUMB, 1):
        assert f"## {number}. {rule.name}\n\n> {rule.text}\n\n**Worth {rule.worth} " in text
        assert f"| {number} | **{rule.name}** | {rule.text} | {rule.worth} |" in text
    keys = [rule.key for rule in RULES_OF_THUMB]
    assert re.findall(r'ask_about\("(\w+)"\)', text) == keys
    assert Counter(question.tags["Rule"] for question in QUESTIONS) == dict.fromkeys(keys, 2)
