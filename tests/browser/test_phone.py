"""The table on a phone, upright and on its side."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

from .conftest import IN_BOTH_BROWSERS
from .player import PHONE, PHONE_ON_ITS_SIDE, Player
from .positions import LONG_COLUMN, sit_at

COYOTE = cw.Position.deal("coyote", 1)
SMALLEST_KEY = 34  # pixels
EITHER_WAY_UP = pytest.mark.parametrize("size", [PHONE, PHONE_ON_ITS_SIDE], ids=["up", "side"])


@IN_BOTH_BROWSERS
def test_a_finger_taps_and_drags(sit_down, notebook):
    notebook.page.set_viewport_size(PHONE)
    player = sit_down("'coyote', 1")
    player.touch("s")
    player.swipe(player.spot("t2"), player.spot("f4"))
    player.expect_to_show(COYOTE.after("draw", "t2-f"))


@pytest.mark.parametrize("has_full_screen", [True, False], ids=["android", "iphone"])
def test_full_screen_is_offered_at_once(sit_down, notebook, has_full_screen):
    notebook.page.set_viewport_size(PHONE)
    notebook.page.evaluate(
        """value => Object.defineProperty(
            document, "fullscreenEnabled", {value, configurable: true}
        )""",
        has_full_screen,
    )
    try:
        player = sit_down("'courtyard', 1")
        small = player.card_width()
        player.press("Play full screen")
        expect(player.table).to_have_css("width", f"{PHONE['width']}px")
        player.touch("s")
        expect(player.fact("Moves")).to_have_text("1")
        assert player.card_width() > 1.3 * small
        player.expect_all_in_view()
        player.press("Full screen")
        expect(player.table).not_to_have_css("width", f"{PHONE['width']}px")
    finally:
        notebook.page.evaluate("delete document.fullscreenEnabled")


def test_the_foot_of_a_long_column_is_in_view_on_its_side(notebook):
    notebook.page.set_viewport_size(PHONE_ON_ITS_SIDE)
    player, _ = sit_at(notebook, LONG_COLUMN)
    player.expect_all_in_view()


@EITHER_WAY_UP
def test_the_card_picker_has_large_keys_and_covers_no_card(sit_down, notebook, size):
    notebook.page.set_viewport_size(size)
    player = sit_down("'coyote', 1")
    player.press("Play along with real cards")
    player.expect_all_in_view()
    top = player.table.locator(".cw-picker").bounding_box()["y"]
    column = player.pile("t4").bounding_box()
    assert column["y"] + column["height"] <= top
    for key in ("seven", "hearts"):
        box = player.button(key).bounding_box()
        assert min(box["width"], box["height"]) >= SMALLEST_KEY
        player.press(key)
    expect(player.table.locator("[data-card='7H']")).to_have_count(1)


def test_the_menu_and_an_earlier_game_are_within_reach(notebook, tmp_path):
    notebook.page.set_viewport_size(PHONE)
    notebook.run(f"game = cw.Game(journal={str(tmp_path / 'j.txt')!r})\ngame.play('draw')\ngame")
    player = Player(notebook)
    player.button("More").click()
    expect(player.table.locator(".cw-menu:visible")).to_be_in_viewport(ratio=1)
    player.press("Earlier games")
    for button in player.table.locator(".cw-rows button").all():
        expect(button).to_be_in_viewport(ratio=1)
    expect(player.button("Resume")).to_be_visible()
