"""Each line that is written is read back, however it is cut or grouped."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtyard_widget.journal import Author, Change, State, grammar
from courtyard_widget.journal.grammar import Setting, Verb
from courtyard_widget.journal.index import Index
from courtyard_widget.journal.states import TRANSITIONS

numbers = st.integers(0, 10**9 - 1)
moves = st.sampled_from(["draw", "redeal", "w-f", "t12-t3x10", "draw=10H=AS", "c1-t5", "t3-c"])
changes = st.builds(
    Change,
    number=numbers,
    verb=st.sampled_from(get_args(Verb)),
    played=st.none() | numbers,
    won=st.booleans(),
    author=st.none() | st.sampled_from(get_args(Author)),
    seconds=st.none() | numbers,
    replaces=st.none() | numbers,
    moves=st.just(()) | st.lists(moves, min_size=1, max_size=3),
    tags=st.sampled_from(["", '[Game "acme"] [Rules "name=\\"a\\]. é\\""] [Deal "3"]']),
)


@given(changes | st.builds(Setting, st.just("four_colours"), st.booleans() | st.just("blue")))
def test_a_line_is_read_back_and_known_as_torn_at_any_length(line):
    text = str(line).rstrip("\n")
    assert grammar.read_line(text) == line
    assert all(grammar.is_torn(text[:length]) for length in range(len(text)))
    if not getattr(line, "tags", ""):
        assert grammar.read_line(f" {text.upper().replace(' ', '  ')}\t") == line


@given(st.lists(st.tuples(st.sampled_from([1, 1, 1, 1, 0, 2]), st.sampled_from("ppppb"), moves)))
def test_a_series_adds_up_to_what_its_lines_do(steps):
    lines = [grammar.HEADING + "\n", 'game 1 deal 0: [Game "coyote"] [Deal "1"].\n']
    played = 1
    for seconds, (step, author, move) in enumerate(steps):
        by = {"p": "player", "b": "bot"}[author]
        lines.append(str(Change(1, "play", played, False, by, seconds, moves=[move])))
        played += step

    def added_up(texts):
        index = Index()
        try:
            for text in texts:
                index.read(text)
        except ValueError:
            return index.lines_read
        [entry] = index.entries
        return entry.version.line, entry.state, entry.seconds, index.lines_read

    assert added_up(["".join(lines)]) == added_up(lines)


@pytest.mark.parametrize("state", State)
def test_no_event_takes_back_a_win_or_a_game_that_was_played(state):
    results = {after.result for (before, _), after in TRANSITIONS.items() if before is state}
    assert (state is State.WON) == (not results)
    assert state.result == "not played" or "not played" not in results
    assert state is State.DEALT or state in TRANSITIONS.values()
