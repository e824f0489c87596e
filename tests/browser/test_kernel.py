"""The table against cells that run, print, raise and restart."""

import base64
import json
import re
from contextlib import closing

import nbformat
import pytest
from playwright.sync_api import expect

import courtyard_widget as cw
from courtyard_widget.drawing.picture import still_svg

from .lab import Notebook
from .player import Player

COYOTE = cw.Position.deal("coyote", 1)
KLONDIKE = cw.Position.deal("klondike", 1)

TURN = "game.play('draw' if game.position.stock else 'redeal')"


def turned(position, times):
    for _ in range(times):
        position = position.after("draw" if position.stock else "redeal")
    return position


def hold_until_released(notebook):
    """Source that keeps a cell running, and the function that lets it end."""
    flag = notebook.path.with_suffix(".go")
    flag.unlink(missing_ok=True)
    return f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.02)", flag.touch


def test_two_tables_of_one_game_agree_in_a_layout(notebook):
    notebook.run(
        "import ipywidgets\ngame = cw.Game('coyote', 1)\n"
        "ipywidgets.HBox([cw.Table(game), cw.Table(game)])"
    )
    left, right = Player(notebook, 0), Player(notebook, 1)
    left.tap("t2")
    right.expect_to_show(COYOTE.after("t2-f"))
    right.tap("s")
    left.expect_to_show(COYOTE.after("t2-f", "draw"))
    assert left.table.bounding_box()["width"] > 500


def test_quick_clicks_all_count_and_a_cell_among_them_loses_no_card(sit_down, notebook):
    player = sit_down("'courtyard', 617")
    player.page.emulate_media(reduced_motion="no-preference")
    stock = player.spot("s")
    for _ in range(20):
        player.page.mouse.click(*stock)
    player.settle()
    expect(player.fact("Moves")).to_have_text("20")
    for click in range(20):
        player.page.mouse.click(*stock)
        if click == 10:
            notebook.js(
                "panel.sessionContext.session.kernel.requestExecute({code: argument})", TURN
            )
    player.settle()
    moves = notebook.value("game.moves")
    assert 31 <= len(moves) <= 41
    player.expect_to_show(cw.Position.deal("courtyard", 617).after(*moves))


def test_a_click_that_a_cell_overtook_is_refused(sit_down, notebook):
    player = sit_down("'coyote', 1")
    hold, release = hold_until_released(notebook)
    # The lock holds the click up on the kernels that would take it at once, on another thread.
    hold = hold.replace("\n", "\n    ")
    notebook.start(f"with game.lock:\n    print('held')\n    {hold}\n    game.play('draw')")
    player.page.locator(".jp-OutputArea").get_by_text("held").wait_for()
    player.look()
    player.page.mouse.click(*player.spot("t2"))
    expect(player.message).to_contain_text("The kernel has not answered")
    release()
    expect(player.message).to_contain_text("The game changed")
    player.expect_to_show(COYOTE.after("draw"))


def test_clicks_work_while_a_task_runs(sit_down, notebook):
    player = sit_down("'coyote', 1")
    notebook.run(
        "import asyncio\nasync def bot():\n"
        "    while not game.moves: await asyncio.sleep(0.02)\n"
        "    game.play('draw')\ntask = asyncio.create_task(bot())"
    )
    player.look()
    player.tap("t2")
    player.expect_to_show(COYOTE.after("t2-f", "draw"))


def test_ten_thousand_moves_leave_the_right_picture_while_the_cell_sleeps(sit_down, notebook):
    player = sit_down("'klondike', 1")
    hold, release = hold_until_released(notebook)
    notebook.start(f"for _ in range(10_001): {TURN}\n{hold}\n1 / 0")
    try:
        expect(player.fact("Moves")).to_have_text("10001")
        player.expect_to_show(turned(KLONDIKE, 10_001))
    finally:
        release()
    assert [output["ename"] for output in notebook.finish()] == ["ZeroDivisionError"]


def test_heavy_printing_does_not_leave_the_table_behind(sit_down, notebook):
    player = sit_down("'klondike', 1")
    printed = notebook.run(
        "chatter = display('', display_id=True)\n"
        "for _ in range(2000): chatter.update('')\n"
        f"for _ in range(7): {TURN}"
    )
    assert "rate exceeded" in printed
    player.expect_to_show(turned(KLONDIKE, 7))


def test_an_observer_that_raises_is_shown_on_the_table(sit_down, notebook):
    player = sit_down("'coyote', 1")
    notebook.run("game.observe(lambda change: 1 / 0, 'position')")
    player.look()
    player.tap("t2")
    expect(player.message).to_have_text("ZeroDivisionError: division by zero")
    player.expect_to_show(COYOTE.after("t2-f"))


def test_running_a_cell_again_closes_its_old_table(notebook):
    notebook.run(
        "import ipywidgets\nfrom courtyard_widget.widget.table import show\n"
        "game = cw.Game('coyote', 1)\nshow(game)"
    )
    for _ in range(3):
        notebook.command("notebook:run-cell")
    Player(notebook).tap("t2")
    widgets = "ipywidgets.widgets.widget._instances.values()"
    assert notebook.value(f"sum(isinstance(widget, cw.Table) for widget in {widgets})") == 1


@pytest.fixture
def own_notebook(server, browser):
    """A notebook for a test that restarts the kernel or reloads the page."""
    notebook = Notebook(server, browser, reduced_motion="reduce")
    yield notebook
    notebook.close()


def test_a_notebook_is_reloaded_restarted_and_opened_without_trust(own_notebook):
    notebook, page = own_notebook, own_notebook.page
    notebook.run("import courtyard_widget as cw\ngame = cw.Game('coyote', 1)\ngame")
    player, still = Player(notebook), page.locator(".jp-OutputArea img").first
    expect(still).to_be_hidden()
    player.tap("t2")
    picture = base64.b64encode(still_svg(COYOTE.after("t2-f").view()).encode()).decode()
    expect(still).to_have_attribute("src", f"data:image/svg+xml;base64,{picture}")
    saved = notebook.save()

    notebook.open()
    player.look()
    player.tap("s")
    player.expect_to_show(COYOTE.after("t2-f", "draw"))

    notebook.js("await panel.sessionContext.restartKernel()")
    expect(player.message).to_contain_text("Run All Cells")
    expect(page.get_by_text("Game record", exact=True)).to_be_visible()
    player.tap("s")
    player.expect_to_show(COYOTE.after("t2-f", "draw"))

    saved.metadata["title"] = "Changed on disk, and so no longer trusted"
    notebook.js("await panel.sessionContext.shutdown()")
    nbformat.write(saved, notebook.path)
    notebook.open()
    expect(still).to_be_visible()
    expect(still).to_have_attribute("src", f"data:image/svg+xml;base64,{picture}")
    expect(player.table).to_have_count(0)
    record = page.locator(".jp-OutputArea details pre").text_content()
    assert list(cw.Record.parse(record).moves) == ["t2-f"]


def test_a_saved_layout_is_a_picture_and_no_error(notebook, server, browser):
    notebook.run("from ipywidgets import HBox, Label")
    notebook.run("HBox([Label(), HBox([cw.Table(cw.Game())])])")
    notebook.run("display(HBox([cw.Table(cw.Game())]))")
    nbformat.write(notebook.save(), server.folder / "layout.ipynb")
    tall = {"width": 1400, "height": 2000}
    with closing(Notebook(server, browser, "layout.ipynb", viewport=tall)) as next_day:
        expect(next_day.page.locator(".jp-OutputArea img:visible")).to_have_count(2)
        errors = next_day.page.get_by_text("model not found")
        expect(errors).to_have_count(2)
        expect(errors.filter(visible=True)).to_have_count(0)


@pytest.mark.parametrize("game", ["coyote", "klondike"])
def test_no_unseen_card_reaches_the_browser(notebook, game):
    notebook.js(
        """window.heard = [];
        panel.sessionContext.iopubMessage.connect((_, message) => heard.push(message.content));"""
    )
    notebook.run(f"game = cw.Game('{game}', 1)\ngame")
    player = Player(notebook)
    player.tap("s")
    heard = player.page.evaluate("heard")
    for message in heard:
        for code in ("_esm", "_bundle"):
            message.get("data", {}).get("state", {}).pop(code, None)
    words = set(re.findall(r"\w+", re.sub(r"base64,[\w+/=]+", "", json.dumps(heard))))
    view = cw.Position.deal(game, 1).after("draw").view()
    assert view.waste[-1] in words
    assert not words & set(view.unseen)


def test_a_table_that_is_drawn_out_of_sight_has_its_size_when_shown(notebook):
    notebook.run(
        "from ipywidgets import Label, Tab\n"
        "Tab([Label(), cw.Table(cw.Game('coyote', 1))], titles=['Notes', 'Cards'])"
    )
    notebook.page.locator(".cw-card").first.wait_for(state="attached")
    notebook.page.get_by_role("tab", name="Cards").click()
    player = Player(notebook)
    player.drag("t2", "f4")
    player.expect_to_show(COYOTE.after("t2-f"))


def test_clicks_among_a_running_cells_moves_leave_a_legal_game(sit_down, notebook):
    """Some kernels queue them, and others take them at once on another thread."""
    player = sit_down("'courtyard', 617")
    hold, release = hold_until_released(notebook)
    busy = "\n".join(["for _ in range(3000):", "    game.play('draw')", "    game.undo()"])
    notebook.start(f"print('started')\n{busy}\nprint('resting')\n{hold}")
    try:
        for stage in ("started", "resting"):
            player.page.locator(".jp-OutputArea").get_by_text(stage).wait_for()
            player.table.scroll_into_view_if_needed()
            for _ in range(5):
                player.page.mouse.click(*player.spot("s"))
    finally:
        release()
    assert all(output["output_type"] == "stream" for output in notebook.finish())
    player.look()
    played = len(notebook.value("game.moves"))
    assert played <= 10
    player.expect_to_show(cw.Position.deal("courtyard", 617).after(*["draw"] * played))
    player.look()
    player.tap("s")
    assert notebook.value("game.moves") == ["draw"] * (played + 1)
