"""A game as the end of a web address, and back.

The query names the game, any house rules and the deal. The fragment, which a browser sends to no
server, holds a whole record. It is deflated, whose checksum shows up a link that was cut short.
"""

import zlib
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Callable, Mapping

from ...errors import CourtyardError, InvalidRecord
from ...game import Game
from ...game.snapshot import Snapshot
from ...position.deals import deal_number
from ...record import Record
from ...record.scanning import MAX_CHARACTERS
from ...rules import COURTYARD, Rules, find_rules, house_rules

RECORD = "record="
DAMAGED = "It is damaged, or was cut short when it was copied."


def query_of(now: Snapshot) -> dict[str, str]:
    """Name the game and the deal. Cards that have no deal number are left to the journal."""
    rules, deal = now.position.rules, now.deal.number
    query = {"game": rules.standard.name, "rules": house_rules.write(rules), "deal": deal}
    return {name: str(value) for name, value in query.items() if value}


def links_to(now: Snapshot) -> dict[str, object]:
    """Give `Links`, as js/site/messages.ts declares it."""
    return {
        "query": query_of(now),
        "deal": "" if now.deal.number else _fragment(Record(now.start)),
        "game": _fragment(now.record) if now.move_count else "",
    }


def _fragment(record: Record) -> str:
    packed = urlsafe_b64encode(zlib.compress(str(record).encode(), 9))
    return RECORD + packed.decode().rstrip("=")


def follow(
    game: Game, query: Mapping[str, str], fragment: str, show: Callable[[], object] = lambda: None
) -> None:
    """Go to the game that an address holds. If it is refused, nothing changes.

    `show` is called while the game that it replaces is on the table, so that it is offered back.
    """

    def leave(rules: Rules) -> None:
        if replaced := game.waiting(rules):
            game.take_up(replaced)
            show()

    if fragment:
        record = Record.parse(_unpacked(fragment))
        leave(record.rules)
        game.open(record)
    elif "deal" in query:
        rules, deal = _rules_in(query), deal_number(query["deal"])
        if waiting := game.waiting(rules, deal):
            return game.take_up(waiting)
        leave(rules)
        # A friend's deal is played as it is, even by someone who asks for winnable ones.
        winnable, game.winnable = game.winnable, False
        game.new_deal(deal, rules)
        game.winnable = winnable
    elif "game" in query:
        game.switch(_rules_in(query))


def _rules_in(query: Mapping[str, str]) -> Rules:
    try:
        rules = find_rules(query.get("game", COURTYARD))
    except CourtyardError:  # Its advice is for a programmer.
        raise CourtyardError("It names a game that this site does not have.") from None
    return house_rules.read(rules, query["rules"]) if "rules" in query else rules


def _unpacked(fragment: str) -> str:
    from urllib.parse import unquote  # slow to import, and most visits have no fragment

    packed, inflater = unquote(fragment).removeprefix(RECORD), zlib.decompressobj()
    try:
        text = inflater.decompress(b64decode(packed + "==", "-_"), MAX_CHARACTERS).decode()
    except (ValueError, zlib.error):
        raise InvalidRecord(DAMAGED) from None
    if not inflater.eof:
        raise InvalidRecord("It is too long." if inflater.unconsumed_tail else DAMAGED)
    return text
