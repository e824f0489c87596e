"""A lesson's moves for the slider and the move list, with variations in parentheses."""

from collections.abc import Iterator
from typing import Any

from ...cards import with_symbols
from ...lessons.attempt import Attempt
from ...lessons.notes import caption
from ...record import Node
from ..history import MAX_LISTED


def history(attempt: Attempt) -> dict[str, Any]:
    """The list stops at the next open question, so that it gives no answer away."""
    here = attempt.node
    listed = list(_in_reading_order(attempt))
    middle = next((index for index, (node, *_) in enumerate(listed) if node is here), 0)
    listed = listed[max(0, middle - MAX_LISTED) : middle + MAX_LISTED]
    return {
        "at": here.number,
        "last": here.end.number,
        "first": 1,
        "moves": ["(" * a + with_symbols(caption(node)) + ")" * z for node, _, a, z in listed],
        "tree": [
            {
                "id": attempt.ids[node],
                "style": f"{'cw-aside' * bool(depth)} {'cw-noted' * bool(node.comment)}",
                "current": node is here,
                "stop": node is here or bool(opens),  # the slider cannot enter a variation
            }
            for node, depth, opens, _ in listed
        ],
    }


def _in_reading_order(attempt: Attempt) -> Iterator[tuple[Node, int, int, int]]:
    """Each move, its depth, and how many parentheses open before it and close after it."""
    taken = set(attempt.node.path())

    def shown(parent: Node) -> list[Node]:
        passed = not attempt.is_open(parent) or (parent.next in taken and not attempt.now.missed)
        return [child for child in parent.children if passed or child in taken]

    waiting = [(shown(attempt.record), 0, 0, 0)]
    while waiting:
        moves, depth, opens, closes = waiting.pop()
        if not moves:
            continue
        main, *others = moves
        onward = shown(main)
        yield main, depth, opens, 0 if onward or others else closes
        waiting.append((onward, depth, 0, closes))
        for other in reversed(others):
            is_last = other is others[-1] and not onward
            waiting.append(([other], depth + 1, 1, 1 + closes * is_last))
