import contextlib
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from tests import strategies
from tests.record.samples import damaged

from .test_position_text import RETYPINGS

COYOTE = cw.Position.deal("coyote", 1).view()
KLONDIKE = cw.Position.deal("klondike", 1).view()
SHOWING = "t1 KS\nt2 2S\nt3 3H\nt4 KH\nreserve QC\n"


@given(strategies.positions(), st.sampled_from([str, *RETYPINGS]))
def test_a_printed_view_reads_back_however_it_is_retyped(position, retype):
    view = position.view()
    assert cw.View.parse(retype(str(view))) == view == cw.View.parse(str(position))


@given(strategies.any_rules, st.integers(1, 10**6))
def test_an_opening_needs_only_the_cards_that_show(rules, deal):
    view = cw.Position.deal(rules, deal).view()
    rows = [f"t{n} {' '.join(filter(None, cards))}" for n, cards in enumerate(view.tableau, 1)]
    rows += [f"reserve {' '.join(filter(None, view.reserve))}"] * bool(view.reserve)
    rows += [f"cells {' '.join(filter(None, view.cells))}"] * any(view.cells)
    if rules.foundation_start == "card":
        (home,) = next(filter(None, view.foundations))
        rows += f"foundations {home}", f"base {home[:-1]}"
    assert cw.View.parse("\n".join([*rows, "pass 1"]), rules) == view


@pytest.mark.parametrize(
    "stock", ["", "stock", "stock 31", "Stock: 31 cards", "stock (31)", "stock 31 face down"]
)
@pytest.mark.parametrize("reserve", ["QC", "12 unseen QC", "(12) QC", "? " * 12 + "QC"])
def test_counts_as_people_type_them(stock, reserve):
    assert cw.View.parse(SHOWING.replace("QC", reserve) + stock, "coyote") == COYOTE


def test_the_stock_holds_whatever_is_left():
    view = cw.Position.deal("coyote", 1).after("2S-f", "draw", "draw").view()
    assert cw.View.parse(re.sub("(stock|pass) .*", "", str(view))) == view


def test_no_card_that_was_typed_is_silently_forgotten():
    deal = cw.Position.deal("klondike", 1)
    tops = " ".join(f"t{number} {column[-1]}" for number, column in enumerate(deal.tableau, 1))
    typed = f"{tops} stock {' '.join(deal.stock)}"
    with pytest.raises(cw.InvalidPosition, match='add the row "pass 2"'):
        cw.View.parse(typed, "klondike")
    assert len(cw.View.parse(f"{typed} pass 2", "klondike").unseen) == 21
    with pytest.raises(cw.InvalidPosition, match="7H is face down"):
        cw.View.parse(SHOWING.replace("QC", "(11 unseen) 7H QC"), "coyote")


def test_unseen_cards_in_a_column_need_no_brackets():
    assert cw.View.parse(re.sub("[()]", "", str(KLONDIKE))) == KLONDIKE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3H", "KS", "Line 3, column 4: Duplicate or extra: KS"),
        ("3H", "??", "The last card of t3 is its top"),
        ("3H", "????", "Write ?? for each"),
        ("t3 3H", "waste 3H", "t3 can't be empty"),
        ("QC", "13 QC", "A count is written as (12 unseen)"),
        ("QC", "(13 unseen)", "The last card of reserve is its top"),
        ("QC", "QC waste 5H ??", "last card of the waste is its top"),
        ("QC", "(12 unseen) QC stock 30", "1 card short of a whole pack"),
        ("QC", "(12 unseen) QC stock 33", "2 cards more than a whole pack"),
        ("reserve QC", "", "13 cards short of"),
        ("3H", "4H 3H", "could lie unseen in any of reserve, stock"),
    ],
)
def test_what_is_in_doubt_is_refused(old, new, message):
    with pytest.raises(cw.InvalidPosition, match=re.escape(message)):
        cw.View.parse(SHOWING.replace(old, new), "coyote")


@given(damaged(str(KLONDIKE)) | damaged(str(COYOTE)))
def test_a_view_shows_only_cards_that_were_typed(text):
    with contextlib.suppress(cw.CourtyardError):
        view = cw.View.parse(text)
        piles = *view.tableau, view.reserve, view.waste, view.stock
        assert all(card in text.upper() for pile in piles for card in pile if card)


@given(strategies.positions(), st.randoms(use_true_random=False))
def test_a_view_reads_back_with_cards_that_have_no_name_yet(position, rng):
    view = position.view()
    for _ in range(12):
        view = view.after(*rng.sample(view.legal_moves, bool(view.legal_moves)))
        assert cw.View.parse(str(view)) == view == pickle.loads(pickle.dumps(view))


def test_a_view_reads_back_after_a_redeal_of_cards_without_names():
    view = COYOTE.after(*["draw"] * 31, "redeal", "draw")
    assert cw.View.parse(str(view)) == view


def test_a_column_typed_from_its_top_is_not_taken_for_one_that_waits_for_a_name():
    top = KLONDIKE.tableau[1][-1]
    with pytest.raises(cw.InvalidPosition, match="last card of t2 is its top"):
        cw.View.parse(re.sub("t2 .*", f"t2 {top} ??", str(KLONDIKE)))


def test_no_game_starts_with_a_card_that_has_no_name():
    text = str(COYOTE.after("2S-f"))
    with pytest.raises(cw.InvalidPosition, match="not been named"):
        cw.Game(cw.View.parse(text))
    with pytest.raises(cw.InvalidPosition, match="last card of reserve is its top"):
        cw.Game("coyote", 1).open(text)
