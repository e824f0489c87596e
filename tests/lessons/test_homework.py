"""A set of lessons, its handout, and a gradebook that takes no file's word."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.lessons.attempt import Attempt
from courtyard_widget.lessons.judging import Feedback
from courtyard_widget.widget.lesson.commentary import words

from ..widget.page import Page
from .samples import LESSON, START, UNFORESEEN

RELEASED = Path(__file__).parents[1] / "released" / "0.2.0"
PUZZLES = cw.Record.load_all(RELEASED / "homework.txt")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def scores(book, *columns):
    return {row["learner"]: tuple(row[name] for name in columns) for row in book.rows}


def test_a_list_is_one_lesson_after_another_and_carries_on_at_the_first_unfinished():
    lesson, indexes = cw.Lesson(PUZZLES, progress="ann.csv"), []
    lesson.observe(lambda change: indexes.append(change.new), "index")
    for move in PUZZLES[0].moves:
        lesson.play(move)
    lesson.stage.catch_up()
    banner = lesson.stage.banner()
    assert "1 of 2 lessons finished. You have solved 2 of 5 questions." in banner.text
    Page(lesson).press(banner.buttons[0].command)
    assert (indexes, lesson.position) == ([1], PUZZLES[1].start)
    with pytest.raises(cw.CourtyardError, match="last lesson"):
        lesson.next()

    tomorrow = cw.Lesson(RELEASED / "homework.txt", progress="ann.csv")
    assert (tomorrow.index, tomorrow.solved, tomorrow.record) == (1, 2, PUZZLES[1])
    Page(tomorrow).press("choose_lesson", "0")
    assert tomorrow.position.won
    assert all(puzzle.tags["Title"] in tomorrow.stage.still("") for puzzle in PUZZLES)


def test_a_handout_holds_no_answer_and_the_solver_judges():
    cw.Record.save_all(cw.Lesson(PUZZLES).handout(), "homework.txt")
    text = Path("homework.txt").read_text()
    assert "[%show waste, stock]" in text and "hint" not in text and "w-t3" not in text
    lesson = cw.Lesson("homework.txt", progress="in/a.csv", learner="Ann")
    assert lesson.check() == []
    for help in lesson.hint, lesson.show_answer:
        with pytest.raises(cw.CourtyardError, match="This question"):
            help()
    assert [lesson.answer(move).verdict for move in ("draw", "w-t3")] == ["wrong", "right"]
    lesson.stage.catch_up()
    assert [button.label for button in lesson.stage.buttons()][-1] == "Next lesson"
    lesson.next()
    lesson.answer("draw")
    for homework in "homework.txt", PUZZLES:
        book = cw.gradebook("in", homework)
        assert scores(book, "solved", "questions", "tries") == {"Ann": (1, 2, 3)}


@pytest.mark.parametrize("verdict", ["playable", "unknown"])
def test_a_handout_never_says_that_a_move_is_not_the_answer(verdict):
    def headline(record):
        attempt = Attempt(record)
        attempt.judge(attempt.answer("draw"), record, Feedback(verdict, ""))
        return words(attempt)[1].lower()

    lesson = cw.Lesson('[Game "coyote"] [Deal "2"] {[%ask]} t3-f')
    assert "not the answer" in headline(lesson.record)
    assert "not the answer" not in headline(*lesson.handout())


def test_later_questions_count_for_the_whole_class_if_anyone_was_given_them():
    cw.Lesson(cw.Lesson(PUZZLES).handout(), progress="in/ann.csv").answer("w-t3")
    cw.Lesson(PUZZLES, progress="in/bo.csv").answer("w-t3")
    assert scores(cw.gradebook("in", PUZZLES), "solved", "questions") == {
        "ann": (1, 5),
        "bo": (1, 5),
    }


def test_typing_solved_or_false_moves_earns_nothing():
    cw.Lesson(PUZZLES, progress="in/bo.csv", learner="Bo").answer("draw")
    text = Path("in/bo.csv").read_text("utf-8-sig").replace("open", "solved")
    Path("in/bo.csv").write_text(text.replace('"Bo",""', '"Bo","t9-f junk"', 1))
    assert scores(cw.gradebook("in", PUZZLES), "solved", "unproved") == {"Bo": (0, 5)}


@settings(max_examples=25)
@given(st.lists(st.integers(0, 99), max_size=12))
def test_the_gradebook_agrees_with_the_lesson_whatever_the_learner_does(tmp_path_factory, choices):
    folder = tmp_path_factory.mktemp("in")
    lesson = cw.Lesson(LESSON, progress=folder / "a.csv")
    for choice in choices:
        moves = lesson.position.legal_moves or ["draw"]
        actions = [lesson.next_comment, lesson.resume, lesson.back, lesson.show_answer]
        actions += [lambda move=move: lesson.answer(move) for move in moves] * 2
        actions += [lambda step=step: lesson.go(step) for step in (0, 5)]
        try:
            actions[choice % len(actions)]()
        except cw.CourtyardError:
            continue
    assert scores(cw.gradebook(folder, LESSON), "solved", "unproved") == {"a": (lesson.solved, 0)}


def test_a_win_by_another_way_is_credited_too():
    lesson = cw.Lesson(UNFORESEEN, progress="in/cy.csv")
    lesson.play("KS-t4")
    for move in cw.solve(lesson.position).moves:
        lesson.play(move)
    assert scores(cw.gradebook("in", UNFORESEEN), "solved") == {"cy": (2,)}


def test_every_file_is_graded_or_named(capsys):
    Path("in/dee").mkdir()
    cw.Lesson(PUZZLES[0], progress="in/dee/progress.csv", learner="Dee").answer("w-t3")
    cw.Lesson(PUZZLES[1], progress="in/more.csv", learner="dee").answer("w-t4")
    cw.Lesson(START + "draw", progress="in/other.csv")
    shutil.copy(RELEASED / "progress.csv", "in/old.csv")
    Path("in/ed.xlsx").write_bytes(b"PK")
    Path("in/latin.csv").write_bytes(b"title\n\xe9")
    book = cw.gradebook("in", PUZZLES)
    assert scores(book, "solved", "unproved", "files") == {
        "Dee": (2, 0, "dee/progress.csv, more.csv"),
        "old": (0, 1, "old.csv"),
    }
    assert list(book.unused) == ["ed.xlsx", "latin.csv", "other.csv"]
    assert book.to_pandas().solved.tolist() == [2, 0]
    for shown in capsys.readouterr().out, repr(book), book._repr_html_():
        assert "ed.xlsx is not a CSV file" in shown
