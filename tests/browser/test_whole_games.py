"""A whole game, won on the table as a person would, and confirmed by the kernel."""

import itertools

from playwright.sync_api import expect

import courtyard_widget as cw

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


def test_a_whole_game_is_won_by_each_way_of_playing_in_turn(sit_down, notebook):
    player, position = sit_down("'coyote', 2"), cw.Position.deal("coyote", 2)
    ways = itertools.cycle([by_dragging, by_shaky_taps, by_keys])
    for move in map(cw.Move, COYOTE_2.split()):
        next(ways)(player, position, move)
        position = position.after(move)
    player.expect_to_show(position)
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")
    assert notebook.value("[game.status, game.moves]") == ["won", COYOTE_2.split()]
