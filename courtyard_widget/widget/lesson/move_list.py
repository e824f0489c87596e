"""A lesson's moves for the slider and the move list, with variations in parentheses."""

from collections.abc import Iterator
from typing import Any

from ...cards import with_symbols
from ...lessons.walk import Walk
from ...record import Node
from ..history import MAX_LISTED


def history(walk: Walk) -> dict[str, Any]:
    """The list stops at the next open question, so that it gives no answer away."""
    here = walk.node
    listed = list(_in_reading_order(walk))
    middle = next((index for index, (node, *_) in enumerate(listed) if node is here), 0)
    listed = listed[max(0, middle - MAX_LISTED) : middle + MAX_LISTED]
    return {
        "at": here.number,
        "last": here.end.number,
        "first": 1,
        "moves": [_label(node, opens, closes) for node, _, opens, closes in listed],
        "tree": [
            {
                "id": walk.ids[node],
                "style": f"{'cw-aside' * bool(depth)} {'cw-noted' * bool(node.comment)}",
                "current": node is here,
                "stop": node is here or bool(opens),  # the slider cannot enter a variation
            }
            for node, depth, opens, _ in listed
        ],
    }


def _in_reading_order(walk: Walk) -> Iterator[tuple[Node, int, int, int]]:
    """Each move, its depth, and how many parentheses open before it and close after it."""
    taken = set(walk.node.path())

    def shown(parent: Node) -> list[Node]:
        passed = not walk.is_open(parent) or (parent.next in taken and not walk.now.missed)
        return [child for child in parent.children if passed or child in taken]

    waiting = [(shown(walk.record), 0, 0, 0)]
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


def _label(node: Node, opens: int, closes: int) -> str:
    assert node.parent and node.move
    move = with_symbols(node.parent.position.describe(node.move))
    return f"{'(' * opens}{node.number}. {move}{node.mark}{')' * closes}"
