"""Felts, card backs and sounds."""

from playwright.sync_api import expect

from .player import Player
from .positions import UP_TO_QUEEN, sit_at, suit, with_the_rest_in_stock

COUNT_SOUNDS = """() => {
    window.sounds = 0;
    for (const {prototype} of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const {start} = prototype;
        prototype.start = function (when) { sounds++; start.call(this, when); };
    }
}"""


def test_felts_and_backs_are_chosen_in_the_menu_or_from_python(notebook):
    notebook.run("table = cw.Table(cw.Game('coyote', 1))\ntable")
    player = Player(notebook)
    felt, back = player.table.locator(".cw-felt"), player.pile("s").locator(".cw-card").last
    for element, choice in ((felt, "Felt: wine"), (back, "Card back: teal")):
        before = element.evaluate("element => getComputedStyle(element).backgroundImage")
        player.press(choice)
        expect(element).not_to_have_css("background-image", before)
    notebook.execute("assert (table.felt, table.card_back) == ('wine', 'teal')")
    notebook.execute("table.felt = 'slate'")
    player.button("More").click()
    expect(player.button("Felt: slate")).to_have_attribute("aria-pressed", "true")


def test_there_is_no_sound_until_it_is_asked_for(sit_down):
    player = sit_down("'coyote', 1")
    player.page.evaluate(COUNT_SOUNDS)
    player.tap("s")
    player.drag("t1", "s")
    assert player.page.evaluate("sounds") == 0
    player.press("Sound")
    player.tap("s")
    assert player.page.evaluate("sounds") == 1


def test_finish_sends_the_cards_home_one_by_one_and_is_one_undo(notebook):
    courts = [suit(letter, "K Q J") for letter in "CDHS"]
    home = [suit(letter, UP_TO_QUEEN)[:10] for letter in "CDHS"]
    player, start = sit_at(notebook, with_the_rest_in_stock("coyote", courts, home))
    player.page.emulate_media(reduced_motion="no-preference")
    player.board.evaluate(
        """board => {
            window.home = new Set();
            const count = () => home.add(board.querySelectorAll(".cw-foundation .cw-card").length);
            new MutationObserver(count).observe(board, {childList: true, subtree: true});
        }"""
    )
    player.press("Finish")
    expect(player.table.locator(".cw-banner")).to_contain_text("You won")
    assert player.page.evaluate("[...home]") == list(range(41, 53))
    player.press("Undo")
    player.expect_to_show(start)
