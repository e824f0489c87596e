import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

from ..lessons.samples import LESSON, START, UNFORESEEN
from .player import Player

RECORD = cw.Record.parse(LESSON)


def study(notebook, text):
    notebook.run(f"lesson = cw.Lesson({text!r})\nlesson")
    player = Player(notebook)
    return player, player.table.locator(".cw-prose")


def test_a_learner_answers_wrongly_then_rightly_and_steps_through(notebook):
    player, prose = study(notebook, LESSON)
    expect(prose.locator("p strong")).to_have_text("space")
    expect(notebook.page.locator("summary", has_text="Answer").first).to_be_hidden()

    player.drag("w", "t4")
    expect(prose).to_contain_text("WrongThe jack stays for good.")
    player.press("Try again")
    player.press("Hint")
    expect(prose).to_contain_text("Hint: Not the jack.")
    player.tap("s")
    expect(prose).to_contain_text("RightThe king.")
    expect(player.fact("Solved")).to_have_text("1 of 2")

    player.keys("ArrowRight", "ArrowRight", "ArrowLeft")
    player.expect_to_show(RECORD[2].position)
    player.tap("s")
    expect(prose).to_contain_text("Playing freely")
    player.press("Back to the lesson")
    player.expect_to_show(RECORD[2].position)

    player.press("2. draw)")
    expect(prose).to_contain_text("See?")
    player.press("Back to the main line")
    player.table.get_by_role("slider").fill("5")
    expect(prose).to_contain_text("And now?")
    player.press("Show answer")
    report = "[lesson.step, [question.status for question in lesson.questions]]"
    assert notebook.value(report) == [6, ["solved", "shown"]]

    notebook.run("lesson.step = 3")
    player.expect_to_show(RECORD[3].position)


def test_a_keyboard_answer_that_was_not_foreseen_gets_the_solvers_verdict(notebook):
    cw.solve(RECORD.start)  # compiled here, so that the kernel only has to load it
    player, prose = study(notebook, UNFORESEEN)
    player.board.focus()
    player.keys("Escape", "ArrowRight", "Enter")  # from the stock to the waste, and play
    expect(prose).to_contain_text("has proved", timeout=60_000)
    player.expect_to_show(RECORD.start.after("JS-t4"))


def test_practice_takes_an_answer_and_a_key_brings_the_next_question(notebook):
    notebook.run("practice = cw.Practice('coyote', seed=1)\npractice")
    player = Player(notebook)
    player.tap("s")
    expect(player.table.locator(".cw-prose")).to_contain_text("WrongThat costs")
    expect(player.fact("Right")).to_have_text("0 of 1")
    player.keys("n")
    expect(player.table.locator(".cw-prose")).to_contain_text("Your move")


def test_markup_in_a_lesson_stays_text(notebook):
    markup = "<img src=x onerror='window.ran = true'> $x$"
    player, prose = study(notebook, START.replace("The space", markup) + f"{{{markup} ![a](b)}}")
    expect(prose).to_contain_text(markup)
    expect(player.table.locator(".cw-lesson-title")).to_have_text(markup)
    expect(player.table.locator(".cw-commentary img")).to_have_count(0)
    assert notebook.js("return window.ran") is None


def test_the_arrow_keys_do_what_the_help_says(notebook):
    player, _ = study(notebook, START + "draw KH-t4")
    player.board.focus()
    player.keys("?")
    expect(player.table.get_by_role("dialog")).to_contain_text("Step back or forward")
    player.keys("Escape", "ArrowDown", "ArrowRight")
    player.expect_to_show(RECORD.start)
    player.keys("Escape", "ArrowRight")
    player.expect_to_show(RECORD.start.after("draw"))


@pytest.mark.parametrize("width", [1366, 700])
def test_hints_move_no_button(notebook, width):
    notebook.page.set_viewport_size({"width": width, "height": 1000})
    hints = "".join(f"[%hint Number {n}. {'Think it over. ' * 25}]" for n in range(3))
    player, prose = study(notebook, START + f"{{[%ask] {hints}}} draw!")
    buttons = player.table.locator(".cw-commentary button").all()
    places = [button.bounding_box() for button in buttons]
    for number in range(3):
        player.press("Hint")
        expect(prose).to_contain_text(f"Number {number}.")
        assert [button.bounding_box() for button in buttons] == places
