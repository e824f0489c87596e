"""Texts, games and strategies that the tests of the text formats share."""

from hypothesis import strategies as st

import courtyard_widget as cw
from tests.boards import board

HEAD = '[Game "coyote"]\n[Deal "1"]\n\n'
EXAMPLE = HEAD + (
    "{The two of spades can go up at once.} 2S-f! {The reserve fills the space.} "
    "(draw? {No hurry, but no gain.})\ndraw draw\n"
)

NEARLY_WON = board(cw.COYOTE, "KC|KD", rest="home")
WINNING_MOVES = ("KC-f", "KD-f")

# Every character, lone surrogates included, leaning to those that mean something in a record.
any_text = st.lists(
    st.sampled_from([*"\\{}[]()\"' \n\r\t\ufeff\u201d\ud800", "\\u0041", "u0041", '"]'])
    | st.characters(exclude_categories=()),
    max_size=12,
).map("".join)


def endless_moves(count):
    """Legal in any Klondike deal."""
    return ((["draw"] * 24 + ["redeal"]) * (count // 25 + 1))[:count]


def klondike(moves):
    return f'[Game "klondike"] [Deal "1"]\n{moves}'


@st.composite
def damaged(draw, text):
    """The text with a few stretches replaced by noise or by other stretches of it."""
    for _ in range(draw(st.integers(1, 3))):
        start, other = draw(st.integers(0, len(text))), draw(st.integers(0, len(text)))
        patch = draw(any_text | st.just(text[other : other + 12]) | st.sampled_from(["", "0", "9"]))
        text = text[:start] + patch + text[start + draw(st.integers(0, 6)) :]
    return text
