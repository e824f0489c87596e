"""Whole games, won on the table as a person would, and confirmed by a cell."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

COURTYARD_10 = """
t2-t3 t7-t3 t8-t3 t7-t8 t7-t11 t12-t8 draw draw w-f t9-f t12-t9 t12-t6 draw w-t12 draw w-t9 t4-t9
t4-t2 draw draw w-f draw draw draw draw w-f t6-f t6-f t10-t6 draw draw w-t10 draw draw draw draw
draw w-t1 draw w-t3 draw w-t3 draw w-t1 draw w-t6 draw w-t11 draw draw w-t8 draw w-f draw w-t1 draw
w-t4 draw w-f draw draw draw draw w-f t8-f t8-f t8-f t8-f t12-f t12-f draw w-t11 draw draw w-t7
draw draw draw draw draw w-f w-f draw draw draw w-t2 draw w-t2 draw draw draw draw draw draw w-f
t1-f t1-f t1-f t1-f t7-f t7-f draw w-t11 t5-t11 draw w-f draw draw w-f draw draw draw w-t4 draw
w-t4 draw w-f t10-f t10-f t8-f draw w-f t6-f t6-f t6-f draw draw draw w-f t11-f t11-f t11-f t2-f
t2-f t2-f t2-f draw draw w-t6 draw w-t1 draw w-t7 draw w-t12 draw draw w-f draw w-f w-f t3-f t3-f
t3-f t3-f t3-f t3-f t2-t3 t2-t12 w-f t12-f t12-f t12-f w-t7 t5-t7 t5-f t1-f t1-f draw w-t8 draw
w-t4 draw w-t5 t10-t5 t1-t10 w-f w-f t4-f t4-f t4-f t4-f t4-f t6-f t6-f t1-f t6-f t6-f t7-f t7-f
t7-f t7-f t7-f t10-f t7-f t6-f t10-f t7-f t5-f t5-f t5-f t5-f t9-f t9-f t9-f t7-f t8-f t8-f t7-f
t4-f t6-f t1-f t9-f t5-f t10-f t3-f t3-f t11-f t11-f t11-f t2-f t12-f
"""

COYOTE_2 = """
t3-f draw draw w-t2 draw draw draw draw w-t4 draw draw draw w-t1 draw draw w-t2 draw draw draw draw
draw draw w-f draw w-f draw draw draw w-f draw w-f draw draw w-f draw draw w-t1 draw draw w-t1
t4-t1x2 r-t3 draw draw draw redeal draw draw w-t2 draw draw w-f draw draw draw draw draw w-f draw
draw draw draw w-t3 draw draw draw w-f t4-f w-f r-f r-t2 t1-f t1-f t1-f t1-f t1-f t1-f r-f r-t2 r-f
t2-f t2-f t2-f t2-f t2-f t2-f r-t2 r-t1 t4-f t1-f t1-f draw draw w-f w-t1 w-t4 w-f w-t3 w-f w-f
t4-f draw w-f draw w-f w-t4 w-f w-f w-f w-f t1-f t2-f t2-f t3-f t3-f t3-f t3-f t4-f
"""


def by_dragging(player, position, move):
    if move.turns_stock:
        player.tap("s")
    else:
        player.drag(move.source, position.destination(move), move.count)


def by_shaky_taps(player, position, move):
    if move.turns_stock:
        player.tap("s", wobble=5)
    elif move == position.best_move(move.source, move.count):
        player.tap(move.source, move.count, wobble=5)
    else:
        player.tap(move.source, move.count, wobble=5, button="right")
        player.tap(position.destination(move), wobble=5)


def by_keys(player, position, move):
    def go_to(pile):
        names = list(player.piles())
        here = player.table.locator("[data-pile]:has(.cw-cursor)").get_attribute("data-pile")
        steps = names.index(pile) - names.index(here)
        return ["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps)

    player.board.focus()
    if move.turns_stock:
        player.keys("d")
    elif move.to_foundation:
        player.keys(*go_to(move.source), "f")
    else:
        player.keys(*go_to(move.source), *["ArrowUp"] * (move.count - 1), " ")
        player.keys(*go_to(move.target), "Enter")


@pytest.mark.parametrize(
    ("game", "deal", "line", "play"),
    [
        pytest.param("courtyard", 10, COURTYARD_10, by_dragging, id="courtyard-by-dragging"),
        pytest.param("coyote", 2, COYOTE_2, by_shaky_taps, id="coyote-by-shaky-taps"),
        pytest.param("coyote", 2, COYOTE_2, by_keys, id="coyote-by-keys"),
    ],
)
def test_a_whole_game_is_won(sit_down, notebook, game, deal, line, play):
    player, position = sit_down(f"{game!r}, {deal}"), cw.Position.deal(game, deal)
    for move in map(cw.Move, line.split()):
        play(player, position, move)
        position = position.after(move)
    player.expect_to_show(position)
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")
    assert notebook.value("[game.status, game.moves]") == ["won", line.split()]
