"""Real cards, copied onto the table and played along with."""

from playwright.sync_api import expect

import courtyard_widget as cw

from .player import LAPTOP


def typed(*cards):
    return [key for card in cards for key in card.lower()]


def test_cards_are_set_up_and_named_by_keys_and_by_mouse(notebook, sit_down):
    notebook.page.set_viewport_size(LAPTOP)
    true = cw.Position.deal("courtyard", 28)
    first, *others = (column[0] for column in true.tableau)
    player = sit_down('"courtyard", 1')
    picker = player.table.locator(".cw-picker")
    player.press("Play along with real cards")
    expect(picker).to_be_in_viewport(ratio=1)
    player.button(true.stock[0].name).dblclick()
    player.keys(*typed(*others))
    expect(player.button("Start playing")).to_be_visible()
    player.tap("t1")
    player.keys(*typed(first), "Enter")
    player.expect_to_show(true)
    expect(player.button("Hint")).to_be_visible()

    # Typed without waiting, each key still means what it would have.
    player.keys("d", *typed(true.stock[-1]), "d", *typed(true.stock[0]), "z", "d")
    expect(player.fact("Moves")).to_have_text("2")
    expect(picker).to_contain_text("Which card did you draw?")
    player.button(true.stock[-2].name).click()
    player.expect_to_show(true.after("draw", "draw"))
    expect(picker).to_have_count(0)
