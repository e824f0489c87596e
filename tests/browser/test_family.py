"""Games with cells, groups, an open reserve or no stock."""

from playwright.sync_api import expect

import courtyard_widget as cw

from .player import LAPTOP


def test_freecell_is_played_by_mouse_and_keys(sit_down, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    player, start = sit_down("'freecell', 1"), cw.Position.deal("freecell", 1)
    player.expect_all_in_view()
    player.drag("t6", "c4")  # any free cell stands for the first
    player.expect_to_show(start.after("t6-c"))
    player.drag("t1", "c1")
    expect(player.message).to_contain_text("that cell is taken")
    player.keys("d", "s")  # there is no stock, and the cursor starts on the first column
    player.expect_to_show(start.after("t6-c", "t1-c"))
    player.keys("?")
    expect(player.table.get_by_role("dialog")).to_contain_text("free cell")
    expect(player.table.get_by_role("dialog")).not_to_contain_text("redeal")


def test_a_group_is_dragged_and_an_open_reserve_looked_through(sit_down):
    player, start = sit_down("'yukonic_plague', 1"), cw.Position.deal("yukonic_plague", 1)
    group = max(start.legal_moves, key=lambda move: move.count)
    assert group.count > 1
    player.drag(group.source, group.target, group.count)
    player.expect_to_show(start.after(group))
    player.keys("r")
    expect(player.table.get_by_role("dialog").locator("[data-card]")).to_have_count(13)
