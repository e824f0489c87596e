import subprocess
import sys
import threading

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.lessons import judging
from courtyard_widget.lessons.columns import unordered

from .samples import LESSON, START, UNFORESEEN


def statuses(lesson):
    return [question.status for question in lesson.questions]


def listed(lesson):
    return " ".join(lesson._transport.state()["history"]["moves"])


def test_it_takes_a_record_a_game_text_or_a_path_and_keeps_its_own_copy(tmp_path):
    record = cw.Record.parse(LESSON)
    record.save(path := tmp_path / "lesson.txt")
    lessons = [cw.Lesson(source) for source in (record, LESSON, path, str(path), cw.load(path))]
    expected = record.copy()
    record[1].remove()
    assert [lesson.record for lesson in lessons] == [expected] * 5
    with pytest.raises(cw.CourtyardError, match="takes a Record"):
        cw.Lesson(7)
    with pytest.raises(cw.FileError, match=r"missing\.txt"):
        cw.Lesson("missing.txt")


def test_cells_set_and_observe_the_step():
    lesson, seen = cw.Lesson(LESSON, step=1), []
    lesson.observe(lambda change: seen.append((change.new, lesson.position)), "step")
    lesson.step = 3
    lesson.back()
    lesson.next_comment()
    lesson.step = -1
    assert seen == [(step, lesson.record[step].position) for step in (3, 2, 5, 6)]
    for bad in (7, -8, 1.5, "2", True):
        with pytest.raises(cw.CourtyardError):
            lesson.step = bad
    assert lesson.step == 6


def test_a_wrong_answer_is_explained_and_can_be_tried_again():
    lesson = cw.Lesson(LESSON)
    assert lesson.answer("JS-t4") == judging.Feedback("wrong", "The jack stays for good.")
    lesson.forward()
    assert (lesson.step, lesson.position.waste[-1]) == (2, "KH")
    lesson.resume()
    assert (lesson.step, statuses(lesson)) == (0, ["open", "open"])
    assert lesson.answer("draw") == judging.Feedback("right", "The king.")
    assert (lesson.solved, lesson.questions[0].tries) == (1, 2)


def test_setting_the_same_step_leaves_a_variation():
    lesson = cw.Lesson(LESSON)
    lesson.answer("JS-t4")
    lesson.step = 1
    assert lesson.position == lesson.record[1].position


def test_an_open_question_gives_nothing_away():
    lesson = cw.Lesson(LESSON)
    assert listed(lesson) == ""
    assert "Not the jack" not in str(lesson._transport.state())
    with pytest.raises(cw.CourtyardError, match="Make your move"):
        lesson.forward()
    lesson.answer("draw")
    assert listed(lesson) == (
        "1. draw!! (1. J♠ to t4?? 2. draw) 2. K♥ to t4 3. Q♥ on K♥ 4. draw 5. Q♦ on K♦"
    )


def test_hints_come_one_at_a_time_and_a_shown_answer_is_not_solved():
    lesson = cw.Lesson(LESSON)
    assert [lesson.hint() for _ in range(3)] == ["Not the jack.", *["Turn to the stock."] * 2]
    assert lesson.show_answer() == "draw"
    lesson.step = 0
    lesson.answer("draw")
    assert (statuses(lesson), lesson.solved, lesson.questions[0].hints) == (["shown", "open"], 0, 2)
    with pytest.raises(cw.CourtyardError, match="no question at step 1"):
        lesson.hint()


def test_an_illegal_answer_changes_nothing():
    lesson = cw.Lesson(LESSON)
    with pytest.raises(cw.IllegalMove):
        lesson.answer("JS-KS")
    assert (lesson.position, lesson.questions[0].tries) == (lesson.record.start, 0)


def test_an_equal_column_is_the_same_answer():
    start = cw.Record.parse(START).start.after("draw", "draw", "QD-KD", "KH-t4", "QH-KH", "JS-t2")
    start = start.after("JD-QD", "10D-JD", "9D-f", "10S-f", "JS-f", "QS-f", "KS-f")
    record = cw.Record(start).annotate("[%ask]")
    record.add("JH-t1")
    assert cw.Lesson(record).answer("JH-t2").verdict == "right"


def test_free_play_keeps_the_place():
    lesson = cw.Lesson(LESSON, step=1)
    lesson.play("KH-t4")
    assert lesson.step == 2, "The lesson's own move follows the lesson."
    lesson.play("draw")
    lesson.play("QD-KD")
    assert (lesson.step, lesson.position) == (2, lesson.record[2].position.after("draw", "QD-KD"))
    lesson.resume()
    assert lesson.position == lesson.record[2].position


@pytest.mark.parametrize(
    ("step", "move", "verdict", "words"),
    [
        (0, "JS-t4", "wrong", "has proved"),
        (0, "KS-t4", "playable", "No harm"),
        (1, "draw", "right", "wins with it too"),
    ],
)
def test_the_solver_judges_what_was_not_foreseen(step, move, verdict, words):
    lesson = cw.Lesson(UNFORESEEN, step=step)
    feedback = lesson.answer(move)
    assert (feedback.verdict, lesson.solved) == (verdict, verdict == "right")
    assert words in feedback.text


def test_the_solver_blames_no_move_for_a_game_that_was_already_lost():
    feedback = cw.Lesson('[Game "coyote"] [Deal "1"] {[%ask]} 2S-f').answer("draw")
    assert feedback.verdict == "unknown"
    assert "looks at unseen cards, finds the game lost whatever" in feedback.text


def test_the_solver_says_when_it_cannot_tell():
    record = cw.Record("courtyard", 89)
    feedback = run_now(judging.by_solver(record, record.start, cw.Move("draw"), nodes=10))
    assert feedback.verdict == "unknown"
    assert "neither a win nor a proof" in feedback.text


def test_a_verdict_that_comes_after_the_learner_has_moved_on_is_dropped(monkeypatch):
    may_finish, judges = threading.Event(), []

    def slow(*_):
        judges.append(threading.current_thread())
        may_finish.wait(60)
        return judging.Feedback("wrong", "Late.")

    monkeypatch.setattr(judging, "by_solver", slow)
    lesson, before = cw.Lesson(UNFORESEEN), set(threading.enumerate())
    lesson.play("JS-t4")
    assert lesson._transport.state()["lesson"]["headline"] == "One moment"
    lesson.resume()
    lesson.play("draw")
    may_finish.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
    assert judges
    assert lesson.feedback.verdict == "right"


@pytest.mark.parametrize(
    ("moves", "doubt"),
    [
        ("draw??", "unwinnable after draw??"),
        ("JS-t4!", "winnable after w-t4!"),
        ("{[%ask]} JS-t4", "winnable after w-t4"),
        ("draw KH-t4!!", "unwinnable after draw, if w-t4!! is the only way"),
        ("JS-t4 draw?", "winnable before draw?"),
        ("{[%unwinnable]}", "unwinnable at the start"),
        ("JS-t4 {[%winnable]}", "winnable after w-t4"),
    ],
)
def test_check_finds_each_kind_of_false_claim(moves, doubt):
    [found] = cw.Lesson(START + moves).check()
    assert found.endswith(f"the game should be {doubt}, but it is not.")
    assert found.startswith("Line 12," if "[%un" not in moves else "Line 1,")


def test_check_passes_true_claims_and_not_unproved_ones():
    assert cw.Lesson(LESSON).check() == []
    [doubt] = cw.Lesson('[Game "courtyard"] [Deal "89"] draw!').check(nodes=10)
    assert doubt.endswith("the solver cannot tell.")


@given(st.lists(st.integers(0, 1000), max_size=30))
@example([2, 185, 135])  # reaches the record's position with two columns swapped
def test_whatever_the_learner_does_the_page_can_be_drawn_and_they_can_come_back(choices):
    lesson = cw.Lesson(LESSON)
    for choice in choices:
        state = lesson._transport.state()
        assert [b["command"] for b in state["lesson"]["buttons"]][:3] == [
            "answer",
            "hint",
            "resume",
        ]
        buttons = [b["command"] for b in state["lesson"]["buttons"] if b["enabled"]]
        requests = [(name,) for name in ("back", *buttons)]
        requests += [("visit", node["id"]) for node in state["history"]["tree"]]
        requests += [("go_to", choice % (state["history"]["last"] + 1))]
        if (
            choice % 2
            and not lesson.stage.latest.attempt.asking
            and (moves := lesson.position.legal_moves)
        ):
            lesson.play(moves[choice % len(moves)])
        elif (
            choice % 2
            and lesson.stage.latest.attempt.asking
            and not lesson.stage.latest.attempt.now.detour
        ):
            lesson.answer(lesson.stage.latest.attempt.node.children[-(choice % 4 == 1)].move)
        else:
            name, *value = requests[choice // 2 % len(requests)]
            lesson._stage.method_for(name)(*value)
        assert listed(lesson).count("(") == listed(lesson).count(")")
    lesson.resume()
    assert unordered(lesson.position) in [unordered(n.position) for n in lesson.record.walk()]
    lesson.close()


def test_stepping_and_foreseen_answers_need_no_compiler():
    script = f"""
import sys, courtyard_widget as cw
lesson = cw.Lesson({LESSON!r})
lesson.answer("JS-t4"), lesson.answer("draw"), lesson.next_comment(), lesson._stage.still("")
assert not {{"numba", "numpy"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
