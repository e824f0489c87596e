"""A priority queue of integers, greatest first: a binary heap, with its length in item 0.

numba's heapq needs a list, which allocates, and knows no limit on size.
"""

from ..common.compiler import jitable
from ..common.pointers import Pointer


@jitable
def push(queue: Pointer, room: int, candidate: int) -> None:
    """A full queue loses a leaf to make room."""
    place = queue[0] = min(queue[0] + 1, room - 1)
    while place > 1 and queue[place >> 1] < candidate:
        queue[place] = queue[place >> 1]
        place >>= 1
    queue[place] = candidate


@jitable
def pop(queue: Pointer) -> int:
    best, last, length = queue[1], queue[queue[0]], queue[0] - 1
    place, child = 1, 2
    while child <= length:
        child += child < length and queue[child + 1] > queue[child]
        if queue[child] <= last:
            break
        queue[place] = queue[child]
        place, child = child, 2 * child
    queue[place], queue[0] = last, length
    return best
