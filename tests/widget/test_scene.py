"""Layout, the scene and the still picture, for any rules."""

import itertools
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given

import courtyard_widget as cw
from courtyard_widget.drawing.art import CARD_HEIGHT, CARD_WIDTH
from courtyard_widget.drawing.layout import COMPACT, LOW, WIDE, lay_out
from courtyard_widget.drawing.marks import Marks
from courtyard_widget.drawing.picture import still_html, still_svg
from courtyard_widget.widget.news import narrate
from courtyard_widget.widget.scene import ART, scene

from ..strategies import any_rules, named_games, positions, random_rules, rngs, wider_rules

COYOTE = cw.Position.deal("coyote", 1).view()

wide_rules = rngs.map(lambda rng: random_rules(rng, max_columns=20))


def bounds(pile):
    xs = [pile.x, *(pile.x + card.x for card in pile.cards)]
    ys = [pile.y, *(pile.y + card.y for card in pile.cards)]
    return min(xs), min(ys), max(xs) + CARD_WIDTH, max(ys) + CARD_HEIGHT


@pytest.mark.parametrize("shape", [WIDE, COMPACT, LOW], ids=["wide", "compact", "low"])
@given(positions(any_rules | wide_rules | wider_rules | named_games))
def test_every_card_lies_on_the_felt_and_no_piles_overlap(shape, position):
    layout = lay_out(position.view(), shape)
    # The page fits the table by these, so no move may change them.
    dealt = lay_out(cw.Position.deal(position.rules, 1).view(), shape)
    assert (layout.width, layout.least_height) == (dealt.width, dealt.least_height)
    assert sum(len(pile.cards) for pile in layout.piles.values()) == position.rules.pack_size
    boxes = [bounds(pile) for pile in layout.piles.values()]
    for left, top, right, bottom in boxes:
        assert 0 < left < right < layout.width
        assert 0 < top < bottom < layout.height
    for a, b in itertools.combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@given(positions(any_rules | wider_rules | named_games))
def test_the_scene_names_no_unseen_card(position):
    view = position.view()
    words = re.findall(r"\w+", json.dumps(scene(view)))
    for card in set(view.unseen):
        assert words.count(card) <= view.rules.decks - view.unseen.count(card)


@given(positions(any_rules | wider_rules | named_games))
def test_every_legal_move_can_be_drawn_and_spoken(position):
    view = position.view()
    picture = ElementTree.fromstring(still_svg(view, Marks.read(view, "t1", view.legal_moves)))
    assert "{" not in "".join(picture.itertext())
    for move in view.legal_moves:
        card, words = view.card(move), narrate((view, move), position.after(move).view())
        assert (card.name if card else "the") in words.lower()


@given(positions(any_rules | wider_rules | named_games))
def test_the_page_can_work_out_where_each_card_lies_in_the_other_shapes(position):
    sent = scene(position.view())
    for name, shape in (("compact", COMPACT), ("low", LOW)):
        piles = lay_out(position.view(), shape).piles.values()
        for pile, wide, (*_, up, down) in zip(
            piles, sent["piles"], sent[name]["places"], strict=True
        ):
            if pile.kind == "column":
                steps = (up if card.face else down for card in wide["cards"])
                tops = list(itertools.accumulate(steps, initial=0))[:-1]
                assert [card.y for card in pile.cards] == tops
            else:
                assert pile.cards == wide["cards"]


@given(positions(any_rules | wider_rules | named_games))
def test_a_foundation_wants_the_rank_that_goes_on_it(position):
    view = position.view()
    piles = lay_out(view).piles
    for move in filter(lambda move: move.to_foundation, view.legal_moves):
        foundation = piles[view.destination(move)]
        assert foundation.next_rank + foundation.slot.suit == view.card(move)


def test_draw_three_fans_three_cards_and_draw_one_none():
    def offsets(game):
        view = cw.Position.deal(game, 1).after(*["draw"] * 4).view()
        return {card.x for card in lay_out(view).piles["w"].cards}

    assert (len(offsets("klondike3")), len(offsets("klondike"))) == (3, 1)


def test_empty_foundations_show_the_base_rank():
    view = cw.Position.deal("canfield", 3).view()
    assert view.base == 13
    assert {lay_out(view).piles[f"f{n}"].slot.rank for n in range(1, 5)} == {"K"}


@pytest.mark.parametrize(
    ("marks", "cause"),
    [
        ({"highlights": "t9"}, "neither a card nor a pile"),
        ({"highlights": "5S"}, "5S is not face up"),  # it is under the reserve's top card
        ({"arrows": "t1-f"}, "KS"),
    ],
)
def test_pointing_at_what_is_not_there_is_refused(marks, cause):
    with pytest.raises(cw.CourtyardError, match=cause):
        Marks.read(COYOTE, **marks)


def test_text_in_the_still_picture_stays_text():
    view = cw.Position.deal(cw.COYOTE.replace(name='"><b>'), 1).view()
    html = still_html(view, Marks(caption="<b>"), record="{</pre><b>}")
    assert "<b>" not in html
    assert html.count("&lt;b&gt;") == 3


def test_the_picture_needs_no_widget_and_the_table_no_numpy():
    script = """
import sys, courtyard_widget as cw
cw.Position.deal("coyote", 1)._repr_html_()
assert "anywidget" not in sys.modules
cw.Table(cw.Game())._ipython_display_()
assert not {"numpy", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_twenty_columns_are_no_wider_than_twelve():
    def width(columns):
        return lay_out(cw.Position.deal(cw.COURTYARD.replace(columns=columns), 1).view()).width

    assert width(20) <= width(12)


@pytest.mark.parametrize("name", ["canfield", "klondike"])
def test_suits_differ_in_shape_and_games_that_build_by_colour_start_with_two(name):
    table = cw.Table(cw.Game(name, 1))
    inks = table._state["scene"]["inks"]
    assert inks["C"] == inks["S"] != inks["D"] == inks["H"]
    assert len(set(ART["pips"].values())) == 4
    table.close()
