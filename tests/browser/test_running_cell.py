"""Clicks during a cell, which some kernels queue and others take at once on another thread."""

import courtyard_widget as cw

from .test_kernel import hold_until_released


def test_clicks_among_a_running_cells_moves_leave_a_legal_game(sit_down, notebook):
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
