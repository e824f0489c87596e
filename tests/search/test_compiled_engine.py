import random

import numpy as np
import pytest

import courtyard_widget as cw
from courtyard_widget import engine
from courtyard_widget.search.common.compiler import kernel
from courtyard_widget.search.common.pointers import as_words, copy_bytes, pointer


@kernel
def list_moves_and_play_one(before, after, moves, choice):
    count = engine.legal_moves(pointer(before), pointer(moves))
    copy_bytes(pointer(after), pointer(before), len(before))
    if count:
        engine.play(pointer(after), moves[choice % count])
    return count, (as_words(pointer(after)) + 1)[0]


@pytest.mark.parametrize("game", cw.GAMES)
def test_compiled_engine_agrees_with_plain_python(game):
    choose = random.Random(game)
    moves = np.zeros(engine.MAX_MOVES, np.int32)
    for deal in range(1, 11):
        position = cw.Position.deal(game, deal)
        for _ in range(300):
            before = np.frombuffer(position.state, np.int8)
            after, choice = np.empty_like(before), choose.randrange(1000)
            count, second_word = list_moves_and_play_one(before, after, moves, choice)
            assert list(moves[:count]) == [move.code for move in position.legal_moves]
            assert second_word == after.view(np.int64)[1]
            if not count:
                break
            position = position.after(position.legal_moves[choice % count])
            assert after.tobytes() == position.state
