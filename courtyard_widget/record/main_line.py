"""Between a game's one line of play and a record's tree, losing no commentary on the way."""

from collections.abc import Sequence

from ..moves import Move
from ..position import Position
from ..position.partial import combined, unnamed
from . import Node, Record
from .tags import PLAYED


def record_of(
    positions: Sequence[Position],
    moves: Sequence[Move],
    deal: int | None,
    commentary: Record | None,
) -> Record:
    """Lay the moves, as a main line, over the record that the game was opened from."""
    if commentary and commentary.start != positions[0]:
        record = _restarted(commentary, positions[0], is_naming=bool(unnamed(positions[-1])))
        return standing_at(record, record.add(*moves))
    if commentary:
        record = commentary.copy()
    else:
        record = Record(positions[0]) if deal is None else Record(positions[0].rules, deal)
    node: Node = record
    for move, position in zip(moves, positions[1:], strict=True):
        node = node.child(move) or Node(node, move, position)
    return standing_at(record, node)


def _restarted(old: Record, start: Position, *, is_naming: bool) -> Record:
    """Give a record a start with more names, and drop the lines that a corrected name undoes."""
    both = None if is_naming else combined(old.start, start)
    record = Record(both or start).annotate(old.comment)
    record.tags.update(old.tags)
    twins: dict[Node | None, Node] = {old: record}
    for node in old.walk():
        if node.move and (parent := twins.get(node.parent)):
            position = parent.position.after(node.move)
            if both or position.view() == node.position.view():
                twins[node] = Node(parent, node.move, position).annotate(node.comment, node.mark)
                if parent.next is not twins[node]:
                    twins[node].intro = node.intro
    return record


def standing_at(record: Record, node: Node) -> Record:
    """Change a record so that a game opens at one of its nodes, and return it."""
    node.promote()
    if node.next:
        record.tags[PLAYED] = str(node.number)
    elif record.tags.played is not None:
        del record.tags[PLAYED]
    return record


def played(record: Record) -> int:
    """Count the moves of the main line that a game opens with."""
    last = record.end.number
    return last if record.tags.played is None else min(record.tags.played, last)


def commentary(record: Record) -> Record | None:
    """Copy a record, if it holds more than its moves."""
    if not (record.tags or record.has_commentary):
        return None
    record = record.copy()
    if record.tags.played is not None:
        del record.tags[PLAYED]
    return record
