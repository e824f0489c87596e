"""Which pruning rules hold under which game rules, and why none of them loses a win.

Each argument takes a winning line and rewrites it into one that the pruned search does try.

Two more always hold and have no flag. Columns are interchangeable, so only the first space is a
target and their order is left out of a position's key; and so moving a whole column into a space
changes nothing. Cells are interchangeable too.
"""

import dataclasses
import functools

from ..rules import Rules

SAFE_CARDS = 1
"""Send a safe card home at once from a column or the reserve.

A card is safe if its twin, the cards that could be built on it, and theirs in turn, are home or
could go home. Whenever a line would build one of those, it can send it home instead; that empties
the same piles at the same times. A lone card's space may be filled early from the reserve, and the
filler then plays from the column as it would have from the reserve. A lone card is not forced while
the waste would fill its space: there it is a space saved for a later card.

Fails if cards can be taken back and the base rank takes a card, as a whole suit could come down to
hold that one. Where groups move, a guest may be under other cards and so unable to go home. There a
card is safe only once all those others are home.
"""

SAFE_BUILDS = 2
"""Build a card or run on its host at once.

With one deck built in suit, a host takes only this card, cannot go home before it, and carries it
along if runs move freely. So the build costs the host nothing and uncovers something else.

Fails if the base rank takes a card, which goes home after its host, or if the waste fills spaces.
Fails with cells, as a host that carries a card can't go to one.
"""

SAFE_WASTE = 4
"""Make those two kinds of move from the waste too.

When cards turn singly, taking one out leaves every other card as easy to reach. Fails if the waste
fills spaces, as that card might be the best filler.
"""

LATE_DRAWS = 8
"""Turn the stock only to play the card that comes up.

Turning and moving between other piles do not affect each other, so every turn can wait until just
before the next play from the waste. Fails if the waste fills spaces.
"""

TWIN_HOSTS = 16
"""Split a run only to send home the card that this uncovers.

If any run may move, cards that take the same cards are interchangeable as hosts: whatever a line
would build on the uncovered card can go where the split-off part went. For the same reason a key
need not say which twin holds which (Blake and Gent prove the first; arXiv 1906.12314).

Where ranks wrap, a run might grow until its lead card's host lies in the run itself. A search that
meets so long a column is repeated without this rule before it may say "unwinnable".

Fails with cells, where a split may be to send the uncovered card to one. Fails if columns build on
any other suit, as two hosts of one card then differ in what else they take.
"""

DEAD_ENDS = 32
"""Give up a position that is lost even if only the cards dealt to the columns are hard to move.

In that easier game the talon's cards are all at hand and may go back to it, and the cards that have
left the places where they were dealt may be rearranged at will, so long as each ends up home, on a
host or in a space. A move takes the last dealt card from a column, if it too can be fitted in. Each
real move is one of those or a rearrangement, and there are few positions, so it is soon searched.

It is worked out for Klondike's columns: one deck from aces, alternate colours, kings in spaces.
It allows for no cells or groups.
"""

DEEP_WASTE = 64
"""Give up a position whose waste takes more columns to dig out than there are.

In the last pass, a win must bring the waste down through each of its heights. At each such moment,
every card that is not in the rest of the waste or of the stock is home or in a column. A card can't
be home before the lower ones of its suit, and those that wait lie in runs, which break wherever a
rank is missing. If runs outnumber columns however far the stock is turned, the game is lost.

Keeping a card from home to mend a break saves nothing, as the cards above it must then wait too, in
a run of their own. It is worked out for two decks built in suit from aces, without a reserve,
cells or groups.
"""

LATE_PLAYS = 128
"""Play a card from the waste only to build on it at once, or to send the next of its suit home.

If cards turn singly without end, every card of the talon is always at hand. So its play can wait
until the first move that needs it, and if it moves again before then, it can go there directly.
Sending the next card home may take a split, and a host for that, so nothing is asked if that card
is covered. Safe moves are made as ever. Fails where builds are forced, or the waste fills spaces.
It is not argued for cells or groups.
"""

LATE_TAKE_BACKS = 256
"""After taking a card back, only build on it or take back another.

Any other move undoes the take-back, or could as well come before it. The search tries that move
from the earlier position, and every take-back after it, so it reaches the same positions. Fails
with cells, as a card can reach one from a foundation only by way of a column.
"""

EARLY_MOVES = 512
"""After a redeal or a play from the waste, only move the other cards as that has made possible.

As above, the search tries the rest from the earlier position, and every play from the waste after
them. This builds on LATE_DRAWS. Fails if cards turn singly without end, as a safe play is then the
only step from the earlier position.
"""


@functools.lru_cache(maxsize=256)
def sound_shortcuts(rules: Rules, base: int) -> int:
    """The flags of the rules above that hold in a game."""
    if not is_argued(rules):
        return 0
    base_takes_a_card = rules.build_on_base and (rules.wraps or base != 1)
    waste_fills = rules.fill == "waste"
    only_runs = not rules.cells and rules.runs != "group"  # no card leaves a column any other way
    free_runs = rules.runs == "any" and not rules.cells
    one_host = rules.decks == 1 and rules.build == "suit" and not base_takes_a_card
    safe_builds = one_host and free_runs and not waste_fills
    free_talon = rules.turn == 1 and rules.passes is None and not waste_fills
    plain_aces = base == 1 and not rules.wraps and not rules.reserve and only_runs
    kings_only = rules.space == "king" and rules.fill == "none"
    holds = {
        SAFE_CARDS: not (base_takes_a_card and rules.take_back),
        SAFE_BUILDS: safe_builds,
        SAFE_WASTE: rules.turn == 1 and not waste_fills,
        LATE_DRAWS: not waste_fills,
        TWIN_HOSTS: free_runs and rules.build != "other",
        DEAD_ENDS: rules.decks == 1 and plain_aces and kings_only and rules.build == "alternate",
        DEEP_WASTE: rules.decks == 2 and plain_aces and rules.build == "suit",
        LATE_PLAYS: rules.decks == 1 and free_talon and only_runs and not safe_builds,
        LATE_TAKE_BACKS: not rules.cells,
        EARLY_MOVES: not (waste_fills or free_talon or rules.cells),
    }
    return sum(flag for flag in holds if holds[flag])


@functools.lru_cache(maxsize=256)
def is_argued(rules: Rules) -> bool:
    """Whether the arguments above cover these rules. One that they don't list stops all pruning."""
    pack = "name decks ranks foundation_start base_rank"
    piles = "columns cards_per_column staircase face_down reserve open_reserve cells dealt_to_cells"
    playing = "build wraps build_on_base runs fill space turn passes take_back"
    listed = f"{pack} {piles} {playing}".split()
    others = [rule for rule in dataclasses.fields(rules) if rule.name not in listed]
    return (
        all(getattr(rules, rule.name) == rule.default for rule in others)
        and rules.build in ("suit", "alternate", "any", "other")
        and rules.runs in ("none", "any", "whole", "group")
        and rules.fill in ("none", "waste", "reserve")
        and rules.space in ("any", "king", "reserve", "none")
    )


def self_hosting_length(rules: Rules) -> int:
    """The shortest run whose last card could take its first."""
    if not (rules.wraps and rules.build_on_base):
        return rules.pack_size + 1
    colours_clash = rules.build == "alternate" and rules.ranks % 2
    return rules.ranks * (2 if colours_clash else 1)
