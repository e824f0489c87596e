"""From tags and tokens to a starting position and a tree of legal moves."""

import contextlib
import functools
from collections import defaultdict

from .._support.source import Source
from ..errors import CourtyardError, quoted
from ..position import Position, text_form
from ..position.deals import deal_number
from ..position.partial import as_known
from ..rules import Rules, find_rules, house_rules
from . import escapes
from .node import PARAGRAPH, Node
from .scanning import GameText
from .tags import SETUP


def read_setup(source: Source, game: GameText) -> tuple[Rules, Position | int]:
    """Read the rules, and the deal number or custom position."""
    rules = None
    if tag := game.tags.get("game"):
        with source.at(tag.offset):
            rules = _rules(tag.typed, "")
    if changes := game.tags.get("rules"):
        if not tag:
            raise source.error(changes.offset, 'House rules need a tag such as [Game "coyote"].')
        with source.at(changes.offset):
            rules = _rules(tag.typed, changes.typed)
    deal, table = game.tags.get("deal"), game.tags.get("position")
    if deal and table:
        raise source.error(deal.offset, "Give a Deal tag or a Position tag, not both.")
    if table:
        end = table.offset + len(table.typed)
        parts = text_form.read(source, table.offset, end, rules, in_record=True, as_view=None)
        return parts[0], as_known(*parts)
    if rules is None or deal is None:
        missing = '[Deal "1"], or a Position tag' if rules else '[Game "coyote"]'
        raise source.error(game.offset, f"This record needs a tag such as {missing}.")
    with source.at(deal.offset):
        return rules, deal_number(deal.typed)


@functools.lru_cache(maxsize=64)
def _rules(game: str, changes: str) -> Rules:
    return house_rules.read(find_rules(game), escapes.from_tag(changes))


def check_typed_tags(source: Source, game: GameText, root: Node, played: int | None) -> None:
    """Refuse a tag that was meant to change the game, and would not.

    Whatever was saved has a Format tag, and must open whatever tags its owner gave it.
    """
    if "format" in game.tags:
        return
    for name, tag in game.tags.items():
        if name == "played" and (played is None or played > root.end.number):
            cause = f"The Played tag must be from 0 to {root.end.number}, not {quoted(tag.typed)}."
            raise source.error(tag.offset, cause)
        if name not in (*SETUP, "name"):
            rules = root.position.rules
            meant = tag.typed if "rul" in name else f"{name}={tag.typed}"
            with contextlib.suppress(CourtyardError):
                rules = house_rules.read(rules, meant)
            if rules != root.position.rules:
                cause = f'A {tag.name} tag changes no rule. Write [Rules "{meant}"].'
                raise source.error(tag.offset, cause)


def read_moves(source: Source, game: GameText, root: Node) -> None:
    """Play a game's tokens into a tree."""
    node = root
    variations: list[tuple[int, Node]] = []  # where each open one began, and the move it replaces
    awaiting_move = False
    intro: list[str] = []
    comments: defaultdict[Node, list[tuple[int, str]]] = defaultdict(list)
    for kind, offset, text in game.tokens:
        if kind == "move":
            node = _play(source, node, offset, text)
            if awaiting_move:
                node.intro = PARAGRAPH.join(intro)
                intro, awaiting_move = [], False
        elif kind == "comment" and text:
            if awaiting_move:
                intro.append(escapes.from_comment(text))
            else:
                comments[node].append((offset, text))
        elif kind == "mark":
            if awaiting_move or node.mark:
                raise source.error(offset, "A mark must follow a move, and a move has only one.")
            with source.at(offset):
                node.mark = text
        elif kind == "open":
            if awaiting_move or node.parent is None:
                raise source.error(offset, "A variation must follow the move that it replaces.")
            variations.append((offset, node))
            node, awaiting_move = node.parent, True
        elif kind == "close":
            if not variations:
                raise source.error(offset, "This ) closes no variation.")
            if awaiting_move:
                raise source.error(offset, "A variation needs a move. Comments go in {braces}.")
            node = variations.pop()[1]
    if variations:
        raise source.error(variations[-1][0], "This variation is never closed.")
    for node, parts in comments.items():
        node.set_typed_comment(parts)


def _play(source: Source, parent: Node, offset: int, text: str) -> Node:
    position = parent.position
    try:
        move = position.parse_move(text)
    except CourtyardError as error:
        cause = f"move {parent.number + 1}, {quoted(text)}: {error}"
        raise source.error(offset, cause, type(error)) from None
    return Node(parent, move, position.after(move), source, offset)
