"""The same short game in each host other than JupyterLab in Chromium."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

from . import hosts
from .player import NOTEBOOK_KEYS, Player

HOSTS = [
    hosts.notebook_7,
    hosts.voila,
    hosts.marimo,
    pytest.param(hosts.lab_in_firefox, marks=pytest.mark.firefox),
]

# Not every host has a cell to ask, so the game writes its moves to a file.
GAME = """\
import pathlib
import courtyard_widget as cw
game = cw.Game("coyote", 1)
game.observe(lambda _: pathlib.Path({log!r}).write_text(" ".join(game.moves)), "position")
game"""
TABLE = "cw.Table(game)"
# Moves this quick reach the page from a timer's thread.
SCRIPT = 'for _ in range(3): game.play("draw")'


def brightness(player):
    colour = player.table.evaluate("table => getComputedStyle(table).backgroundColor")
    return int(colour.removeprefix("rgb(").split(",")[0])


@pytest.mark.parametrize("open_host", HOSTS)
def test_a_game_is_played(open_host, server, browser, tmp_path):
    log = tmp_path / "moves.txt"
    with open_host(server, browser, tmp_path, [GAME.format(log=str(log)), TABLE, SCRIPT]) as host:
        bare_game, table = Player(host, 0), Player(host, 1)
        cells = host.cells()
        moves = ["draw"] * 3

        def expect_move(move):
            moves.append(move)
            for player in (bare_game, table):
                player.expect_to_show(cw.Position.deal("coyote", 1).after(*moves))
            assert log.read_text().split() == moves

        expect(table.fact("Moves")).to_have_text("3")
        table.look()
        table.tap("s")
        expect_move("draw")
        bare_game.look()
        bare_game.drag("t2", "f4")
        expect_move("t2-f")
        bare_game.keys("d")
        expect_move("draw")
        assert bare_game.board.bounding_box()["width"] > 600
        expect(host.page.locator("img[src^='data:image/svg']:visible")).to_have_count(0)

        bare_game.keys(*NOTEBOOK_KEYS)
        assert cells and host.cells() == cells

        felt = bare_game.table.locator(".cw-felt")
        light_felt = felt.evaluate("felt => getComputedStyle(felt).backgroundImage")
        assert brightness(bare_game) > 200
        host.go_dark()
        expect(felt).not_to_have_css("background-image", light_felt)
        assert brightness(bare_game) < 60
