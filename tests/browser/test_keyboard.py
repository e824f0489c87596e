"""Keys, and what a screen reader is told."""

import string

from playwright.sync_api import expect

import courtyard_widget as cw

from .conftest import IN_BOTH_BROWSERS
from .player import NOTEBOOK_KEYS
from .positions import ONE_MOVE_TO_WIN, RUNS, sit_at

pytestmark = IN_BOTH_BROWSERS


def voice(player):
    return player.table.locator("[aria-live]")


def test_no_key_on_the_table_edits_the_notebook(sit_down, notebook):
    player = sit_down("'coyote', 1")
    before = notebook.sources()
    player.tap("t2")  # the card under the pointer leaves its pile
    player.keys(*NOTEBOOK_KEYS, *string.ascii_lowercase, "Escape", "Escape", "d", "d", "Control+z")
    player.button("Rules").click()
    player.settle()
    player.keys(*NOTEBOOK_KEYS, "Escape", *NOTEBOOK_KEYS)
    for control in (player.button("Undo"), player.table.get_by_label("Deal", exact=True)):
        control.focus()
        player.keys(*NOTEBOOK_KEYS, *NOTEBOOK_KEYS)
    assert notebook.sources() == before
    assert notebook.js("return panel.content.activeCellIndex") == len(before) - 1


def test_the_focus_stays_when_the_button_that_had_it_goes(notebook):
    player, _ = sit_at(notebook, ONE_MOVE_TO_WIN)
    player.tap("t1")
    player.press("Deal again")
    expect(player.board).to_be_focused()
    player.press("Pile names")
    expect(player.board).to_be_focused()


def test_tab_save_and_run_still_reach_the_notebook(sit_down, notebook):
    player = sit_down("'coyote', 1")
    player.tap("s")
    # Not `dirty`, which is set again when the still picture catches up with the move.
    notebook.js("panel.context.saveState.connect((_, state) => window.saving = state)")
    player.keys("Control+s")
    player.page.wait_for_function("window.saving === 'completed'")
    player.keys("Tab")
    expect(player.button("Waste 1")).to_be_focused()
    player.page.keyboard.press("Shift+Enter")
    expect(player.fact("Moves")).to_have_text("0")


def test_the_cursor_picks_up_a_run_and_puts_it_down(notebook):
    player, position = sit_at(notebook, RUNS)
    player.board.focus()
    player.keys("ArrowDown", "ArrowRight")
    expect(voice(player)).to_have_text("Column 1: eight of hearts, seven of hearts, six of hearts")
    player.keys("ArrowUp", "ArrowUp")
    cursor = player.table.locator(".cw-cursor")
    expect(cursor).to_have_attribute("data-card", "8H")
    expect(cursor).to_have_css("outline-style", "solid")
    player.keys(" ")
    expect(voice(player)).to_have_text("Holding eight of hearts and 2 more. Targets: Column 2.")
    player.keys("t", "Enter")
    player.expect_to_show(position.after("t1-t2x3"))
    player.keys("z")
    player.expect_to_show(position)


def test_moves_and_fills_are_announced(sit_down, notebook):
    player = sit_down("'coyote', 1")
    player.board.focus()
    player.keys("m", "Enter")
    expect(voice(player)).to_contain_text(
        "Two of spades to foundation 4. Column 2 fills with the queen of clubs."
    )
    player.keys("d")
    drawn = cw.Position.deal("coyote", 1).stock[-1]
    expect(voice(player)).to_contain_text(f"Drew the {drawn.name}.")
    expect(player.pile("s")).to_have_accessible_name("Stock: 30 cards")


def test_help_lists_the_keys_of_the_board_and_the_toolbar(sit_down, notebook):
    player = sit_down("'coyote', 1")
    player.board.focus()
    player.keys("?")
    sheet = player.table.get_by_role("dialog", name="Keys")
    expect(sheet).to_contain_text("Draw or redeal")
    expect(sheet).to_contain_text("Undo")
    player.keys("Escape")
    expect(sheet).to_have_count(0)
    expect(player.board).to_be_focused()


def test_arrows_go_through_a_menu_and_a_switch_leaves_it_open(sit_down, notebook):
    player = sit_down("'coyote', 1")
    player.button("More").focus()
    player.keys("ArrowDown", "ArrowDown", "ArrowUp")
    expect(player.table.locator(".cw-menu:visible button").first).to_be_focused()
    sound = player.control("Sound")
    sound.focus()
    player.keys(" ")
    expect(sound).to_be_checked()
    expect(sound).to_have_accessible_description("Marks each move with a soft sound.")
    player.keys("Escape")
    expect(player.board).to_be_focused()
    player.button("Coach").click()
    expect(player.control("Tutor")).not_to_be_checked()
    player.keys("d")
    expect(player.fact("Moves")).to_have_text("1")
    expect(player.control("Tutor")).to_be_hidden()
