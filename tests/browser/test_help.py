"""Hints, verdicts, the review, history and watching, in the page."""

from playwright.sync_api import expect

import courtyard_widget as cw
from tests.coach.games import in_plain_sight, only_drawing

from .player import LAPTOP, Player
from .positions import ONE_MOVE_TO_WIN, sit_at

COMPILING = 300_000  # milliseconds


def test_a_hint_is_drawn_and_the_game_finished(notebook):
    player, _ = sit_at(notebook, ONE_MOVE_TO_WIN)
    player.board.focus()
    player.keys("h")
    expect(player.message).to_contain_text("Send the king of spades home")
    expect(player.table.locator(".cw-marks path").first).to_be_visible()
    player.press("Finish")
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")


def test_a_verdict_takes_the_player_back_and_shows_the_win(notebook):
    player, start = sit_at(notebook, in_plain_sight().to_dict())
    player.tap("s")
    player.press("Can it still be won?")
    player.button("Take me back").click(timeout=COMPILING)
    player.expect_to_show(start)
    player.button("Show me").click()
    expect(player.table.locator(".cw-banner")).to_contain_text("Won by a bot")


def test_a_review_in_a_cell_has_a_chart_that_moves_the_table(notebook):
    game = only_drawing()
    notebook.run(f"{game.as_python()}game.review()")
    player = Player(notebook)
    expect(player.table.locator("[data-strip=review]")).to_contain_text("lost it")
    player.table.get_by_label("Chart of the chance of winning").click()
    player.settle()
    moves = int(player.fact("Moves").inner_text())
    assert abs(moves - game.move_count / 2) <= 1
    player.keys("ArrowLeft")
    player.expect_to_show(game.positions[moves - 1])


def test_two_hundred_scripted_moves_stay_on_one_board_and_can_be_revisited(sit_down, notebook):
    player = sit_down("'klondike', 1")
    player.board.evaluate("board => board.dataset.same = 'yes'")
    script = "for _ in range(200): game.play(game.position.best_move('s'))"
    notebook.run(script)
    exec(script, {"game": (game := cw.Game("klondike", 1))})
    expect(player.fact("Moves")).to_have_text("200")
    expect(player.board).to_have_attribute("data-same", "yes")
    player.table.get_by_label("History").focus()
    player.keys("Home", *["ArrowRight"] * 7)
    expect(player.fact("Moves")).to_have_text("7")
    player.expect_to_show(game.positions[7])
    player.press("Move list")
    player.press("12. draw")
    player.expect_to_show(game.positions[12])
    expect(player.fact("Time")).to_be_visible()
    player.press("Timer")
    expect(player.fact("Time")).to_be_hidden()


def test_a_bot_leaves_the_notebook_free_and_can_be_paused_and_stepped(notebook):
    notebook.run("game = cw.Game('coyote', 2)\ngame.watch(cw.bots.greedy, delay=600)")
    player = Player(notebook)
    player.press("Pause")
    player.press("Step")
    expect(player.fact("Moves")).to_have_text("1")
    player.tap("s")
    notebook.run("game.watcher.delay = 0")
    player.press("Hand back")
    expect(player.table.locator(".cw-banner")).to_contain_text("Won with help")


def test_a_review_fits_a_laptop_and_turns_into_a_lesson_and_back(notebook):
    notebook.page.set_viewport_size(LAPTOP)
    notebook.run(
        "game = cw.Game('courtyard', 110)\n"
        "game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves)\ngame.review()"
    )
    player = Player(notebook)
    player.expect_all_in_view()
    end = player.piles()
    player.table.locator("[data-strip=review]").get_by_role("button", name="Try again").click()
    expect(player.table.locator(".cw-prose")).to_contain_text("Your move", timeout=COMPILING)
    expect(player.board).to_be_focused()
    player.press("Back to my game")
    assert player.piles() == end
    player.table.get_by_role("row").first.click()
    expect(player.message).to_contain_text("cost")
    player.expect_all_in_view()
