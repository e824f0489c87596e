import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.record import MARKS, scanning
from tests import strategies

from .samples import EXAMPLE, HEAD, NEARLY_WON, any_text, damaged, endless_moves, klondike

SAVED = """\
[Format "1"]
[Game "coyote"]
[Deal "1"]

{The two of spades can go up at once.} t2-f! {The reserve fills the space.}
(draw? {No hurry, but no gain.}) draw draw
"""


@st.composite
def records(draw):
    if draw(st.booleans()):
        record = cw.Record(draw(strategies.positions()))
    else:
        record = cw.Record(draw(strategies.any_rules), draw(st.integers(1, 10**20 - 1)))
    record.tags.update(draw(st.dictionaries(st.sampled_from(["Title", "x_1"]), any_text)))
    nodes = [record.annotate(draw(any_text))]
    for _ in range(draw(st.integers(0, 12))):
        parent = draw(st.sampled_from(nodes))
        if moves := parent.position.legal_moves:
            mark = draw(st.sampled_from(["", *MARKS]))
            nodes.append(
                parent.add(draw(st.sampled_from(moves)), comment=draw(any_text), mark=mark)
            )
            if parent.next is not nodes[-1]:
                nodes[-1].intro = draw(any_text)
    return record


def test_the_example():
    record = cw.Record.parse(EXAMPLE)
    assert (record.rules, record.deal, record.moves) == (cw.COYOTE, 1, ("t2-f", "draw", "draw"))
    assert [(node.move, node.mark, node.comment) for node in record.children] == [
        ("t2-f", "!", "The reserve fills the space."),
        ("draw", "?", "No hurry, but no gain."),
    ]
    assert str(record) == SAVED


@given(st.lists(records(), min_size=1, max_size=2))
def test_any_records_round_trip_exactly_through_utf8(games):
    text = "\n".join(map(str, games))
    read = cw.Record.parse_all(text.encode().decode())
    assert read == games
    assert "\n".join(map(str, read)) == text


@pytest.mark.parametrize(
    "text",
    [
        '\ufeff[game "Coyote"]\r\n\r\n[DEAL "1"]\r\n 2S-F  DRAW\r\n\r\nDraw \r\n',
        "[Game \u201ccoyote\u201d] [ Deal \u20181\u2019 ] 2♠ → f, draw; draw",
        "[Game coyote][Deal: 1] 1. t2 to f 2.draw 3... draw",
        '[Deal "1"]\r[Game " coyote "]\r2 S \u2013 f\tdraw\xa0draw {}',
        HEAD + "2S draw draw",
        HEAD + "1. 2♠ Home 2. draw 3. draw",
        HEAD + "2S on AS draw draw",
    ],
)
def test_typed_text_reads_as_clean_text(text):
    assert cw.Record.parse(text) == cw.Record.parse(HEAD + "t2-f draw draw")


def test_comments_keep_accents_markdown_and_paired_braces():
    comment = r"Très “bien”: \*, $\frac{1}{2} \rightarrow$, \[x\] [%cal t1t2] (so)"
    assert cw.Record.parse(HEAD + f"draw {{ {comment} }} {{More}}")[1].comment == (
        comment + "\n\nMore"
    )


def test_a_printed_position_can_be_pasted_into_a_tag():
    position = cw.Position.deal(cw.KLONDIKE.replace(name="Mine", passes=2), 5)
    assert cw.Record.parse(f'[Position "{position}"] draw').start == position


def test_house_rules_can_be_typed():
    record = cw.Record.parse(HEAD + "[Rules \"Take back: No; passes = None, runs='none'\"]")
    assert record.rules == cw.COYOTE.replace(take_back=False, passes=None, runs="none")


def test_several_games():
    text = HEAD + '[Game "acme"] [Deal "2"] draw\n\ufeff[Deal "3"] [Game "klondike"]'
    assert [record.deal for record in cw.Record.parse_all(text)] == [1, 2, 3]
    assert cw.Record.parse(text, index=-1).deal == 3
    with pytest.raises(cw.InvalidRecord, match="Line 4, column 1: A second game"):
        cw.Record.parse(text)
    with pytest.raises(cw.InvalidRecord, match="no game at index 3"):
        cw.Record.parse(text, index=3)


def test_nodes_know_where_they_and_their_comments_were_written():
    node = cw.Record.parse(HEAD + "draw  2S { \\} one\n two} (draw) {three}").copy()[2]
    assert (node.line, node.column) == (4, 7)
    places = [node.locate(node.comment.index(word)) for word in ("one", "two", "three")]
    assert places == [(4, 15), (5, 2), (5, 15)]
    assert node.annotate("Changed").locate() is None


def test_an_illegal_move_gives_its_number_and_the_reason_that_play_gives():
    with pytest.raises(cw.IllegalMove) as refusal:
        cw.Game("coyote", 1).play("draw", "t1-t2")
    with pytest.raises(cw.IllegalMove) as error:
        cw.Record.parse(HEAD + "draw draw (t1-t2)")
    assert str(error.value) == f"Line 4, column 12: move 2, 't1-t2': {refusal.value}"
    assert (error.value.line, error.value.column) == (4, 12)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1, column 1: There is no game here"),
        ("draw", "Line 1, column 1: A record starts with tags"),
        ('[Game "coyote"]', "needs a tag such as [Deal"),
        ('[Deal "1"]', "needs a tag such as [Game"),
        ('[Game "coyote]\n[Deal "1"]', "Line 1, column 1: Can't read this tag"),
        ('[Game "wolf"]', "Line 1, column 8: There is no game called 'wolf'"),
        ('[Game "acme"] [Deal "0"]', "Line 1, column 22: '0' is not a deal number"),
        ('[Format "3"] }{', "format 3, which is newer"),
        ('[Format "one"]', "not a format version"),
        (HEAD + '[deal "2"]', "Line 4, column 1: There are two deal tags"),
        (HEAD + '[Rules "jokers=2"]', "Line 4, column 9: There is no rule called 'jokers'"),
        (HEAD + '[Position ""]', "not both"),
        ('[Game "acme"]\n[Position "\nt1 1X"]', "Line 3, column 4: Can't read '1X'"),
        (f'[Game "acme"] [Position "{NEARLY_WON}"]', "is for COYOTE, not ACME"),
        (HEAD + "draw {oops draw {fine}", "Line 4, column 6: This comment is never closed"),
        (HEAD + "draw }", "Line 4, column 6: This } closes nothing"),
        (HEAD + "draw (2S", "Line 4, column 6: This variation is never closed"),
        (HEAD + "draw )", "Line 4, column 6: This ) closes no variation"),
        (HEAD + "draw ()", "Line 4, column 7: A variation needs a move"),
        (HEAD + "(draw)", "Line 4, column 1: A variation must follow"),
        (HEAD + "!", "Line 4, column 1: A mark must follow a move"),
        (HEAD + "draw! ?", "Line 4, column 7: A mark must follow a move, and"),
        (HEAD + "draw!!!", "Line 4, column 5: '!!!' is not a mark"),
        (HEAD + "draw jump", "Line 4, column 6: move 2, 'jump': Can't read"),
        (HEAD + "t2 t3", "could be one move or two. Write t2-t3"),
        (b"bytes", "Expected text"),
    ],
)
def test_mistakes_are_placed_and_explained(text, message):
    with pytest.raises(cw.CourtyardError, match=re.escape(message)):
        cw.Record.parse(text)


@given(
    damaged(SAVED)
    | damaged(str(cw.Record(NEARLY_WON)) + "KC (KD {a} KC) KD")
    | damaged(HEAD + '[Rules "passes=3, name=\\"x\\""] draw (2S (draw))')
    | any_text
)
def test_damaged_text_is_read_or_refused_with_its_place(text):
    try:
        record = cw.Record.parse(text)
    except cw.CourtyardError as error:
        assert error.line and error.column
    else:
        assert cw.Record.parse(str(record)) == record


def nested(depth):
    moves = endless_moves(depth + 1)
    return klondike("".join(f"{move} ({move} " for move in moves[:depth]) + ")" * depth)


def test_the_deepest_nesting_is_read_and_written_and_no_deeper():
    record = cw.Record.parse(nested(scanning.MAX_NESTING))
    assert cw.Record.parse(str(record)) == record
    with pytest.raises(cw.InvalidRecord, match="nest at most 1,000"):
        cw.Record.parse(nested(scanning.MAX_NESTING + 1))
    deepest = list(record.walk())[-1]
    deepest.add("draw")
    deepest.add("AS-f")
    with pytest.raises(cw.InvalidRecord, match="nest at most 1,000"):
        str(record)


def test_size_limits_are_checked_before_any_move_is_played():
    with pytest.raises(cw.InvalidRecord, match="at most 100,000 moves"):
        cw.Record.parse(HEAD + "redeal " * (scanning.MAX_MOVES + 1))
    with pytest.raises(cw.InvalidRecord, match="limit is 20,000,000 characters"):
        cw.Record.parse(" " * (scanning.MAX_CHARACTERS + 1))


def test_each_move_of_a_saved_game_knows_its_place():
    text = str(cw.Record.parse(klondike(" ".join(endless_moves(60)) + " {End} draw")))
    lines = text.splitlines()
    places = [(node.line, node.column, node.move) for node in cw.Record.parse(text).mainline()]
    assert len(set(places)) == 61
    assert all(lines[line - 1][column - 1 :].startswith(move) for line, column, move in places)
