"""Deal numbers. A number gives the same cards for ever, and the same cards as in PySolFC."""

import functools
import itertools
import random
import re
import secrets
from collections.abc import Iterable, Sequence
from math import floor
from typing import SupportsIndex

from ..cards import SUITS
from ..engine import state
from ..errors import InvalidDeal, as_int, quoted
from ..rules import Rules

MAX_DEAL = 10**20 - 1
MAX_LISTED = 10_000_000
_FIRST_MODERN_DEAL = 32000  # lower numbers use the generator of Microsoft's FreeCell
_LAST_MICROSOFT_DEAL = 2**33 - 1
_MICROSOFT = re.compile(r"\s*ms(.*)", re.IGNORECASE | re.DOTALL)


def deal_number(deal: SupportsIndex | str) -> int:
    """A deal number as an int, given as one or as typed digits."""
    number = 0
    if isinstance(deal, str):
        if (microsoft := _MICROSOFT.fullmatch(deal)) and microsoft[1].strip()[:1].isdigit():
            if (number := deal_number(microsoft[1])) < _FIRST_MODERN_DEAL:
                return number
            raise InvalidDeal(f"{quoted(deal)} has no number here. Open or paste it as a game.")
        if digits := re.fullmatch(r"[\s\ufeff]*#?(\d{1,30}|\d{1,3}(?:[, _]\d{3}){1,9})\s*", deal):
            number = int(re.sub(r"\D", "", digits[1]))
    else:
        number = as_int(deal) or 0
    if not 1 <= number <= MAX_DEAL:
        raise InvalidDeal(
            f"{quoted(deal)} is not a deal number. "
            "Deals are whole numbers from 1 up, of at most 20 digits."
        )
    return number


def deal_numbers(deals: Iterable[SupportsIndex | str] | int) -> Sequence[int]:
    """Deal numbers, given as a range, as any other series, or as a count from 1."""
    if (count := as_int(deals)) is not None:
        deals = range(1, count + 1)
    if isinstance(deals, str | bytes) or not isinstance(deals, Iterable):
        raise InvalidDeal(f"deals must be like range(1, 1001), or a count, not {quoted(deals)}.")
    given = deals if isinstance(deals, range) else list(itertools.islice(deals, MAX_LISTED + 1))
    if not given:
        raise InvalidDeal("There must be at least one deal.")
    if given[10**18 if isinstance(given, range) else MAX_LISTED :]:
        raise InvalidDeal(f"deals can list at most {MAX_LISTED:,} deals, or be a range of 10^18.")
    if isinstance(given, range):
        deal_number(given[0]), deal_number(given[-1])
        return given
    return [deal_number(deal) for deal in given]


def random_deal() -> int:
    """A number short enough to note down, chosen without touching the global random state."""
    return 1 + secrets.randbelow(999_999_999)


@functools.cache
def _new_pack(decks: int, ranks: int, by_rank: bool) -> bytes:
    if by_rank:
        return bytes(range(4, 4 * ranks + 4))
    suits = [SUITS.index(suit) for suit in "CSHD"] * decks
    return bytes(4 * rank + suit for suit in suits for rank in range(1, ranks + 1))


def shuffled(rules: Rules, number: int) -> list[int]:
    """The pack's card codes, to be dealt from the end."""
    if number < _FIRST_MODERN_DEAL:
        return _microsoft_shuffled(rules, number)
    pack, uniform = list(_new_pack(rules.decks, rules.ranks, False)), random.Random(number).random
    for i, choices in _shuffle_steps(len(pack)):
        j = floor(uniform() * choices)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


@functools.cache
def _shuffle_steps(size: int) -> list[tuple[int, float]]:
    """List each place from the last, and how many cards can go there. Floats multiply quicker."""
    return [(place, place + 1.0) for place in range(size - 1, 0, -1)]


def _microsoft_shuffled(rules: Rules, number: int) -> list[int]:
    """FreeCell Pro carries these numbers past 2**31, by changing what is drawn from the seed."""
    pack = list(_new_pack(rules.decks, rules.ranks, rules.decks == 1))
    mask, added = (0x7FFF, number // 2**31 * 0x8000) if number < 2**32 else (0xFFFF, 1)
    for i in range(len(pack) - 1, 0, -1):
        number = (number * 214013 + 2531011) & 0xFFFFFFFF
        j = (((number >> 16) & mask) + added) % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


def opening(rules: Rules, number: int) -> bytes:
    """The engine state at the start of a deal."""
    return dealt(rules, shuffled(rules, number))


def typed_opening(rules: Rules, typed: str) -> tuple[bytes, int | None]:
    """The same for a typed number, and that number. Most of PySolFC's `ms` deals have none here."""
    microsoft = _MICROSOFT.fullmatch(typed)
    if not microsoft or (number := deal_number(microsoft[1])) < _FIRST_MODERN_DEAL:
        return opening(rules, number := deal_number(typed)), number
    if number > _LAST_MICROSOFT_DEAL:
        raise InvalidDeal(f"The last of the ms deals is ms{_LAST_MICROSOFT_DEAL}.")
    return dealt(rules, _microsoft_shuffled(rules, number)), None


def dealt(rules: Rules, pack: list[int]) -> bytes:
    """The engine state that a pack of card codes is dealt into, from its end."""
    base, foundations = rules.base_rank, [0] * (4 * rules.decks)
    if rules.foundation_start == "aces":
        base_cards = bytes(range(4 * base, 4 * base + 4))
        pack = list(bytes(pack).translate(None, delete=base_cards))
        foundations = [1] * len(foundations)
    elif rules.foundation_start == "card":
        base, suit = divmod(pack.pop(), 4)
        foundations[suit * rules.decks] = 1
    left = len(pack) - rules.reserve
    pack, reserve = pack[:left], pack[left:][::-1]
    order, face_down = _layout(rules)
    tableau: list[list[int]] = [[] for _ in face_down]
    for column in order:
        tableau[column].append(pack.pop())
    cells = [[pack.pop()] for _ in range(rules.dealt_to_cells)]
    return state.pack(
        rules,
        tableau=tableau,
        face_down=face_down,
        foundations=foundations,
        reserve=reserve,
        cells=cells,
        stock=pack,
        base=base,
    )


@functools.lru_cache(maxsize=256)
def _layout(rules: Rules) -> tuple[Sequence[int], Sequence[int]]:
    """List the column that each card goes to in turn, as in PySolFC, and the face-down counts."""
    heights, face_down = rules.column_heights, rules.face_down_counts
    from_the_right = rules.reserve or rules.staircase  # as in the Canfield and Klondike families
    order = range(rules.columns)[:: -1 if from_the_right else 1]

    def rows(counts: list[int]) -> list[int]:
        return [column for row in range(max(counts)) for column in order if row < counts[column]]

    if not (rules.staircase or any(face_down)):
        return rows(heights), face_down
    # The face-down cards come first, and the top cards make one last row.
    tops = [min(height, 1) for height in heights]
    between = [
        heights[column] - face_down[column] - tops[column] for column in range(rules.columns)
    ]
    return rows(face_down) + rows(between) + rows(tops), face_down
