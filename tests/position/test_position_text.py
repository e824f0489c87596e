import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import courtyard_widget as cw
from tests import strategies
from tests.record.samples import damaged

COYOTE = cw.Position.deal("coyote", 1)
TABLE = """\
game         coyote
pass         1
foundations  AC   AD   AH   AS
t1           KS
t2           2S
t3           3H
t4           KH
reserve     (12 unseen) QC
waste        --
stock       (31 unseen)"""

RETYPINGS = [
    str.lower,
    str.upper,
    lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    lambda text: "\n\n" + text.replace("\n", " \n\n\t") + "\n",
    lambda text: re.sub(" +", " ", text),
    lambda text: text.replace(" ", "\xa0"),
    lambda text: text.replace("(", "[ ").replace(")", " ]").replace("--", "\u2014"),
    lambda text: re.sub(r"(?m)^(\w+)", r"\1:", text),
    lambda text: re.sub(r"(?m)^t(\d)", r"Column \1", text),
    lambda text: re.sub(r"\b10([CDHS])", r"T\1,", text),
    lambda text: re.sub(r"(?<=[\dAJQK])H", " ♥\ufe0f", text),
]


@given(strategies.positions(), st.sampled_from([str, *RETYPINGS]))
def test_a_printed_position_reads_back_however_it_is_retyped(position, retype):
    assert cw.Position.parse(retype(str(position))) == position


@pytest.mark.parametrize("retype", RETYPINGS)
@pytest.mark.parametrize("rules", [*cw.GAMES.values(), cw.COYOTE.replace(passes=None, wraps=True)])
def test_every_game_and_retyping(rules, retype):
    position = cw.Position.deal(rules, 617).after("draw")
    assert cw.Position.parse(retype(str(position))) == position


@given(st.text(min_size=1, max_size=20).filter(lambda name: name.strip() and name.isprintable()))
def test_house_rules_may_have_any_name(name):
    position = cw.Position.deal(cw.COYOTE.replace(name=name + '"], t1=\\', passes=3), 1)
    assert cw.Position.parse(str(position)) == position
    assert cw.Record.parse(str(cw.Record(position))).start == position


def test_a_view_and_a_repr_show_only_what_has_been_seen():
    assert str(COYOTE.view()) == repr(COYOTE.view()) == repr(COYOTE) == TABLE
    assert "t3          (??   ??)  5C" in repr(cw.Position.deal("klondike", 1))


@given(strategies.positions(), st.integers(0, 99))
def test_what_a_notebook_saves_is_the_same_whatever_is_unseen(position, seed):
    plain = DisplayFormatter().formatters["text/plain"]
    twin = position.view().sample(seed)
    assert plain(position) == plain(twin)
    assert plain([position, cw.Record(position)]) == plain([twin, cw.Record(twin)])


def test_rows_and_foundations_may_come_in_any_order_and_empty_ones_be_left_out():
    position = cw.Position.parse("t2 KD\nfoundations KS QD KH QC\nt1 KC\ngame Coyote")
    assert position.tableau == (("KC",), ("KD",), (), ())
    assert [pile[-1] for pile in position.foundations] == ["QC", "QD", "KH", "KS"]


def test_a_card_typed_twice_is_named_with_the_missing_one():
    with pytest.raises(cw.InvalidPosition, match=r"Line 6, column 14: .*: KS\. Missing: 3H\."):
        cw.Position.parse(str(COYOTE).replace("3H", "KS"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3H", "3X", "Line 6, column 14: Can't read '3X'"),
        ("3H", "??", "Line 6, column 14: Every card must be named"),
        ("3H", "(3H)", "Line 6, column 1: face_down for t3"),
        ("3H", "(3H", "Line 6, column 14: This bracket is never closed"),
        ("3H", "3H)", "Line 6, column 16: This bracket was never opened"),
        ("3H", "3H (4H)", "Line 6, column 17: Face-down cards come first"),
        ("t3", "t2", "Line 6, column 1: There are two rows for t2"),
        ("t3", "t5", "Line 6, column 1: There is no t5"),
        ("AH", "2C", "Line 3, column 24: No clubs foundation is left for 2C"),
        ("pass         1", "pass 3", "Line 2, column 1: pass must be a whole number from 1 to 2"),
        ("coyote", "wolf", "Line 1, column 1: There is no game called 'wolf'"),
        ("coyote", "coyote\nrules runs=some", "Line 2, column 1: runs must be one of"),
        ("coyote", "coyote\nrules turn=1 turn=2", "'turn' is given twice"),
        ("coyote", "canfield", 'needs a row such as "base 4"'),
        ("game         coyote", "", "must name its game"),
        ("3H", "3H " * 200, "more cards than any pack"),
        ("3H", " " * 100_000, "limit is 100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_mistakes_are_placed_and_explained(old, new, message):
    with pytest.raises(cw.CourtyardError, match=re.escape(message)):
        cw.Position.parse(str(COYOTE).replace(old, new))


@given(damaged(str(cw.Position.deal(cw.CANFIELD.replace(face_down=True, staircase=True), 1))))
def test_damaged_text_is_read_or_refused_with_its_place(text):
    try:
        position = cw.Position.parse(text)
    except cw.CourtyardError as error:
        assert error.line and error.column
    else:
        assert cw.Position.parse(str(position)) == position


def test_face_down_cards_that_lost_their_brackets_are_refused():
    text = re.sub("[()]", "", str(cw.Position.deal("klondike3", 58)))
    with pytest.raises(cw.InvalidPosition, match="Line 5, column 1: Which cards of t2 are face"):
        cw.Position.parse(text)


def test_columns_that_are_all_face_up_say_so():
    piles = cw.Position.deal("klondike", 58).to_dict() | {"face_down": [0] * 7}
    position = cw.Position.from_dict(piles)
    assert cw.Position.parse(str(position)) == position
    as_first_saved = str(cw.Record(position)).replace("()", "")
    assert cw.Record.parse(as_first_saved).start == position


def test_the_pass_is_needed_unless_the_stock_is_face_down():
    position = COYOTE.after("draw")
    text = str(position).replace("pass         1", "")
    assert cw.Position.parse(text) == position
    with pytest.raises(cw.InvalidPosition, match='needs "pass"'):
        cw.Position.parse(re.sub("[()]", "", text))
