"""Which step depth-first search tries first. No verdict rests on it."""

from ... import engine
from ...engine import COLUMN, FACE_DOWN, FOUNDATION, HEIGHT, RESERVE, WASTE
from ..common.kernels import Pointer
from ..common.steps import THEN_HOME, move_of, turns_of
from ..common.visited import with_word

# How much each kind of step promises.
TAKE_BACK, SHUFFLE, DRAW, END_PASS, FROM_WASTE, HOME, UNCOVER = 0, 10, 20, 350, 400, 450, 600
FROM_RESERVE, BONUS, EACH_FACE_DOWN = 700, 100, 5
NOISE = 256
THRIFT = 500
"""While there is a reserve, a scout is slow to send home the cards that could take its cards."""


def promise(state: Pointer, step: int) -> int:
    """Higher for a step that is more likely to lead to a win."""
    move = move_of(step)
    source, target = engine.source_of(move), engine.target_of(move)
    home = target == FOUNDATION or step & THEN_HOME != 0
    into_space = target >= COLUMN and state[HEIGHT + target] == 0
    if target < FOUNDATION:
        return DRAW if move else END_PASS
    if engine.is_foundation(source):
        return TAKE_BACK
    if source == WASTE:
        return FROM_WASTE + BONUS * home - BONUS * into_space - turns_of(step)
    if source == RESERVE:
        return FROM_RESERVE + BONUS * home
    left = state[HEIGHT + source] - engine.count_of(move)
    if left == state[FACE_DOWN + source]:
        return UNCOVER + BONUS * home + EACH_FACE_DOWN * left
    return HOME if home else SHUFFLE


def sort_steps(state: Pointer, steps: Pointer, count: int, scores: Pointer, seed: int) -> None:
    """Put the most promising last, where it is taken first. A seed other than 0 adds noise."""
    for i in range(count):
        step, score, place = steps[i], promise(state, steps[i]), i
        if seed:
            score += with_word((seed << 32, 0), step)[0] % NOISE
            sends_home = engine.target_of(step) == FOUNDATION and engine.source_of(step) != RESERVE
            score -= THRIFT * (sends_home and state[HEIGHT + RESERVE] > 0)
        while place and scores[place - 1] >= score:
            steps[place], scores[place] = steps[place - 1], scores[place - 1]
            place -= 1
        steps[place], scores[place] = step, score
