"""Playing with a mouse or a finger."""

import pytest
from playwright.sync_api import expect

import courtyard_widget as cw
from courtyard_widget.cards import with_symbols

from .positions import RUNS, sit_at

COYOTE = cw.Position.deal("coyote", 1)  # KS, 2S, 3H and KH, with QC on the reserve


def refusal(position, move):
    with pytest.raises(cw.IllegalMove) as error:
        position.single_moves(move)
    return with_symbols(str(error.value))


def test_a_drag_lights_its_targets_and_plays_once(sit_down, notebook):
    player = sit_down("'coyote', 1")
    player.carry("t2", "f4")
    expect(player.table.locator(".cw-target")).to_have_attribute("data-card", "AS")
    player.page.mouse.up()
    player.expect_to_show(COYOTE.after("t2-f"))
    expect(player.table.locator(".cw-target")).to_have_count(0)
    assert notebook.value("game.moves") == ["t2-f"]


def test_any_foundation_stands_for_the_right_one(sit_down):
    player = sit_down("'coyote', 1")
    player.drag("t2", "f1")
    player.expect_to_show(COYOTE.after("t2-f"))


def test_a_dragged_card_stays_under_the_pointer_and_goes_back_from_bare_felt(sit_down, notebook):
    player = sit_down("'coyote', 1")
    x, y = player.spot("t2")
    player.page.mouse.move(x, y)
    player.page.mouse.down()
    player.page.mouse.move(x - 400, y + 150)
    assert player.spot("t2") == pytest.approx([x - 400, y + 150], abs=1)
    player.page.mouse.up()
    player.settle()
    assert player.spot("t2") == pytest.approx([x, y], abs=1)
    assert notebook.value("game.moves") == []


def test_a_shaky_tap_plays_the_best_move(sit_down):
    player = sit_down("'coyote', 1")
    player.tap("t2", wobble=5)
    player.expect_to_show(COYOTE.after("t2-f"))


def test_a_run_drags_as_one(notebook):
    player, position = sit_at(notebook, RUNS)
    player.carry("t1", "t2", count=3)
    expect(player.table.locator(".cw-dragged")).to_have_count(3)
    player.page.mouse.up()
    player.expect_to_show(position.after("t1-t2x3"))


def test_tap_then_tap_chooses_a_move_other_than_the_best(notebook):
    player, position = sit_at(notebook, RUNS)
    assert position.best_move("t3") == "t3-f"
    player.press("Tap to pick up")
    player.tap("t3")
    expect(player.table.locator(".cw-held")).to_have_attribute("data-card", "2S")
    player.tap("t4")
    player.expect_to_show(position.after("t3-t4"))


def test_a_right_click_picks_up_and_opens_no_menu(sit_down):
    player = sit_down("'coyote', 1")
    player.tap("t2", button="right")
    expect(player.table.locator(".cw-held")).to_have_attribute("data-card", "2S")
    expect(player.page.locator(".lm-Menu")).to_have_count(0)
    player.pile("t2").click()
    player.pile("t2").click(modifiers=["Control"], position={"x": 9, "y": 9})  # as on a Mac
    expect(player.table.locator(".cw-held")).to_have_attribute("data-card", "2S")


@pytest.mark.parametrize(
    ("rules", "source", "target", "count", "move"),
    [
        ({"runs": "none"}, "t1", "t2", 3, "t1-t2x3"),
        ({"take_back": False}, "f4", "t3", 1, "f4-t3"),
        ({}, "t3", "t2", 1, "t3-t2"),
    ],
)
def test_a_refusal_is_shown_in_the_words_of_the_error(notebook, rules, source, target, count, move):
    player, position = sit_at(notebook, RUNS | {"rules": rules})
    player.drag(source, target, count)
    expect(player.message).to_have_text(refusal(position, move))
    player.expect_to_show(position)


def test_the_stock_draws_redeals_and_then_says_it_is_spent(sit_down, notebook):
    player = sit_down("'coyote', 1")
    notebook.run("game.play(*['draw'] * 30)")
    player.look()
    player.pile("s").click()
    player.settle()
    player.pile("s").click()
    expect(player.fact("Pass")).to_have_text("2 of 2")
    notebook.run("game.play(*['draw'] * 31)")
    player.look()
    player.tap("s")
    spent = COYOTE.after(*["draw"] * 31, "redeal", *["draw"] * 31)
    expect(player.message).to_have_text(refusal(spent, "redeal"))


def test_the_waste_can_be_looked_through(sit_down, notebook):
    player = sit_down("'courtyard', 617")
    notebook.run("game.play(*['draw'] * 20)")
    player.button("Waste 20").click()
    cards = player.table.get_by_role("dialog").locator("[data-card]")
    faces = cards.evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert faces == notebook.value("game.position.waste[::-1]")


def test_a_card_moves_before_the_kernel_answers_and_its_fill_follows(sit_down):
    player = sit_down("'coyote', 1")
    player.page.emulate_media(reduced_motion="no-preference")
    player.table.evaluate(
        """table => {
            table.addEventListener("pointerup", () => {
                const card = table.querySelector("[data-pile=f4] [data-card='2S']");
                window.atOnce = [table.dataset.waiting, card?.getAnimations().length];
            });
            new MutationObserver(() => {
                const fill = table.querySelector("[data-pile=t2] [data-card=QC]");
                window.fillDelay ??= fill?.getAnimations()[0]?.effect.getTiming().delay;
            }).observe(table, {childList: true, subtree: true});
        }"""
    )
    player.tap("t2")
    assert player.page.evaluate("atOnce") == ["true", 1]
    assert player.page.evaluate("fillDelay") > 100


def test_a_finger_on_bare_felt_scrolls_the_page(sit_down, notebook):
    player = sit_down("'coyote', 1")
    notebook.run("print('\\n' * 80)")
    player.look()
    x, y = player.spot("r")
    player.swipe((x, y + 250), (x, y))
    assert player.spot("r")[1] < y - 60


def test_a_rank_or_a_foundation_shows_where_cards_lie(sit_down, notebook):
    player = sit_down("'courtyard', 10")
    notebook.execute("game.play(*['draw'] * 12)")
    position = cw.Position.deal("courtyard", 10).after(*["draw"] * 12)
    assert position.waste[7] == "AS"
    player.expect_to_show(position)
    found = player.table.locator(".cw-found")
    player.tap("f7")
    expect(player.message).to_have_text("A♠ in the waste, under 4.")
    expect(player.pile("w").get_by_text("A♠ under 4")).to_be_visible()
    player.keys("8")
    expect(player.message).to_contain_text("8♣ in column 2, on top; 8♣ in column 4, on top")
    expect(player.pile("t4").locator(".cw-found")).to_have_attribute("data-card", "8C")
    player.keys("d")
    expect(found).to_have_count(0)
    expect(player.message).to_be_empty()
