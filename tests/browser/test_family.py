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


def test_a_game_is_found_as_its_name_is_typed_and_its_rules_are_changed(sit_down, notebook):
    notebook.page.set_viewport_size(LAPTOP)
    player = sit_down("'coyote', 1")
    sheet = player.table.get_by_role("dialog")
    player.choose_game("all")
    sheet.get_by_label("Find").press_sequentially("josep")
    expect(sheet.get_by_role("row")).to_have_count(1)
    sheet.locator(".cw-thumbnail").click()
    expect(player.table.get_by_label("Game", exact=True)).to_have_value("josephine")

    player.press("Rules")
    player.press("Change the rules")
    sheet.get_by_label("Dealt to cells").select_option("2")
    expect(sheet).to_contain_text("That cannot work")
    sheet.get_by_label("Cells", exact=True).select_option("2")
    expect(sheet).not_to_contain_text("That cannot work")
    sheet.get_by_label("Name").fill("Mine")
    expect(player.button("Play by these rules")).to_be_in_viewport(ratio=1)
    player.press("Play by these rules")
    expect(player.pile("c2").locator("[data-card]")).to_have_count(1)
    assert notebook.value("game.rules.name") == "Mine"
