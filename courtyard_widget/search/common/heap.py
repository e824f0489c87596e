"""A priority queue of integers, greatest first: a binary heap, with its length in item 0.

numba's heapq needs a list, which allocates, and knows no limit on size. Each loop here halves or
doubles its place, so it ends.
"""

from .kernels import Pointer

LENGTH, BEST = 0, 1


def push(heap: Pointer, room: int, entry: int) -> None:
    """Add an entry to a heap that has `room` items in all. A full heap loses a leaf."""
    place = heap[LENGTH] = min(heap[LENGTH] + 1, room - 1)
    while place > BEST and heap[place // 2] < entry:
        heap[place] = heap[place // 2]
        place //= 2
    heap[place] = entry


def pop(heap: Pointer) -> int:
    """Take the greatest entry from a heap that is not empty."""
    best = heap[BEST]
    last = heap[heap[LENGTH]]
    length = heap[LENGTH] - 1
    place, child = BEST, 2 * BEST
    while child <= length:
        child += child < length and heap[child + 1] > heap[child]
        if heap[child] <= last:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child
    heap[place], heap[LENGTH] = last, length
    return best
