"""Games with cells, groups, an open reserve or no stock are kept and played along with too."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.moves import PILE_NAMES
from courtyard_widget.position.openings import places_that_show
from tests.along import begun
from tests.strategies import named_games, random_walk, rngs, wider_rules
from tests.widget.page import Page

from .test_play_along import check_against_the_deal, copies

UNUSUAL = ["freecell", "eight_off", "yukon", "superior_canfield", "storehouse", "gold_mine"]


@settings(max_examples=30)
@given(rng=rngs, rules=named_games | wider_rules)
def test_a_game_comes_back_from_its_journal_record_pickle_and_python(rng, rules):
    with tempfile.TemporaryDirectory() as folder:
        game = cw.Game(rules, rng.randint(1, 10**6), journal=Path(folder, "games.txt"))
        game.play(*(move for _, move in random_walk(rng, game.position, 30)))
        for twin in (*copies(game), cw.load(game.journal.path)):
            assert (twin.rules, twin.deal, twin.position) == (rules, game.deal, game.position)
        game.open(str(game.record))
        assert (len(game.journal), game.journal.stats(rules).played) == (1, game.can_undo)


@settings(max_examples=20)
@given(rng=rngs, rules=named_games | wider_rules)
def test_each_view_is_the_true_one(rng, rules):
    check_against_the_deal(rng, cw.Position.deal(rules, rng.randint(1, 10**6)), 40)


@pytest.mark.parametrize("name", UNUSUAL)
def test_a_game_is_set_up_corrected_listed_and_scored(name, tmp_path):
    true, path = cw.Position.deal(name, 3), tmp_path / "games.txt"
    page = Page(table := cw.Table(game := cw.Game(name, 1, journal=path)))
    page.press("set_up")
    page.revision, questions = table._state["revision"], set()
    for pile, depth in places_that_show(true.rules):
        questions.add(table._state["picker"]["title"])
        is_base = PILE_NAMES[pile][0] == "f"
        cards = max(true.foundations, key=len) if is_base else true.pile(PILE_NAMES[pile])
        assert page.ask("name_card", str(cards[depth])) is None
    assert page.ask("start") is None
    assert game.view() == true.view() and len(questions) == len(places_that_show(true.rules))

    game.play(*begun(name, 3, steps=8)[0].snapshot.line.moves)
    before = game.position
    page.press("change_card")
    page.press("name_card", str(card := next(filter(None, game.view().tableau))[-1]))
    page.press("name_card", str(card))
    assert cw.Game(journal=path).position == game.position == before
    page.press("games")
    assert page.dialog["rows"][0]["cells"][1::2][:2] == [true.rules.title, "In progress"]
    page.press("scores")
    assert page.dialog["rows"][0]["cells"][:2] == [true.rules.title, "1"]
    table.close()


def test_two_cards_of_a_freecell_set_up_are_swapped_through_a_cell():
    game = cw.Game(cw.Position.deal("freecell", 1).view())
    one, other = game.position.tableau[0][-1], game.position.tableau[1][0]
    game.play("t1-c")
    game.correct("c1", 0, other)
    assert (game.position.cells[0], game.position.tableau[1][0]) == (other, one)
