"""Changing a card that was named wrongly, in a game that was joined part-way."""

from playwright.sync_api import expect

from .player import LAPTOP

VIEW = "reserve 9S  t1 2C  t2 5D  t3 JH  t4 KS  waste ?? ?? 2H"


def test_a_card_is_changed_by_a_click_and_the_moves_stay(notebook, sit_down):
    notebook.page.set_viewport_size(LAPTOP)
    player = sit_down(f"cw.View.parse({VIEW!r}, 'coyote')")
    picker = player.table.locator(".cw-picker")
    player.tap("w")
    expect(picker).to_contain_text("Which card now tops the waste?")
    player.keys("7", "h", "d", "8", "s")

    player.tap("t2")
    expect(picker).to_contain_text("Change 5♦ to which card?")
    player.keys("6", "d")
    player.press("Change a card")
    player.keys("7", "h", "9", "h")
    expect(picker).to_have_count(0)
    expect(player.fact("Moves")).to_have_text("2")
    assert notebook.value("[game.position.waste, game.position.tableau[1]]") == [
        [None, "9H", "8S"],
        ["6D"],
    ]
