"""The model's quick answers agree with the long way round."""

import dataclasses
import random
import re
from collections import Counter
from pathlib import Path

from hypothesis import given, settings

from courtyard_widget import Position, Rules, engine
from courtyard_widget.engine import progress, shortcuts, state
from courtyard_widget.moves import PILE_NAMES
from tests.strategies import positions, random_position, random_rules


@settings(max_examples=60, deadline=None, derandomize=True)
@given(positions())
def test_checking_one_move_agrees_with_listing_them_all(position):
    piles = range(engine.WASTE, len(PILE_NAMES))
    targets = engine.FOUNDATION, engine.CELL, *range(engine.COLUMN, engine.COLUMN + 13)
    moves = [engine.make_move(s, t, n) for s in piles for t in targets for n in range(1, 15)]
    expected = set(state.legal_codes(position.state))
    for seen in (position, position.view()):
        tried = {*moves, *expected, engine.DRAW, engine.REDEAL}
        assert {move for move in tried if engine.is_legal(seen.state, move, [0, 0, 0])} == expected


@given(positions())
def test_the_run_lengths_that_moves_keep_up_are_those_counted_afresh(position):
    for seen in (position, position.view(), position.view().sample(1)):
        counted = bytearray(seen.state)
        for column in engine.columns(counted):
            engine.measure_run(counted, column)
        assert counted == seen.state


def test_the_quick_proof_of_stuck_never_hides_a_way_on(monkeypatch):
    might_progress, answers, found = progress._might_progress, [], Counter()
    monkeypatch.setattr(
        progress, "_might_progress", lambda *args: answers.append(might_progress(*args)) or True
    )
    rng = random.Random(3)
    for _ in range(600):
        position = random_position(rng, random_rules(rng, ranks=(4, 5, 7), max_columns=5))
        answers.clear()
        way_on = position.way_on
        found.update((answer, bool(way_on)) for answer in answers)
        assert position.after(*way_on) != position or not way_on
    assert not found[False, True]
    assert found[False, False] and found[True, True], found


def test_only_the_engine_and_the_searches_index_a_state():
    package = Path(engine.__file__).parents[1]
    reading = re.compile(r"engine\.(HEIGHT|TOP|FACE_DOWN|RUN|SLOTS)\b|\bstate\[(engine\.)?[A-Z]")
    readers = {
        file.relative_to(package).parts[0]
        for file in package.rglob("*.py")
        if reading.search(file.read_text("utf-8"))
    }
    assert readers == {"engine", "search"}


def test_nothing_is_pruned_under_a_rule_that_no_argument_covers():
    @dataclasses.dataclass(frozen=True)
    class Newer(Rules):
        waste_to_space: bool = True

    assert shortcuts.sound_shortcuts(Newer("mine"), 1)
    assert shortcuts.sound_shortcuts(Newer("mine", waste_to_space=False), 1) == 0
    opening = Position.deal(Newer("mine", waste_to_space=False), 1).state
    assert opening[engine.COLUMN_ROOM] >= 52  # such a rule might let a column grow without end
    object.__setattr__(reworded := Rules("mine"), "space", "queen")
    assert shortcuts.sound_shortcuts(reworded, 1) == 0
    rng = random.Random(1)
    assert all(shortcuts.is_argued(random_rules(rng)) for _ in range(200))
