"""Double-clicks, the focus, and pasting: what hands do without thinking."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

from .positions import ONE_MOVE_TO_WIN, sit_at

# The card that fills the ace's space can be played too.
DEAL_28 = cw.Position.deal("courtyard", 28)
ACE = next(f"t{n}" for n, column in enumerate(DEAL_28.tableau, 1) if column[-1] == "AH")


def test_a_double_click_is_one_move_however_quick_the_kernel(sit_down, notebook):
    player = sit_down("'courtyard', 28")
    assert DEAL_28.after(f"{ACE}-f").best_move(ACE)
    mouse = player.page.mouse
    mouse.move(*player.spot(ACE))
    for count in (1, 2):
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        player.settle()
    expect(player.fact("Moves")).to_have_text("1")
    player.tap(ACE)
    expect(player.fact("Moves")).to_have_text("2")
    mouse.click(*player.spot("s"), click_count=3)
    expect(player.fact("Moves")).to_have_text("5")


def test_a_double_tap_is_one_move(sit_down):
    player = sit_down("'courtyard', 28")
    devtools = player.page.context.new_cdp_session(player.page)
    x, y = player.spot(ACE)
    now = player.page.evaluate("Date.now() / 1000")
    for delay in (0, 0.2):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + delay}
            devtools.send("Input.dispatchTouchEvent", touch)
        player.settle()
    player.expect_to_show(DEAL_28.after(f"{ACE}-f"))


def test_a_double_click_does_not_press_the_button_that_its_first_click_brings(notebook):
    player, _ = sit_at(notebook, ONE_MOVE_TO_WIN)
    player.tap("t1")
    box = player.button("Deal again").bounding_box()
    player.page.mouse.move(box["x"] + 10, box["y"] + 10)
    player.page.mouse.down(click_count=2)
    player.page.mouse.up(click_count=2)
    player.settle()
    assert notebook.value("game.status") == "won"


def test_the_cards_get_the_keys_back_from_every_control(sit_down):
    player = sit_down("'klondike', 1")
    field = player.table.get_by_label("Deal", exact=True)

    def type_a_deal():
        field.fill("7")
        player.keys("Enter")

    for use in (
        lambda: player.choose_game("canfield"),
        lambda: player.press("New deal"),
        type_a_deal,
    ):
        use()
        deal = field.input_value()
        player.keys("d", "Enter")  # the cursor is on the stock
        expect(player.fact("Moves")).to_have_text("2")
        expect(field).to_have_value(deal)


def test_keys_in_the_closed_list_of_games_deal_nothing(sit_down, notebook):
    player = sit_down("'coyote', 1")
    games = player.table.get_by_label("Game", exact=True)
    for key in ("k", "ArrowRight", "End", "ArrowDown", "ArrowUp"):
        games.focus()
        player.keys(key, "Escape")
    assert notebook.value("[game.rules.name, game.deal]") == ["coyote", 1]


@pytest.mark.parametrize("in_the_box", [False, True])
def test_pasting_a_game_opens_it(sit_down, notebook, in_the_box):
    player = sit_down("'klondike', 1")
    cells = notebook.sources()
    player.tap("s")
    if in_the_box:
        player.press("Copy or paste the game")
        player.table.get_by_role("textbox", name="Game record").click()
    for text in ("No game at all", '[Game "coyote"] [Deal "1"] 2S-f'):
        player.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        player.keys("Control+v")
        if text.startswith("No"):
            expect(player.message).not_to_be_empty()
    player.expect_to_show(cw.Position.deal("coyote", 1).after("t2-f"))
    expect(player.table.get_by_role("dialog")).to_have_count(0)
    assert notebook.sources() == cells


def test_the_toolbar_stays_in_place_from_deal_to_deal(sit_down):
    player = sit_down("'coyote', 1")
    buttons = player.table.locator(".cw-toolbar > button").all()
    places = [button.bounding_box() for button in buttons]
    player.press("New deal")
    assert [button.bounding_box() for button in buttons] == places
