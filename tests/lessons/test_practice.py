"""Practice asks clear questions, gives reasons, and keeps a fair score."""

import csv
import functools

import pytest

import courtyard_widget as cw
from courtyard_widget.lessons import judging
from courtyard_widget.lessons.practice import drill, questions
from courtyard_widget.lessons.practice.scorebook import Answer, Scorebook

from ..widget.page import Page


@functools.cache
def asked(game, count):
    """The records of some questions, for a learner who always draws."""
    practice, records = cw.Practice(game, seed=1), []
    for _ in range(count):
        records.append(practice.record)
        practice.answer(practice.position.best_move("s") or practice.position.legal_moves[0])
        if len(records) < count:
            practice.next()
    practice.close()
    return records


def moves(record, mark):
    return [node.move for node in record.children if node.mark == mark]


@pytest.mark.parametrize(("game", "count"), [("courtyard", 12), ("coyote", 6), ("klondike", 3)])
def test_every_legal_move_has_a_verdict_and_a_reason_without_the_solver(game, count, monkeypatch):
    records = asked(game, count)
    monkeypatch.setattr(judging, "solver_verdict", None)
    assert len({record.start for record in records}) == count
    for record in records:
        lesson, feedback = cw.Lesson(record), []
        for move in record.start.legal_moves:
            lesson.step = 0
            feedback.append(lesson.answer(move))
        assert {"right", "wrong"} <= {each.verdict for each in feedback}
        assert all(len(each.text) > 15 for each in feedback)
        lesson.close()


def test_the_answers_are_mixed_and_are_the_coachs():
    records = asked("courtyard", 12)
    assert 0 < sum("draw" in moves(record, "!") for record in records) <= 4
    for record in records[:4]:
        chances = cw.odds.move_chances(record.start.view())
        right, wrong = ([chances[move].chance for move in moves(record, mark)] for mark in "!?")
        assert min(right) > max(wrong)


def test_a_wrong_answer_is_told_what_the_rule_that_it_broke_says():
    answers = [node for record in asked("courtyard", 12) for node in record.children]
    comments = [node.comment for node in answers if node.mark == "?"]
    cited = [text for text in comments if any(rule.name in text for rule in cw.bots.RULES_OF_THUMB)]
    assert any(rule.text in text for text in cited for rule in cw.bots.RULES_OF_THUMB)
    assert all("A ticket is" in text for text in cited if "ticket" in text)


def test_a_seed_gives_the_same_questions_to_the_same_answers():
    assert asked.__wrapped__("coyote", 6) == asked("coyote", 6)


def test_only_a_first_unaided_answer_counts_and_it_is_kept_beside_the_journal(tmp_path):
    journal = tmp_path / "my-games.txt"
    practice = cw.Practice("coyote", journal=journal, seed=1)
    first, ratings = practice.position, [practice.rating]
    for marks in "!", "?!", "h!", "":
        record = practice.record
        for mark in marks:
            practice.hint() if mark == "h" else practice.answer(moves(record, mark)[0])
        ratings.append(practice.rating)
        practice.next()
    assert ratings[0] < ratings[1] > ratings[2] > ratings[3] == ratings[4]
    lines = (tmp_path / "my-games-practice.csv").read_text("utf-8-sig").splitlines()
    assert [row["right"] for row in csv.DictReader(lines)] == ["1", "0", "0"]

    tomorrow = cw.Practice("coyote", journal=journal, seed=1)
    assert (tomorrow.rating, tomorrow.strengths) == (practice.rating, practice.strengths)
    assert tomorrow.position != first
    assert sum(strength.asked for strength in tomorrow.strengths.values()) == 3
    assert Scorebook("courtyard", journal).rating == pytest.approx(1000)


def test_ctrl_c_while_a_question_is_made_leaves_practice_working(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(drill, "Task", lambda work: None)  # so that `next` does all of the work
    practice = cw.Practice("coyote", seed=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(questions, "at_a_glance", interrupt)
        for _ in range(5):
            practice.next()
    before = practice.index
    for _ in range(6):
        practice.next()
    assert practice.index == before + 6


def test_the_rating_finds_a_learners_level_and_grows_surer():
    book = Scorebook("coyote", None)
    first_error = book.rating_error
    for number in range(60):  # half of the hard questions, and all of the others
        level = (800, 1200, 1600)[number % 3]
        book.add(Answer("", level < 1600 or number % 2 == 0, level, 0, str(number)))
    assert 1550 < book.rating < 1750 and book.rating_error < first_error / 4


def test_a_missed_mistake_comes_back_at_growing_intervals_until_it_is_right():
    book, times = Scorebook("coyote", None), []
    for number in range(100):
        if is_due := book.is_due("mine"):
            times.append(number)
        book.add(Answer("", len(times) == 4, 0, 0, "mine" if is_due else "other"))
    assert times == [0, 4, 12, 28]


def test_mistakes_from_the_journal_are_asked_and_not_rated(tmp_path):
    game = cw.Game("coyote", 228, journal=tmp_path / "j.txt")
    game.play(*["draw"] * 12)
    played = [node.position for node in game.record]
    practice = cw.Practice("coyote", journal=game.journal, seed=1)
    assert practice.position not in played
    practice.next()
    assert practice.position in played and "you chose draw" in practice.record.comment
    missed, later = practice.position, []
    assert practice.answer("draw").verdict == "wrong"
    assert practice.rating == pytest.approx(1000)
    for _ in range(9):
        practice.next()
        later.append(practice.position)
        practice.show_answer()
    assert later.count(missed) == 1 and later.index(missed) >= 3


def test_the_coach_offers_it_on_the_table_and_leaves_the_game_alone():
    game = cw.Game("coyote", 1)
    page = Page(cw.Table(game))
    page.press("practice")
    state = page.wait_for(lambda state: "lesson" in state)
    assert "practice" in state["lesson"]["title"]
    for command in "answer", "next_lesson", "strengths":
        page.revision = page.table.stage.stand_in.revision
        assert page.ask(command) is None
    assert page.dialog["rows"][0]["cells"][1] == "0 of 1"
    page.press("end_lesson")
    assert "lesson" not in page.table._state and game.moves == ()


def test_other_games_and_other_files_are_refused(tmp_path):
    with pytest.raises(cw.CourtyardError, match="Courtyard, Coyote and Klondike"):
        cw.Practice("acme")
    (tmp_path / "j-practice.csv").write_text("my,marks\n1,2\n")
    with pytest.raises(cw.FileError, match="not a file of answers"):
        cw.Practice("coyote", journal=tmp_path / "j.txt")
