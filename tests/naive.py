"""A naive reading of the rules, over the dict form, that shares no logic with the package.

Every function takes a `Rules` value, read only as data, and a dict as `Position.to_dict` gives.
"""

import json
import re

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "CDHS"


def rank(card):
    return RANKS.index(card[:-1]) + 1


def suit(card):
    return card[-1]


def pack(rules):
    return [r + s for _ in range(rules.decks) for s in SUITS for r in RANKS[: rules.ranks]]


def all_cards(position):
    piles = position["tableau"] + position["foundations"]
    piles += [position["reserve"], position["waste"], position["stock"]]
    piles += [[card] for card in position.get("cells", []) if card]
    return [card for pile in piles for card in pile]


def cards_home(position):
    return sum(len(foundation) for foundation in position["foundations"])


def won(rules, position):
    return cards_home(position) == 4 * rules.ranks * rules.decks


def face_down(position, column):
    return position["face_down"][column] if "face_down" in position else 0


def base_rank(rules, position):
    return RANKS.index(position["base"]) + 1 if "base" in position else rules.base_rank


def builds(rules, position, card, onto):
    """Whether `card` may lie on `onto` in a column."""
    if rank(onto) == base_rank(rules, position) and not rules.build_on_base:
        return False
    one_lower = rank(card) == rank(onto) - 1
    wrapped = rules.wraps and rank(card) == rules.ranks and rank(onto) == 1
    suits_fit = {
        "suit": suit(card) == suit(onto),
        "alternate": (suit(card) in "DH") != (suit(onto) in "DH"),
        "any": True,
        "other": suit(card) != suit(onto),
    }[rules.build]
    return (one_lower or wrapped) and suits_fit


def foundation_for(rules, position, card):
    """The leftmost foundation that takes `card`, or None."""
    base = base_rank(rules, position)
    for index, foundation in enumerate(position["foundations"]):
        if SUITS[index // rules.decks] == suit(card) and len(foundation) < rules.ranks:
            wanted = rank(foundation[-1]) % rules.ranks + 1 if foundation else base
            if rank(card) == wanted:
                return index
    return None


def available(rules, position):
    """Everything that may be picked up, as (pile name, cards)."""
    for name, pile in (("w", position["waste"]), ("r", position["reserve"])):
        if pile:
            yield name, pile[-1:]
    for index, foundation in enumerate(position["foundations"]):
        if foundation and rules.take_back:
            yield f"f{index + 1}", foundation[-1:]
    for index, card in enumerate(position.get("cells", [])):
        if card:
            yield f"c{index + 1}", [card]
    for index, column in enumerate(position["tableau"]):
        face_up = len(column) - face_down(position, index)
        for count in range(1, face_up + 1):
            run = column[-count:]
            allowed = rules.runs == "any" or (rules.runs == "whole" and count == face_up)
            in_order = all(builds(rules, position, run[i + 1], run[i]) for i in range(count - 1))
            if count == 1 or rules.runs == "group" or (allowed and in_order):
                yield f"t{index + 1}", run


def space_takes(rules, position, source, card):
    if rules.space == "king":
        return rank(card) == rules.ranks
    if rules.space == "reserve" and position["reserve"]:
        return source == "r"
    return rules.space != "none"


def legal_moves(rules, position):
    """The text of every legal move, sorted."""
    if won(rules, position):
        return []
    moves = []
    if position["stock"]:
        moves.append("draw")
    elif position["waste"] and (rules.passes is None or position["pass"] < rules.passes):
        moves.append("redeal")
    for source, cards in available(rules, position):
        may_go_up = len(cards) == 1 and not source.startswith("f")
        if may_go_up and foundation_for(rules, position, cards[0]) is not None:
            moves.append(f"{source}-f")
        if len(cards) == 1 and source[0] in "twr" and None in position.get("cells", []):
            moves.append(f"{source}-c")
        for index, column in enumerate(position["tableau"]):
            target = f"t{index + 1}"
            if column:
                fits = builds(rules, position, cards[0], column[-1])
            else:
                fits = space_takes(rules, position, source, cards[0])
            if fits and target != source:
                moves.append(f"{source}-{target}" + (f"x{len(cards)}" if len(cards) > 1 else ""))
    return sorted(moves)


def pile(position, name):
    if name[0] == "c":
        return [card for card in [position["cells"][int(name[1:]) - 1]] if card]
    if name in ("w", "r"):
        return position["waste" if name == "w" else "reserve"]
    return position["tableau" if name[0] == "t" else "foundations"][int(name[1:]) - 1]


def settle(rules, position):
    """Fill spaces and turn uncovered cards, in place."""
    fillers = {"none": [], "waste": ["waste", "stock"], "reserve": ["reserve"]}[rules.fill]
    for index, column in enumerate(position["tableau"]):
        if column and face_down(position, index) == len(column):
            position["face_down"][index] -= 1
        for filler in fillers:
            if not column and position[filler]:
                column.append(position[filler].pop())


def after(rules, position, move):
    """The position after a legal move, given as text."""
    position = json.loads(json.dumps(position))
    stock, waste = position["stock"], position["waste"]
    if move == "draw":
        for _ in range(min(rules.turn, len(stock))):
            waste.append(stock.pop())
    elif move == "redeal":
        while waste:
            stock.append(waste.pop())
        position["pass"] += 1
    else:
        source, target, count = re.fullmatch(r"(\w+)-(f|c|t\d+)(?:x(\d+))?", move).groups()
        cards = [pile(position, source).pop() for _ in range(int(count or 1))][::-1]
        if target == "f":
            target = f"f{foundation_for(rules, position, cards[0]) + 1}"
        if source[0] == "c":
            position["cells"][int(source[1:]) - 1] = None
        if target == "c":
            position["cells"][position["cells"].index(None)] = cards[0]
        else:
            pile(position, target).extend(cards)
    settle(rules, position)
    return position


def identity(rules, position):
    """Equal for positions that play alike: after the first, unlimited passes are all the same."""
    passes = min(position["pass"], 2) if rules.passes is None else position["pass"]
    return json.dumps(position | {"pass": passes}, sort_keys=True)


def search(rules, start, is_goal, limit):
    """Whether moves lead to a goal; None if `limit` positions do not settle it."""
    seen, waiting = {identity(rules, start)}, [start]
    for position in waiting:
        if is_goal(position):
            return True
        if len(seen) > limit:
            return None
        for move in legal_moves(rules, position):
            following = after(rules, position, move)
            if (key := identity(rules, following)) not in seen:
                seen.add(key)
                waiting.append(following)
    return False


def stuck(rules, start, limit=2_000):
    """Whether no series of moves makes progress; None if `limit` positions do not settle it."""

    def unseen(position):
        unseen_stock = len(position["stock"]) if position["pass"] == 1 else 0
        return unseen_stock + sum(position.get("face_down", []))

    def undealt(position):
        return len(position["stock"]) + len(position["waste"]) + len(position["reserve"])

    def is_progress(position):
        return (
            unseen(position) < unseen(start)
            or undealt(position) < undealt(start)
            or cards_home(position) > cards_home(start)
        )

    if won(rules, start):
        return False
    found = search(rules, start, is_progress, limit)
    return None if found is None else not found


def winnable(rules, start, limit=20_000):
    """Whether any series of moves wins; None if `limit` positions do not settle it."""
    return search(rules, start, lambda position: won(rules, position), limit)
