"""What a lesson says of an answer is true, and no way of winning is turned down."""

import asyncio
import random
import threading

import pytest

import courtyard_widget as cw
from courtyard_widget._support import scheduler
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.lessons import attempt, judging
from courtyard_widget.lessons.columns import unordered
from courtyard_widget.widget.lesson import stage
from courtyard_widget.widget.lesson.prose import to_html

from .samples import LESSON, START, UNFORESEEN
from .test_course import FOLDER, PUZZLES, RECORDS, title
from .test_lesson import statuses

ENDINGS = [record for record in RECORDS if not record.start.view().unseen]
WHOLE_GAME = cw.Record.load(FOLDER / "lessons" / "coyote-game.txt")


def wins(position):
    return cw.solve(position, nodes=judging.NODES).verdict == "winnable"


def panel(lesson):
    return lesson._transport.state()["lesson"]


@pytest.mark.parametrize("record", ENDINGS, ids=title)
def test_with_nothing_hidden_a_move_is_right_just_when_it_wins(record):
    lesson = cw.Lesson(record)
    for question in lesson.questions:
        before = record[question.step].position
        for move in before.legal_moves:
            lesson.step = question.step
            feedback = lesson.answer(move)
            assert lesson.position == before.after(move)
            assert (feedback.verdict != "wrong") == wins(lesson.position)
            if feedback.verdict not in ("right", "wrong"):
                ways_back = (
                    lesson.position,
                    *map(lesson.position.after, lesson.position.legal_moves),
                )
                assert unordered(before) in map(unordered, ways_back)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=title)
def test_any_way_of_winning_solves_a_puzzle(puzzle):
    rng, lesson = random.Random(1), cw.Lesson(puzzle)
    for _ in range(6):
        now = lesson.position
        lesson.play(rng.choice([move for move in now.legal_moves if wins(now.after(move))]))
    for move in cw.solve(lesson.position).moves:
        after = lesson.position.after(move)
        lesson.play(move)
        assert lesson.position == after
    assert lesson.solved == len(lesson.questions)
    assert panel(lesson)["headline"] == "You won"


def test_a_move_called_as_good_from_the_cards_seen_is_so_however_the_rest_lie():
    assert cw.Lesson(WHOLE_GAME, step=5).answer("3S-4S").verdict == "right"
    praised = 0
    for deal in range(1, 16):
        position = cw.Position.deal("coyote", deal)
        while position.reserve and (useful := position.view().useful_moves):
            question = cw.Record(position)
            question.add(useful[0])
            for move in position.legal_moves:
                feedback = judging.by_seen_cards(question, position, move)
                if feedback and feedback.verdict == "right" and move != useful[0]:
                    for world in map(position.view().sample, range(3)):
                        praised += (could_win := wins(world.after(useful[0])))
                        assert wins(world.after(move)) or not could_win
            position = position.after(useful[0])
    assert praised > 20


def test_a_browsers_budget_settles_the_courses_endings_and_a_smaller_one_says_nothing_untrue():
    for record in ENDINGS:
        before = record.start
        for move in before.view().useful_moves:
            truth = "right" if wins(before.after(move)) else "wrong"
            assert run_now(judging.by_solver(record, before, move, nodes=5000)).verdict == truth
            assert run_now(judging.by_solver(record, before, move, nodes=3)).verdict in (
                truth,
                "unknown",
            )


def test_without_threads_the_verdict_comes_from_the_event_loop(monkeypatch):
    async def answer():
        lesson = cw.Lesson(UNFORESEEN)
        lesson.play("JS-t4")
        assert panel(lesson)["headline"] == "One moment"
        while not lesson.feedback:
            await asyncio.sleep(0.01)
        lesson.close()
        return lesson.feedback.verdict

    monkeypatch.setattr(scheduler, "HAS_THREADS", False)
    monkeypatch.setattr(threading.Thread, "start", None)
    assert asyncio.run(answer()) == "wrong"


def test_the_solver_calls_no_move_right_for_the_luck_of_unseen_cards():
    feedback = cw.Lesson('[Game "courtyard"] [Deal "89"] draw {[%ask]} 9D-10D', 1).answer("draw")
    assert feedback.verdict == "playable"
    assert feedback.text == "There is a card to play before you turn to the stock."


@pytest.mark.parametrize(
    ("moves", "miss", "reason"),
    [
        ("AS-f 3H-4H draw {[%ask]} 5D-6D", "draw", "That buries 5D, which has a place now."),
        ("AS-f 3H-4H {[%ask]} draw", "AH-f", "the lesson leaves AH where it is for now."),
        ("{[%ask]} AS-f", "AH-f", "the question is about another card."),
        ("{[%ask]} AS-f (draw?!)", "draw", "There is a card to play"),
    ],
)
def test_a_beginners_miss_gets_a_reason_from_the_cards_on_show(moves, miss, reason):
    lesson = cw.Lesson('[Game "courtyard"] [Deal "172"] ' + moves)
    lesson.step = lesson.questions[0].step
    feedback = lesson.answer(miss)
    assert reason in feedback.text and "solver" not in feedback.text
    assert to_html(feedback.text) in panel(lesson)["html"]


def test_a_take_back_that_can_be_put_straight_back_answers_nothing():
    line = "draw KH-t4 QH-KH draw QD-KD JS-t2 JD-QD 10D-JD 9D-f {[%ask]} 10S-f"
    lesson = cw.Lesson(START + line, step=-2)
    for move in "9D-10D", "9D-f":
        lesson.play(move)
        assert (lesson.feedback, lesson.solved) == (judging.REVERSIBLE, 0)


def test_an_author_may_be_the_only_judge(monkeypatch):
    monkeypatch.setattr(judging, "solver_verdict", None)
    text = '[Game "coyote"] [Deal "540"] {[%ask] [%otherwise Not rated.]} draw? (QS-KS!)'
    lesson = cw.Lesson(text)
    assert lesson.answer("2S-f") == judging.Feedback("unknown", "Not rated.")
    assert [lesson.answer(move).verdict for move in ("draw", "QS-KS")] == ["wrong", "right"]
    monkeypatch.undo()
    assert lesson.check() == []


@pytest.mark.parametrize("rest", ["{[%ask]} KH-t4 (draw!?)", "{[%ask] [%otherwise No.]} KH-t4"])
def test_check_reports_a_winning_answer_that_would_be_turned_down(rest):
    [doubt] = cw.Lesson(f"{START} draw {rest}").check()
    assert "after draw, if that answer is to be turned down" in doubt


@pytest.mark.parametrize("act", [cw.Lesson.play, cw.Lesson.answer])
def test_the_question_on_show_is_the_one_judged(act):
    moves = "{[%ask]} QS-KS! (2S-f!? {[%ask]} QS-KS! {Inner.}) JS-QS"
    lesson = cw.Lesson('[Game "coyote"] [Deal "540"] ' + moves)
    act(lesson, "2S-f")
    assert lesson.hint() == "Move QS."
    act(lesson, "QS-KS")
    assert (lesson.feedback.text, statuses(lesson)) == ("Inner.", ["open", "solved"])
    lesson.resume()
    assert lesson.step == 0, "Leaving the variation does not give the open question away."


def test_the_lesson_goes_on_with_the_cards_where_they_were_put():
    lesson, start = cw.Lesson(PUZZLES[5]), PUZZLES[5].start
    lesson.play("t8-t5")
    assert (lesson.position, lesson.feedback.verdict) == (start.after("t8-t5"), "right")
    assert lesson.show_answer() == "t4-t5"
    lesson._stage.catch_up()
    assert lesson._stage.marks.arrows == ("t8-t5",)
    lesson.back()
    assert lesson.position == start.after("t8-t5")


@pytest.mark.parametrize(("main", "step"), [("draw? {No.}", 3), ("2S-f {Yes.}", 1)])
def test_continue_leads_from_a_right_variation_back_into_the_lesson(main, step):
    moves = "{[%ask]} " + main + " (QS-KS!) draw draw {[%ask]} draw"
    lesson = cw.Lesson('[Game "coyote"] [Deal "540"] ' + moves)
    lesson.answer("QS-KS")
    assert panel(lesson)["buttons"][-1]["enabled"]
    lesson.next_comment()
    assert lesson.position == lesson.record[step].position


def test_a_harmless_move_leaves_the_question_standing():
    lesson = cw.Lesson(LESSON)
    lesson.play("KS-t4")
    assert panel(lesson)["headline"].endswith("Your move again")
    lesson.play("draw")
    assert (lesson.feedback.text, statuses(lesson)) == ("The king.", ["solved", "open"])


def test_a_double_click_forfeits_no_second_question(monkeypatch):
    lesson = cw.Lesson(PUZZLES[5])
    monkeypatch.setattr(stage, "DOUBLE_CLICK_SECONDS", 600)
    for _ in range(2):
        lesson._stage.method_for("answer")()
    assert statuses(lesson) == ["shown", "open"]


def test_following_a_long_lesson_compares_few_positions(monkeypatch):
    game, compared = cw.Game("klondike", 7), []
    for _ in range(200):
        game.play(game.position.best_move("s"))
    monkeypatch.setattr(attempt, "unordered", lambda p: compared.append(p) or unordered(p))
    learner = attempt.Attempt(game.record)
    for move in game.moves:
        learner.play(move)
    assert learner.node.number == 200 and len(compared) <= 2 * 200


def test_free_play_stops_at_a_card_that_nobody_knows():
    lesson = cw.Lesson(cw.Game(cw.Position.deal("coyote", 1).view()))
    lesson.play("draw")
    with pytest.raises(cw.IllegalMove, match="Nobody knows the card"):
        lesson.play("draw")
