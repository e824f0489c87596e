"""Cards and moves as people type them, and the reasons for refusing a move."""

import contextlib
import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from tests.boards import BUSY_ACES, COURTYARD, KLONDIKE, board
from tests.strategies import house_rules, positions, rngs

COYOTE = board(cw.COYOTE, "9H 8H 7H | 10H | 5C 2S | 9D", home="AC AD AH AS", waste="KC 8D")


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "th", "10♥", "10♡", " 10 H\r\n", "T♥\ufe0f"])
def test_spellings_of_a_card(text):
    card = cw.Card(text)
    assert (str(card), card.rank, card.suit, card.red) == ("10H", 10, "H", True)
    assert card.name == "ten of hearts"


@pytest.mark.parametrize("text", ["", "1H", "11H", "H", "10", "AX", "AS AS", None, 7])
def test_what_is_not_a_card(text):
    with pytest.raises(cw.InvalidCard, match="is not a card"):
        cw.Card(text)


def test_cards_sort_by_rank_then_suit():
    assert sorted(map(cw.Card, ["KC", "10S", "2H", "AS", "2C"])) == ["AS", "2C", "2H", "10S", "KC"]


@pytest.mark.parametrize("value", [cw.Card("QD"), cw.Move("t1-t4x3"), cw.Move("draw")])
def test_cards_and_moves_are_frozen_and_pickle(value):
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, type(copy)) == (value, type(value))
    with pytest.raises(AttributeError):
        value.code = 0


def test_the_parts_of_a_move():
    move = cw.Move("T1-T4X3")
    assert (str(move), move.source, move.target, move.count) == ("t1-t4x3", "t1", "t4", 3)
    assert cw.Move("w-f").to_foundation
    assert cw.Move("redeal").turns_stock


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("draw", ["DRAW", " Draw\r\n", "\ufeffdraw"]),
        ("w-t4", ["W-T4", "w - t 4", "w to t4", "w→t4", "w->t4", "w\u2013t4", "waste to t4"]),
        ("w-t4", ["8D-9D", "8♦ to 9♦", "8d 9d", "8D-t4", "w-9D", "8D", "w"]),
        ("t3-f", ["2S", "2s-f", "2S-AS", "t3-f4", "2♠ to foundation", "t3"]),
        ("t1-t2x3", ["T1-T2X3", "t1 - t2 x 3", "9H", "9H-TH", "9h to 10♥", "9H-t2"]),
    ],
)
def test_spellings_of_a_move(meant, spellings):
    assert {text: COYOTE.parse_move(text) for text in spellings} == dict.fromkeys(spellings, meant)


def test_a_move_is_described_by_its_cards():
    described = [COYOTE.describe(move) for move in ("w-t4", "t3-f", "t1-t2x3", "draw")]
    assert described == ["8D on 9D", "2S home", "9H on 10H", "draw"]
    assert board(BUSY_ACES, "9H 5C | ").describe("t1-t2") == "5C to t2"


@given(positions(house_rules.filter(lambda rules: rules.decks == 1)))
def test_a_described_move_can_be_typed_back(position):
    for move in position.legal_moves:
        assert position.parse_move(position.describe(move)) == move


@pytest.mark.parametrize(
    "text", ["", "jump", "home-t1", "t1-", "t1-t2-t3", "t1-t2x0", "7X", None, 3, ["draw"]]
)
def test_what_is_not_a_move(text):
    with pytest.raises(cw.InvalidMove, match="Can't read"):
        COYOTE.after(text)


def test_huge_text_gets_a_short_error():
    with pytest.raises(cw.InvalidMove) as refusal:
        COYOTE.after("t1" + " " * 10**6 + "t2")
    assert len(str(refusal.value)) < 200


def test_a_bare_card_goes_home_else_onto_a_card_else_into_a_space():
    assert board(BUSY_ACES, "| 3H | 9C 2H", home="AH").parse_move("2H") == "t3-f"
    assert board(BUSY_ACES, "| 3H | 9C 2H").parse_move("2H") == "t3-t2"
    assert board(BUSY_ACES, "| 4H | 9C 2H").parse_move("2H") == "t3-t1"


@pytest.mark.parametrize(
    ("tableau", "candidates"), [("7H | 2C 7H | 8H", "t1-t3 or t2-t3"), ("7H | 8H | 8H", "t1-t2 or")]
)
def test_twins_are_ambiguous(tableau, candidates):
    with pytest.raises(cw.AmbiguousMove, match=candidates):
        board(BUSY_ACES, tableau).after("7H-8H")


def test_a_twin_that_cannot_move_is_not_meant():
    assert board(BUSY_ACES, "7H 2C | 7H | 8H").parse_move("7H-8H") == "t2-t3"


NO_STOCK = {"waste": "9S", "rest": "t1"}
REFUSALS = [
    (COYOTE, "t1-t4", "7H can't go on 9D: columns build down by one, in suit."),
    (COYOTE, "t1-t2", "The run of 3 from 9H can go there."),
    (COYOTE, "t1-t1", "7H is already on t1."),
    (COYOTE, "t1-r", "no card is ever played onto the reserve"),
    (COYOTE, "t1-w", "no card is ever played onto the waste"),
    (COYOTE, "t1-f", "7H can't go to a foundation: hearts need 2H next."),
    (COYOTE, "t3-f1", "it belongs on a foundation for spades"),
    (COYOTE, "t1-fx2", "one at a time"),
    (COYOTE, "f2-f", "AD can't move from one foundation to another."),
    (COYOTE, "t5-t1", "There is no t5: the columns are t1 to t4."),
    (COYOTE, "t1-t99", "There is no t99"),
    (COYOTE, "f5-t1", "the foundations are f1 to f4"),
    (COYOTE, "r-t1", "There is no card on the reserve."),
    (COYOTE, "s-t1", "draw to turn them"),
    (COYOTE, "KC-t1", "Only the top card of the waste"),
    (COYOTE, "t3-t1x2", "not a run"),
    (COYOTE, "t1-t2x4", "it has 3 face up"),
    (COYOTE, "9H-t2x2", "9H does not lead a run of 2."),
    (COYOTE, "9D", "9D has nowhere to go"),
    (COYOTE, "QS", "QS is not face up on the table."),
    (COYOTE, "8D-9H", "9H is not on top of a column or a foundation."),
    (COYOTE, "redeal", "while the stock has cards"),
    (board(cw.COYOTE, "", **NO_STOCK), "draw", "redeal to turn the waste over"),
    (board(cw.COYOTE, "", **NO_STOCK, **{"pass": 2}), "redeal", "allows 2 passes"),
    (board(BUSY_ACES, "", **NO_STOCK), "draw", "allows one pass"),
    (board(cw.COYOTE, "KS", rest="home"), "draw", "both empty"),
    (board(cw.COYOTE, "", rest="home"), "f1-t1", "The game is won"),
    (board(COURTYARD, "8H 7H | 9H"), "t1-t2x2", "one at a time in this game, never as a run"),
    (board(COURTYARD.replace(take_back=False), "2H", home="AH"), "f5-t1", "AH can't come back"),
    (board(KLONDIKE, "QH"), "t1-t2", "only a king can"),
    (board(KLONDIKE, "QH | KD"), "t1-t2", "in alternate colours"),
    (board(cw.ACME, "QH", reserve="5S"), "t1-t2", "while the reserve lasts"),
    (board(cw.CANFIELD, "9H 8S 7H | 9D", base="A"), "t1-t2x2", "Part of a column can't move"),
    (board(cw.CANFIELD.replace(build_on_base=False), "4H | 5S", base="5"), "t1-t2", "base rank"),
]


@pytest.mark.parametrize(("position", "move", "reason"), REFUSALS, ids=[r[1] for r in REFUSALS])
def test_a_refusal_says_why_and_changes_nothing(position, move, reason):
    game = cw.Game(position)
    with pytest.raises(cw.IllegalMove, match=re.escape(reason)):
        game.play(move)
    assert (game.position, game.moves) == (position, ())


def answer(position, text):
    try:
        return position.parse_move(text)
    except cw.CourtyardError as error:
        return f"{type(error).__name__}: {error}"


@given(positions())
def test_pile_to_pile_text_is_accepted_exactly_when_legal(position):
    columns = [f"t{number + 1}" for number in range(position.rules.columns)]
    for source in ("w", "r", "f1", "f4", *columns):
        for target in ("f", *columns):
            for count in ("", "x2", "x3"):
                text = f"{source}-{target}{count}"
                expected = text if text in position.legal_moves else "IllegalMove: "
                assert answer(position, text.upper()).startswith(expected)


@given(positions(), rngs)
def test_no_answer_depends_on_an_unseen_card(position, rng):
    twin = position.view().sample(seed=1)
    cards = [
        card for pile in (*position.tableau, position.reserve, position.stock) for card in pile
    ]
    places = [*cards, "w", "r", "s", "f", "t1", "t2"]
    for _ in range(30):
        text = "-".join(rng.choices(places, k=rng.randint(1, 2))) + rng.choice(["", "", "x2"])
        assert answer(position, text) == answer(twin, text)


WORDS = [*"twrfsx-012349 AKTHS♥→٣²", "to", "10", "draw", "waste"]


@settings(max_examples=500)
@given(st.text() | st.lists(st.sampled_from(WORDS), max_size=8).map("".join))
def test_any_text_gives_a_legal_move_or_a_clear_error(text):
    with contextlib.suppress(cw.CourtyardError):
        assert COYOTE.parse_move(text) in COYOTE.legal_moves
    with contextlib.suppress(cw.CourtyardError):
        assert cw.Move(str(cw.Move(text))) == cw.Move(text)
