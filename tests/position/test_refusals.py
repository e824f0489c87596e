"""What a refusal says of a position is true, by the naive reading of the rules."""

import random
import re

import pytest

import courtyard_widget as cw
from tests import naive, strategies

CARD = r"(\w{1,2}[CDHS])"
PILE = r"(?:the )?(stock|waste|reserve|[tfc]\d+)"
BUILDING = r"columns build down by one, (?:in|on any) (suit|alternate|any|other)\b[a-z ]*"
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
RANKS = "ace two three four five six seven eight nine ten jack queen king"
GAMES = [*cw.GAMES.values(), cw.ACME.replace(columns=12, ranks=9)]


class Facts:
    def __init__(self, position):
        self.rules, self.piles = position.rules, position.to_dict()
        self.legal = naive.legal_moves(self.rules, self.piles)
        self.names = [f"t{n + 1}" for n in range(self.rules.columns)]
        self.names += [f"f{n + 1}" for n in range(4 * self.rules.decks)]
        self.tops = [card for name in self.names for card in self.pile(name)[-1:]]
        self.names += [f"c{n + 1}" for n in range(self.rules.cells)]
        self.may_redeal = self.piles["pass"] != self.rules.passes

    def pile(self, name):
        return self.piles[name] if name in self.piles else naive.pile(self.piles, name)

    def face_up(self, name):
        if name == "reserve" and not self.rules.open_reserve:
            return self.pile(name)[-1:]
        down = naive.face_down(self.piles, int(name[1:]) - 1) if name[0] == "t" else 0
        return self.pile(name)[down:]

    def showing(self, depth=None):
        piles = map(self.face_up, [*self.names, "waste", "reserve"])
        return [c for p in piles for n, c in enumerate(p[::-1], 1) if depth in (None, n)]

    def builds(self, card, onto):
        return naive.builds(self.rules, self.piles, card, onto)

    def is_run(self, cards):
        return all(map(self.builds, cards[1:], cards))

    def goes_home(self, card):
        return naive.foundation_for(self.rules, self.piles, card) is not None

    def needs(self, suit):
        return {
            card for card in naive.pack(self.rules) if card[-1] == suit and self.goes_home(card)
        }

    def moves_of(self, card):
        """For each copy of a card that shows, its legal moves."""
        return [
            [m for m in self.legal if re.fullmatch(f"{short}-[tfc]\\d*{run}", m)]
            for name in [*self.names, "waste", "reserve"]
            for count, lying in enumerate(self.face_up(name)[::-1], 1)
            for short, run in [(name if name in self.names else name[0], f"x{count}" * (count > 1))]
            if lying == card
        ]

    def leads(self, count, card):
        counts = [move.partition("x")[2] or "1" for moves in self.moves_of(card) for move in moves]
        return count in counts

    def shifts_a_column(self, move):
        source, target, count = re.fullmatch(r"(\w+)-(f|t\d+)(?:x(\d+))?", move).groups()
        return len(self.pile(source)) == int(count or 1) and not self.pile(target)


CLAIMS = {
    "The game is won: there are no more moves": lambda f: naive.won(f.rules, f.piles),
    r"There is no (t\d+): the columns are t1 to t(\d+)": lambda f, name, last: (
        name not in f.names and int(last) == f.rules.columns
    ),
    r"There is no (f\d+): the foundations are f1 to f(\d+)": lambda f, name, last: (
        name not in f.names and int(last) == 4 * f.rules.decks
    ),
    r"There is no (c\d+): the cells are c1 to c(\d+)": lambda f, name, last: (
        name not in f.names and int(last) == f.rules.cells
    ),
    r"There is no c\d*: this game has no cells": lambda f: not f.rules.cells,
    "A cell holds only one card": lambda f: True,
    f"{CARD} can't go to a cell from another cell": lambda f, card: card in f.piles["cells"],
    f"{CARD} can't go to a cell from a foundation": lambda f, card: any(
        card in pile[-1:] for pile in f.piles["foundations"]
    ),
    f"{CARD} can't go to a cell: none is free": lambda f, _: None not in f.piles["cells"],
    f"{CARD} can't go there: that cell is taken": lambda f, _: any(f.piles["cells"]),
    f"{CARD} can't go in a space: spaces stay empty in this game": lambda f, _: (
        f.rules.space == "none"
    ),
    "The stock and the waste are both empty": lambda f: not f.pile("stock") + f.pile("waste"),
    r"(No|The stock is empty and no) redeal is left: this game allows (\w+) pass(?:es)?": (
        lambda f, opening, passes: (
            not f.may_redeal
            and (opening == "No" or not f.pile("stock"))
            and passes.replace("one", "1") == str(f.rules.passes)
        )
    ),
    "The stock is empty: redeal to turn the waste over": lambda f: "redeal" in f.legal,
    "The waste can't be turned over while the stock has cards": lambda f: (
        f.pile("stock") and f.may_redeal
    ),
    "Cards in the stock can't be played: draw to turn them": lambda f: "draw" in f.legal,
    f"There is no card on {PILE}": lambda f, name: not f.pile(name),
    f"{CARD} can't come back: cards stay on the foundations": lambda f, card: (
        not f.rules.take_back and any(card in pile for pile in f.piles["foundations"])
    ),
    f"Only the top card of {PILE} can be played": lambda f, name: name[0] != "t" and f.pile(name),
    "Cards move one at a time in this game, never as a run": lambda f: f.rules.runs == "none",
    rf"(\d+) cards can't move from {PILE}: it has (\d+) face up": lambda f, count, name, up: (
        int(count) > int(up) == len(f.face_up(name))
    ),
    rf"The top (\d+) cards of {PILE} are not a run: {BUILDING}(, and nothing .* base rank)?": (
        lambda f, count, name, build, but: (
            not f.is_run(f.face_up(name)[-int(count) :])
            and (build, not but) == (f.rules.build, f.rules.build_on_base)
        )
    ),
    "Part of a column can't move: only its top card, or all that is face up": lambda f: (
        f.rules.runs == "whole"
    ),
    f"{CARD} is already on {PILE}": lambda f, card, name: card in f.face_up(name),
    f"{CARD} can't go there: no card is ever played onto {PILE}": lambda f, card, name: (
        card in f.showing() and name not in f.names
    ),
    f"{CARD} can't move from one foundation to another": lambda f, card: any(
        card in pile[-1:] for pile in f.piles["foundations"]
    ),
    "Cards go to the foundations one at a time": lambda f: True,
    rf"{CARD} can't go there: it belongs on a foundation for (\w+)": lambda f, card, suit: (
        f.goes_home(card) and SUITS[suit] == card[-1]
    ),
    rf"{CARD} can't go to a foundation: (\w+) need ([\w ]+) next": lambda f, card, suit, cards: (
        not f.goes_home(card)
        and set(cards.split(" or ")) == f.needs(SUITS[suit]) == f.needs(card[-1])
    ),
    f"{CARD} can't go on {CARD}: nothing goes on the base rank": lambda f, card, top: (
        naive.rank(top) == naive.base_rank(f.rules, f.piles) and not f.rules.build_on_base
    ),
    f"{CARD} can't go on {CARD}: {BUILDING}": lambda f, card, top, build: (
        top in f.tops and not f.builds(card, top) and build == f.rules.build
    ),
    rf"{CARD} can't go in a space: only an? (\w+) can": lambda f, card, rank: (
        f.rules.space == "king"
        and naive.rank(card) != f.rules.ranks == RANKS.split().index(rank) + 1
    ),
    f"{CARD} can't go in a space: while the reserve lasts, only its top card can": lambda f, card: (
        f.rules.space == "reserve" and f.pile("reserve")
    ),
    f"{CARD} can go there by itself": lambda f, card: f.leads("1", card),
    rf"The run of (\d+) from {CARD} can go there": Facts.leads,
    f"{CARD} has nowhere to go: no foundation or column needs it": lambda f, card: (
        [] in f.moves_of(card)
    ),
    f"{CARD} can only go from one space to another": lambda f, card: any(
        moves and all(map(f.shifts_a_column, moves)) for moves in f.moves_of(card)
    ),
    r"To do that, play (\S+)": lambda f, move: move in f.legal,
    f"{CARD} is not face up on the table": lambda f, card: card not in f.showing(),
    rf"{CARD} does not lead a run of (\d+)": lambda f, card, n: card not in f.showing(int(n)),
    f"{CARD} is not on top of a column or a foundation": lambda f, card: card not in f.tops,
}


def attempts(rng, facts):
    places = [*facts.names, "w", "r", "s", "t21", "f9", "c9", *facts.tops, *facts.showing()[:30]]
    places += rng.sample(naive.pack(facts.rules), 2)
    yield from ("draw", "redeal")
    yield from (f"t1-{name}" for name in facts.names if not facts.pile(name))
    for _ in range(40):
        target = rng.choice(["", "-f", *3 * [f"-{rng.choice(places)}"]])
        yield rng.choice(places) + target + rng.choice(["", "", "", "x2", "x3"])


def test_every_refusal_is_true_and_names_no_unseen_card():
    rng, met = random.Random(1), set()
    for number in range(500):
        rules = strategies.random_rules(rng) if number % 3 else rng.choice(GAMES)
        rules = strategies.widened(rng, rules) if number % 3 == 1 else rules
        position = strategies.random_position(rng, rules, max_steps=80)
        facts, twin = Facts(position), position.view().sample(number)
        for text in attempts(rng, facts):
            try:
                assert position.parse_move(text) in facts.legal
            except cw.AmbiguousMove:
                continue
            except cw.IllegalMove as refusal:
                assert text not in facts.legal
                with pytest.raises(cw.IllegalMove) as same:
                    twin.parse_move(text)
                assert str(same.value) == str(refusal)
                for sentence in str(refusal).removesuffix(".").split(". "):
                    (found,) = filter(None, (re.fullmatch(claim, sentence) for claim in CLAIMS))
                    assert CLAIMS[found.re.pattern](facts, *found.groups()), (
                        text,
                        refusal,
                        position,
                    )
                    met.add(found.re.pattern)
    assert met == CLAIMS.keys()
