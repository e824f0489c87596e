"""Positions that differ only in which column, or which foundation, is which."""

from collections.abc import Hashable, Mapping

from ..engine import state
from ..moves import Move
from ..position import Position


def unordered(position: Position) -> Hashable:
    """Return a key that is the same for all such positions."""
    return state.identity(state.unordered(position.state)), position.pass_number


def matching_piles(position: Position, twin: Position) -> dict[str, str]:
    """Find where `twin` keeps each pile that it does not have in the same place."""
    ours, theirs = _contents(position), _contents(twin)
    moved = [name for name in ours if ours[name] != theirs[name]]
    names = (sorted(moved, key=piles.__getitem__) for piles in (ours, theirs))
    return dict(zip(*names, strict=True))


def renamed(move: Move, piles: Mapping[str, str]) -> Move:
    """Translate a move to the piles that `matching_piles` found."""
    if move.turns_stock:
        return move
    source, target = (piles.get(name, name) for name in (move.source, move.target))
    return Move(f"{source}-{target}x{move.count}")


def _contents(position: Position) -> dict[str, tuple[int, tuple[str, ...]]]:
    # As plain text, since an unknown card is None, which does not sort.
    tableau = (tuple(map(str, column)) for column in position.tableau)
    columns = enumerate(zip(position.face_down, tableau, strict=True), 1)
    homes = {f"f{n}": (-1, cards) for n, cards in enumerate(position.foundations, 1)}
    return {**{f"t{n}": column for n, column in columns}, **homes}
