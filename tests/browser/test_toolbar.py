"""The toolbar, the banners, and how the table looks."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw

from .player import Player
from .positions import LONG_COLUMN, ONE_MOVE_TO_WIN, sit_at

COYOTE = cw.Position.deal("coyote", 1)


def test_undo_redo_restart_and_new_deal(sit_down, notebook):
    player = sit_down("'coyote', 1")
    expect(player.button("Undo")).to_be_disabled()
    player.tap("t2")
    player.press("Undo")
    player.expect_to_show(COYOTE)
    player.press("Redo")
    player.expect_to_show(COYOTE.after("t2-f"))
    player.press("Restart")
    player.expect_to_show(COYOTE)
    player.press("New deal")
    player.expect_to_show(cw.Position.deal("coyote", notebook.value("str(game.deal)")))
    assert notebook.value("game.undone") == []


def test_a_typed_deal_shows_all_twenty_digits_and_a_bad_one_changes_nothing(sit_down):
    player = sit_down("'coyote', 1")
    field, number = player.table.get_by_label("Deal", exact=True), "12345678901234567890"
    field.fill(number)
    player.keys("Enter")
    player.expect_to_show(cw.Position.deal("coyote", number))
    assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
    field.fill("<b>ten</b>")
    player.keys("Enter")
    expect(player.message).to_contain_text("<b>ten</b>")
    expect(field).to_have_value(number)


def test_every_game_can_be_chosen_and_played(sit_down, notebook):
    player = sit_down("cw.COYOTE.replace(columns=20), 1")
    for name, rules in [*cw.GAMES.items(), ("house", cw.COYOTE.replace(columns=20))]:
        player.table.get_by_label("Game", exact=True).select_option(name)
        player.look()
        player.tap("s")
        deal = player.table.get_by_label("Deal", exact=True).input_value()
        player.expect_to_show(cw.Position.deal(rules, deal).after("draw"))


def test_the_rules_are_those_in_force(sit_down):
    player = sit_down("cw.COYOTE.replace(passes=3, name='<i>Mine</i>'), 1")
    player.press("Rules")
    sheet = player.table.get_by_role("dialog", name="How to play <i>Mine</i>")
    expect(sheet.locator("dd")).to_have_text(list(cw.COYOTE.replace(passes=3).describe().values()))


def test_pile_names_and_four_colours(sit_down):
    player = sit_down("'coyote', 1")

    def inks():
        cards = player.table.locator("[data-card]")
        return set(cards.evaluate_all("cards => cards.map(card => getComputedStyle(card).color)"))

    expect(player.pile("t3").get_by_text("t3")).to_be_hidden()
    player.press("Pile names")
    expect(player.pile("t3").get_by_text("t3")).to_be_visible()
    assert len(inks()) == 2
    player.press("Four-colour suits")
    assert len(inks()) == 4


def test_python_points_at_the_table_until_the_next_move(notebook):
    notebook.run(
        "table = cw.Table(cw.Game('coyote', 1))\n"
        "table.point('r', '2S-f', 'Send it <b>up</b>')\ntable"
    )
    player = Player(notebook)
    expect(player.message).to_have_text("Send it <b>up</b>")
    expect(player.table.locator(".cw-marks rect")).to_be_visible()
    player.tap("t2")
    expect(player.table.locator(".cw-marks svg")).to_have_count(0)
    expect(player.message).to_be_empty()


@pytest.mark.parametrize(("motion", "showers"), [("no-preference", 1), ("reduce", 0)])
def test_a_win_is_celebrated_unless_motion_is_reduced(notebook, motion, showers):
    player, position = sit_at(notebook, ONE_MOVE_TO_WIN)
    player.page.emulate_media(reduced_motion=motion)
    player.board.evaluate(
        """board => {
            window.showers = 0;
            new MutationObserver(changes => {
                showers += changes.filter(c => c.addedNodes[0]?.matches(".cw-confetti")).length;
            }).observe(board, {childList: true});
        }"""
    )
    player.tap("t1")
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")
    assert player.page.evaluate("showers") == showers
    player.press("Undo")
    player.expect_to_show(position)
    expect(player.table.locator(".cw-banner")).to_contain_text("Nearly there")


def test_a_stuck_game_says_so_and_offers_a_way_back(sit_down, notebook):
    player = sit_down("cw.COYOTE.replace(passes=1), 1")
    notebook.run("while game.status == 'playing': game.play(*game.position.way_on)")
    expect(player.table.locator(".cw-banner")).to_contain_text("Stuck")
    player.press("Start over")
    expect(player.fact("Moves")).to_have_text("0")


def test_the_slider_stays_under_the_pointer_when_a_banner_goes(sit_down, notebook):
    player = sit_down("cw.COYOTE.replace(passes=1), 1")
    notebook.run("while game.status == 'playing': game.play(*game.position.way_on)")
    banner, slider = player.table.locator(".cw-banner"), player.table.get_by_role("slider")
    expect(banner).to_contain_text("Stuck")
    player.look()
    box = slider.bounding_box()
    player.page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    player.page.mouse.down()
    expect(banner).to_be_hidden()
    assert slider.bounding_box() == box
    player.page.mouse.up()
    assert player.table.locator(".cw-felt").evaluate("felt => felt.style.height") == ""


def test_a_long_column_is_readable_in_a_small_cell(notebook):
    player, _ = sit_at(notebook, LONG_COLUMN)
    player.table.evaluate("table => table.style.width = '700px'")
    player.look()
    indices = player.pile("t1").locator(".cw-card text")
    readable = indices.evaluate_all(
        """indices => indices.map(index => {
            const {left, top, width, height} = index.getBoundingClientRect();
            const above = document.elementFromPoint(left + width / 2, top + height * 0.8);
            return height >= 16 && above.contains(index);
        })"""
    )
    assert readable == [True] * 13
    assert player.table.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert player.spot("t12")[0] < player.spot("t1")[0] + 700


def test_the_table_follows_the_theme_of_jupyterlab(sit_down, notebook):
    player = sit_down("'coyote', 1")
    felt = player.table.locator(".cw-felt")
    light = felt.evaluate("felt => getComputedStyle(felt).backgroundImage")
    try:
        notebook.set_theme("Dark")
        expect(player.table).to_have_css("background-color", "rgb(33, 33, 33)")
        expect(felt).not_to_have_css("background-image", light)
    finally:
        notebook.set_theme("Light")
        expect(player.table).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_record_is_copied_from_the_table_and_pasted_into_it(sit_down):
    player = sit_down("'coyote', 1")
    player.tap("t2")
    player.press("Copy or paste the game")
    player.button("Copy").click()
    player.button("Copied").wait_for()
    copied = player.page.evaluate("navigator.clipboard.readText()")
    assert list(cw.Record.parse(copied).moves) == ["t2-f"]
    player.button("Close").click()

    player.press("New deal")
    player.press("Copy or paste the game")
    box = player.table.get_by_role("textbox", name="Game record")
    box.fill(f"{copied} t1-f")
    player.press("Open")
    expect(player.message).to_contain_text("K♠")
    box.select_text()
    player.keys("Control+v")
    player.expect_to_show(COYOTE.after("t2-f"))
    expect(box).to_have_count(0)

    player.press("Copy or paste the game")
    box.fill(cw.Position.deal("coyote", 617).export("solvitaire"))
    player.press("Open")
    player.expect_to_show(cw.Position.deal("coyote", 617))


def test_dollar_signs_are_never_read_as_maths(notebook):
    name = "Vegas $52 buy-in, 10% of $5"
    notebook.run(
        f"table = cw.Table(cw.Game(cw.COYOTE.replace(name={name!r}), 1))\n"
        f"table.point(caption={name!r})\ntable"
    )
    player = Player(notebook)
    player.press("Rules")
    # Other widgets in a layout, and some hosts, typeset all that is around them.
    notebook.js(
        """const output = cells.at(-1).outputArea.node;
        output.append(Object.assign(document.createElement("p"), {textContent: "$x$"}));
        await panel.content.rendermime.latexTypesetter.typeset(output);"""
    )
    expect(player.page.locator("mjx-container")).to_have_count(1)
    expect(player.table.get_by_role("dialog")).to_contain_text(name)
    expect(player.message).to_have_text(name)
