"""Lists and charts in strips and dialogs, on a stage made for the purpose."""

import pytest
from playwright.sync_api import expect

from .player import LAPTOP, Player

STAGE = """
from dataclasses import asdict
from courtyard_widget.widget.board import Board
from courtyard_widget.widget.controls import Banner, Chart, Control, Dialog, Row
from courtyard_widget.widget.stage import Stage, command

LINE = '<svg viewBox="0 0 9 9" preserveAspectRatio="none"><path d="M0 9L9 0V9Z"/></svg>'

class Lists(Stage):
    revision, chosen = 0, []
    def view(self): return cw.Position.deal("coyote", 1).view()
    def still(self, css_class): return ""
    def toolbar(self): return [Control("find", "Games")]

    def describe(self):
        rows = [
            Row([f"{n}♥ home", "<b>Why</b>", f"{len(self.chosen)}%"], n / 10,
                click=Control("choose", "Play it", value=n), current=n in self.chosen)
            for n in (0, 5, 9)
        ]
        return super().describe() | {"strips": {"moves": asdict(Banner("Moves", "", rows=rows))}}

    @command("choose")
    def _choose(self, value): self.chosen.append(value)

    @command("find")
    def _find(self, text=""):
        rows = [
            Row([f"Deal {n}", "Won"], buttons=[Control("choose", "Resume", value=n)])
            for n in range(10, 70) if text in str(n)
        ]
        return Dialog(
            "Games", figures={"Won": "12", "Best time": "3:07"}, chart=Chart(LINE, "Rising"),
            controls=[Control("find", "Find", "field", text)],
            headings=["Game", "Result"], rows=rows,
        )

class Listing(Board):
    def __init__(self): super().__init__(Lists(self))

Listing()
"""


@pytest.fixture
def player(notebook):
    notebook.page.set_viewport_size(LAPTOP)
    notebook.run(STAGE)
    return Player(notebook)


def test_a_row_in_a_strip_sends_its_value_and_keeps_the_keyboard(player, notebook):
    rows = player.table.get_by_role("row")
    expect(rows.nth(1).get_by_role("img")).to_have_accessible_name("50%")
    rows.nth(0).get_by_text("<b>Why</b>").click()
    player.button("9♥ home").focus()
    player.keys("Enter")
    expect(rows.nth(2)).to_have_attribute("aria-current", "true")
    expect(player.button("9♥ home")).to_be_focused()
    assert notebook.value("Lists.chosen") == [0, 9]


def test_a_dialog_lists_filters_and_closes_on_a_choice(player, notebook):
    player.press("Games")
    sheet = player.table.get_by_role("dialog")
    expect(sheet).to_be_in_viewport(ratio=1)
    expect(sheet.locator(".cw-chart svg")).to_be_visible()
    field = sheet.get_by_label("Find")
    place = field.bounding_box()
    field.fill("42")
    player.keys("Enter")
    expect(sheet.locator("tbody tr")).to_have_count(1)
    assert field.bounding_box() == place
    player.press("Resume")
    expect(sheet).to_have_count(0)
    expect(player.board).to_be_focused()
    assert notebook.value("Lists.chosen") == [42]
