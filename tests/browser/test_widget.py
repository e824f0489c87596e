"""The table as one widget among others."""

from playwright.sync_api import expect

from .player import Player

DASHBOARD = """
import ipywidgets as widgets
game = cw.Game("coyote", 1)
table = cw.Table(game, toolbar=False)
names, slider = widgets.Checkbox(description="Names"), widgets.IntSlider()
widgets.jslink((names, "value"), (table, "pile_names"))
widgets.dlink((table, "last_step"), (slider, "max"))
widgets.link((table, "step"), (slider, "value"))
widgets.VBox([names, slider, table, cw.Table(game, interactive=False)])
"""


def test_a_dashboard_is_linked_to_a_bare_table_and_a_display(notebook):
    notebook.run(DASHBOARD)
    display = Player(notebook, 1)  # first, as a table may scroll the page when it arrives
    player = Player(notebook, 0)
    expect(notebook.page.locator(".cw-toolbar:visible")).to_have_count(0)
    expect(notebook.page.locator(".jp-OutputArea img:visible")).to_have_count(0)
    player.tap("s")
    player.keys("d")
    readout = notebook.page.locator(".widget-readout")
    expect(readout).to_have_text("2")
    readout.fill("1")
    readout.press("Enter")
    expect(display.fact("Moves")).to_have_text("1")

    notebook.page.get_by_label("Names").check()
    expect(player.pile("t3").get_by_text("t3")).to_be_visible()

    display.look()
    display.tap("s")
    display.keys("d", "z")
    assert notebook.value("[game.move_count, table.pile_names]") == [1, True]
