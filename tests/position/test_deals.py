"""A deal number gives the same cards for ever."""

import hashlib
import json

import pytest

import courtyard_widget as cw

NUMBERS = (1, 617, 31_999, 32_000, 1_000_000, 12345678901234567890, 10**20 - 1)
PINNED = {
    "courtyard": "c8001f25721424c2",
    "busy_aces": "c8001f25721424c2",
    "forty_thieves": "4531d7418a68d46d",
    "coyote": "418b8d51335dcb81",
    "acme": "418b8d51335dcb81",
    "canfield": "53643de0d470a4c0",
    "klondike": "7bf6e3c888136665",
    "klondike3": "7bf6e3c888136665",
}


def fingerprint(name):
    openings = [cw.Position.deal(name, number) for number in NUMBERS]
    piles = [(p.tableau, p.foundations, p.reserve, p.stock) for p in openings]
    return hashlib.sha256(json.dumps(piles).encode()).hexdigest()[:16]


@pytest.mark.parametrize("name", cw.GAMES)
def test_deals_are_pinned(name):
    assert fingerprint(name) == PINNED[name]


@pytest.mark.parametrize(
    ("number", "first_row"), [(1, "JD 2D 9H JC 5D 7H 7C 5H"), (617, "7D AD 5C 3S 5S 8C 2D AH")]
)
def test_low_numbers_shuffle_as_microsoft_freecell_does(number, first_row):
    opening = cw.Position.deal(cw.BUSY_ACES.replace(decks=1, columns=8), number)
    assert [column[0] for column in opening.tableau] == first_row.split()


def test_rules_of_play_do_not_change_the_cards():
    changed = cw.COYOTE.replace(passes=None, runs="none", build="any", turn=3)
    assert cw.Position.deal(changed, 9).stock == cw.Position.deal("coyote", 9).stock


@pytest.mark.parametrize("typed", ["1234567", " 1234567\r\n", "1,234,567", "#1234567"])
def test_a_typed_number(typed):
    assert cw.Game("coyote", deal=typed).deal == 1234567


@pytest.mark.parametrize(
    "deal", [0, -1, 10**20, pytest.param(10**5000, id="huge"), 1.5, True, "", "one", "1,23", [1]]
)
def test_what_is_not_a_deal_number(deal):
    with pytest.raises(cw.InvalidDeal, match="is not a deal number"):
        cw.Game("coyote", deal=deal)


def test_a_twenty_digit_deal_restarts_the_same():
    game = cw.Game("courtyard", deal=12345678901234567890)
    for _ in range(2):
        game.play("draw")
        game.restart()
        assert game.position == cw.Position.deal("courtyard", "12345678901234567890")
    assert "12345678901234567890" in repr(game)
