"""What axe-core finds on the table, in each theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.coach.games import only_drawing

from .player import Player
from .positions import ONE_MOVE_TO_WIN, sit_at

LESSON = '[Game "coyote"] [Deal "1"] {A *start*.} draw {What now? [%ask] [%hint Low.]} 2S-f!'


@pytest.fixture(params=["Light", "Dark"])
def themed(request, notebook):
    notebook.set_theme(request.param)
    yield
    notebook.set_theme("Light")


def serious_findings(player):
    # `Axe.run` would load the script again each time, which takes longer than the check.
    if not player.page.evaluate("'axe' in window"):
        player.page.evaluate(Axe().axe_script)
    violations = player.page.evaluate(
        "async () => (await axe.run('.cw-table', {resultTypes: ['violations']})).violations"
    )
    return [
        f"{rule['id']}: {node['html'][:150]}: {node['failureSummary']}"
        for rule in violations
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


def test_nothing_serious_is_found_on_a_table_a_review_or_a_lesson(themed, notebook):
    player, _ = sit_at(notebook, ONE_MOVE_TO_WIN)
    player.tap("t1")
    found = {"won": serious_findings(player)}

    player.press("Deal again")
    player.tap("s")
    player.drag("w", "r")
    player.button("More").click()
    found["refusal and menu"] = serious_findings(player)

    for sheet in ("Keyboard help", "Rules", "Copy or paste the game", "Waste 1"):
        player.press(sheet)
        player.table.get_by_role("dialog").wait_for()
        found[sheet] = serious_findings(player)
        player.button("Close").click()

    notebook.run(f"{only_drawing().as_python()}game.review()")
    review = Player(notebook, 1)
    review.press("Move list")
    notebook.run(f"cw.Lesson({LESSON!r})")
    lesson = Player(notebook, 2)
    lesson.press("Continue")
    lesson.press("Hint")
    found["review and lesson"] = serious_findings(lesson)  # which looks at every table in the page
    assert not {state: findings for state, findings in found.items() if findings}
