"""The samples are what each program printed, or its own tools made, for the deal named."""

import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.cards import CARDS
from courtyard_widget.position import deals, parsing
from tests import strategies
from tests.record.samples import damaged

DEAL = cw.Position.deal("klondike", 24)
BOARD = """\
Talon: TC TS AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
5C
<7H> 9H
<2D> <9S> AC
<5D> <QH> <5S> 8C
<QC> <2C> <JS> <3C> 7D
<5H> <7S> <KD> <9C> <JC> 6S
<4C> <AH> <2S> <6C> <6H> <TH> KH
"""
DIGITS = (
    "051073022052121053041093094123021074013011054114132024081031091061072111063064"
    "103133101104012042124033034113102131083084044043134062082071112092023122032014"
)
JSON = DEAL.export("solvitaire")
PROGRAMS = "fc-solve", "klondike-solver", "solvitaire"


def deck(rules, number):
    return [CARDS[code] for code in reversed(deals.shuffled(rules, number))]


DECK = " ".join(deck(cw.KLONDIKE, 24))
FORMS = {"board": BOARD, "digits": DIGITS, "json": JSON, "deck": DECK, "number": "ms24"}
each_form = pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)


@each_form
@pytest.mark.parametrize(
    "retype",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n  " + text.replace("\n", " \n\n\t") + "\n\n",
        lambda text: "#1 = 130 moves, a hard game\n" + text,
        lambda text: text.replace(" ", "\xa0"),
        lambda text: f"```text\n// From a chat\n{text}\n```",
    ],
)
def test_each_form_gives_the_same_cards(text, retype):
    assert cw.Position.parse(retype(text), game="klondike") == DEAL


@each_form
def test_the_game_is_given_named_above_or_taken_from_the_table(text, tmp_path):
    with pytest.raises(cw.InvalidPosition, match="must name its game"):
        cw.Position.parse(text)
    with pytest.raises(cw.InvalidPosition, match="is for KLONDIKE, not COYOTE"):
        cw.Position.parse(f"game klondike\n{text}", "coyote")
    assert cw.View.parse(f"Game: Klondike\n{text}") == DEAL.view()
    (game := cw.Game("coyote")).open(f"game klondike\nrules passes=3\n{text}")
    assert game.position == cw.Position.deal(cw.KLONDIKE.replace(passes=3), 24)
    (path := tmp_path / "deal.txt").write_text(text)
    for given_as in text, path:
        (game := cw.Game("klondike3")).open(given_as)
        assert game.position == cw.Position.deal("klondike3", 24)


def test_a_game_opens_our_own_forms_whatever_is_on_the_table():
    for text in str(DEAL), json.dumps(DEAL.to_dict()):
        (game := cw.Game("coyote")).open(text)
        assert game.position == DEAL
    game.open("#617")
    assert (game.rules, game.deal) == (cw.KLONDIKE, 617)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(json.loads(JSON) | {"foundation": [[], [], [], []]}),
        f"Deal: {DIGITS}",
        f"Deal: {DIGITS}\n\n  A        B  C  D  E\n --       -- -- -- --\n+5C  7H  2D",
        f'"{DIGITS}"',
        f"deck \u201c{DIGITS}\u201d",
        "'24'",
    ],
    ids=lambda text: text[:8],
)
def test_what_solvers_print_is_read_as_it_is_copied(text):
    assert cw.Position.parse(text, "klondike") == DEAL


@pytest.mark.parametrize("text", [BOARD, JSON, DIGITS, str(DEAL).partition("\n")[2]], ids=range(4))
def test_a_board_of_another_game_is_named(text):
    with pytest.raises(parsing.OtherGame, match="for Klondike, and not for Courtyard") as raised:
        cw.Game("courtyard", 1).open(text)
    assert raised.value.games[:2] == (cw.KLONDIKE, cw.KLONDIKE3)


@pytest.mark.parametrize(
    "junk", ["Dear Ann", "As I was saying, pass it on", "<p>3 mice</p>", "3 mice"]
)
def test_junk_is_called_junk_with_no_line_or_column(junk):
    with pytest.raises(cw.InvalidPosition, match=r"^Can't read .* as a game, a position, a deck"):
        cw.Game("courtyard", 1).open(junk)


def test_writing_gives_what_the_programs_print():
    assert DEAL.export("fc-solve") == BOARD
    assert DEAL.export("Klondike-Solver") == DIGITS + "\n"
    written = json.loads(JSON)
    assert written["tableau piles"][1] == [
        DEAL.tableau[1][0][:-1] + DEAL.tableau[1][0].suit.lower(),
        DEAL.tableau[1][1],
    ]
    assert written["stock"][-1] == cw.Card(BOARD.split()[1])


@given(strategies.positions(), st.sampled_from(PROGRAMS))
def test_what_is_written_reads_back(position, program):
    try:
        text = position.export(program)
    except cw.InvalidPosition:
        return
    read = cw.Position.parse(text, position.rules).to_dict()
    assert read | {"pass": position.pass_number} == position.to_dict()


@pytest.mark.parametrize("rules", cw.GAMES.values(), ids=cw.GAMES)
def test_solvitaire_takes_every_opening(rules):
    position = cw.Position.deal(rules, 617)
    assert cw.Position.parse(position.export("solvitaire"), rules) == position


@given(strategies.any_rules, st.integers(1, 10**6), st.sampled_from([" ", ", ", "\n"]))
def test_a_deck_is_dealt_as_a_numbered_deal_is(rules, number, gap):
    text = gap.join(deck(rules, number)).lower()
    assert cw.Position.parse(text, rules) == cw.Position.deal(rules, number)


def test_aces_that_start_at_home_may_be_left_out():
    cards = [str(card) for card in deck(cw.COYOTE, 1) if card.rank > 1]
    assert cw.Position.parse(str(cards), "coyote") == cw.Position.deal("coyote", 1)


@pytest.mark.parametrize(
    ("number", "first_turned"),
    [
        (100000, "7H 6H 8H KS 2C JD 10S 5D 5S 8D KH"),
        (2**31, "9C AH 4H JS 10S 7H JH 5H 3S 6C 2C"),
        (2**32, "7S AS 4S JS 9H 2H 6S 2D 10C 6C KS"),
        (2**33 - 1, "JC 7H 2H 3C 5H 9H 4H AS 2D QD 5D"),
    ],
)
def test_ms_deals_are_pysolfcs(number, first_turned):
    assert " ".join(cw.Position.parse(f"ms{number}", "klondike").stock[::-1][:11]) == first_turned


def test_only_a_low_ms_deal_has_a_number():
    assert cw.Game("coyote", "MS617").deal == 617
    with pytest.raises(cw.InvalidDeal, match="paste it"):
        cw.Game("coyote", "ms32000")


def test_a_board_in_mid_game():
    expected = cw.Position.parse(
        "game klondike\nfoundations JC KD 10H KS\nt1 (QC) KH\nt3 KC QH\nt7 JH"
    )
    head = "Founds: H-T C-J D-K S-K\n"
    for columns in "<QC> KH\n\nKC QH\n\n\n\nJH\n", ": <QC> KH\n:\n\n: KC QH\n:\n:\n:\n: JH":
        assert cw.Position.parse(head + columns, "klondike") == expected
    with pytest.raises(cw.InvalidPosition, match='Write an empty one as ":"'):
        cw.Position.parse(head + "<QC> KH\n\nKC QH\n\nJH", "klondike")


def test_klondike_solvers_diagram_has_a_waste():
    first, second, *stock = BOARD.splitlines()[0].split()[1:]
    head = f"Foundations: H-0 C-0 D-0 S-0\nTalon: {second} {first} ==> {' '.join(stock)} <=="
    text = "\n: ".join([head, *BOARD.splitlines()[1:]])
    assert cw.Position.parse(text, "klondike") == DEAL.after("draw", "draw")


def test_solvitaires_other_spellings():
    position = cw.Position.deal("canfield", 1)
    printed = {
        "tableau piles": position.tableau,
        "reserve": [position.reserve],
        "foundations": [pile or "" for pile in position.foundations],
        "stock": position.stock,
        "waste": "",
    }
    text = re.sub('"A(.)"', r'"1\1"', json.dumps(printed)).replace('"K', '"13').lower()
    assert cw.Position.parse(text, "canfield") == position


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (re.sub("[<>]", "", BOARD), "klondike", "Which cards of t2 are face down"),
        (re.sub(r"<(..)> (..)\n", r"\2 <\1>\n", BOARD), "klondike", "Line 3, column 4: Face-down"),
        (BOARD.split("\n", 1)[1], "klondike", "Missing"),
        (re.sub("[<>]", "", BOARD.split("\n", 1)[1]), "klondike", "could be columns, or a deck"),
        (BOARD + BOARD, "klondike", "two lines for the talon"),
        ("FC: - - - -\n" + BOARD, "klondike", "free cells"),
        ("Founds: H-Z\n" + BOARD, "klondike", "not a foundation"),
        (BOARD, "courtyard", "has 7 columns, and Courtyard has 12"),
        ("From Ann\n" + BOARD, "klondike", "'From' is not a card"),
        (BOARD, "coyote", "no reserve"),
        (re.sub('"(..?.)"', lambda card: card[0].upper(), JSON), "klondike", "Which cards of t2"),
        (JSON.lower(), "klondike", "the last must be upper case"),
        (JSON, cw.KLONDIKE.replace(face_down=False), "deals every column face up"),
        (re.sub('"..?[cdhs]"', '"##"', JSON), "klondike", "has not named"),
        (JSON.replace("waste", "cells"), "klondike", "has no 'cells'"),
        (JSON.replace("waste", "stock"), "klondike", "given twice"),
        (JSON[:-3], "klondike", "Line 4, column 14: This is not JSON"),
        ('{"stock":' + "[" * 50_000, "klondike", "nested"),
        (DIGITS[1:], "klondike", "155 digits"),
        ("145" + DIGITS[3:], "klondike", "Card 1 is 145"),
        (DIGITS[3:6] + DIGITS[3:], "klondike", "Duplicate"),
        (DIGITS, "coyote", "a deal of Klondike"),
        (DECK, "courtyard", "must appear twice"),
        (DECK + " joker", "klondike", "'joker' is not a card"),
        ("ms8589934592", "klondike", "The last of the ms deals"),
        ("ms0", "klondike", "not a deal number"),
        ("Dear Ann", "klondike", "Can't read 'Dear Ann'"),
        ("", "klondike", "Can't read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_in_doubt_is_refused(text, game, cause):
    with pytest.raises(cw.CourtyardError, match=re.escape(cause)):
        cw.Position.parse(text, game)


def test_a_freecell_board_is_no_deck():
    cards = DECK.split()
    with pytest.raises(cw.InvalidPosition, match="FreeCell"):
        cw.Position.parse("\n".join(" ".join(cards[n::8]) for n in range(8)), "klondike")


@pytest.mark.parametrize(
    ("position", "program", "cause"),
    [
        (DEAL.after("draw"), "fc-solve", "no place for a waste"),
        (DEAL.after("draw"), "klondike-solver", "only the opening"),
        (cw.Position.deal("courtyard", 28).after("AH"), "solvitaire", "two-deck"),
        (cw.Position.deal("coyote", 1).after(*["draw"] * 31, "redeal"), "solvitaire", "redeal"),
        (DEAL, "pgn", "Choose fc-solve, klondike-solver, solvitaire"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nothing_is_lost_in_writing(position, program, cause):
    with pytest.raises(cw.InvalidPosition, match=cause):
        position.export(program)


@each_form
@given(data=st.data())
def test_damaged_text_is_read_or_refused_clearly(text, data):
    with contextlib.suppress(cw.CourtyardError):
        position = cw.Position.parse(data.draw(damaged(text)), "klondike")
        assert cw.Position.parse(str(position)) == position


def test_a_text_that_is_only_a_heading_is_quoted_in_its_refusal():
    with pytest.raises(cw.InvalidPosition, match="Can't read 'game 617'"):
        cw.Position.parse("game 617", game="coyote")
