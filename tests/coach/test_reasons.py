"""Each reason is read as a player would read it, and its claims are checked by the naive rules."""

import random
import re
from collections import Counter

import pytest

import courtyard_widget as cw
from courtyard_widget.cards import CARDS
from courtyard_widget.coach import reasons
from tests import naive
from tests.boards import COURTYARD, board
from tests.strategies import random_position, random_rules

BY_NAME = {card.name: str(card) for card in CARDS.values()}
NAMED = r"the \w+ of \w+(?: in column \d+| in the waste| in the reserve)?"


class Claims:
    """A position, and the hints that then follow."""

    def __init__(self, position, line):
        self.view, self.rules, self.line = position.view(), position.rules, line
        self.now = position.to_dict()
        self.move = line[0]
        self.next = naive.after(self.rules, self.now, self.move)

    def card(self, words, pile):
        """The card that some words name. They must tell it from any twin on show."""
        name, place = re.fullmatch(r"the (\w+ of \w+) ?(.*)", words).groups()
        card = BY_NAME[name]
        if place:
            assert pile == {"waste": "w", "reserve": "r"}.get(
                place.split()[-1], f"t{place.split()[-1]}"
            )
        elif not pile.startswith("f"):
            on_show = [*sum(self.view.tableau, ()), *self.view.waste[-1:], *self.view.reserve[-1:]]
            assert on_show.count(card) <= 1
        return card

    def ways(self, position, card):
        return [m for m in naive.legal_moves(self.rules, position) if lead(position, m) == card]

    def check_action(self, words):
        move, cards = self.move, rf"({NAMED})( and its run)?"
        if move.to_foundation:
            found = re.fullmatch(f"Send {cards} home", words)
        elif target := naive.pile(self.now, move.target):
            verb = "Bring {} back onto" if move.source[0] == "f" else "Put {} on"
            found = re.fullmatch(f"{verb.format(cards)} ({NAMED})", words)
            assert self.card(found[3], move.target) == target[-1]
        else:
            found = re.fullmatch(f"Move {cards} into the space", words)
        assert self.card(found[1], move.source) == lead(self.now, move)
        assert bool(found[2]) == (move.count > 1)

    def check_goal(self, moves, words, goal):
        """The card can't do it now, and does it as soon as so many hints have been followed."""
        position = self.now
        for move in self.line[:moves]:
            position = naive.after(self.rules, position, move)
        last = self.line[moves]
        card = lead(position, last)
        if self.rules.decks == 1:
            assert words == f"the {cw.Card(card).name}"
        else:
            assert self.card(words, last.source) == card
        does = {
            "go home": lambda move: move.endswith("-f"),
            "go on it": lambda move: "-t" in move,
            "move": bool,
        }[goal]
        assert does(last) and not any(map(does, self.ways(self.now, card)))
        assert goal != "go on it" or last.target == self.move.target

    def check_purpose(self, words):
        """Returns the kind of claim."""
        source = self.move.source
        left = naive.pile(self.now, source)[: -self.move.count]
        seen = self.view.pile(source)[: -self.move.count]
        if found := re.fullmatch(f"so that ({NAMED}) can then (.*)", words):
            self.check_goal(1, *found.groups())
        elif found := re.fullmatch(rf"as the first of (\d+) moves that let ({NAMED}) (.*)", words):
            self.check_goal(int(found[1]), found[2], found[3])
        elif found := re.fullmatch(f"so that ({NAMED}) fills its column", words):
            filler = "w" if self.rules.fill == "waste" else "r"
            assert not left and naive.pile(self.next, source) == [self.card(found[1], filler)]
        elif words == "so that a new card fills its column":
            assert not left and not self.now["waste"]
            assert naive.pile(self.next, source) == self.now["stock"][-1:]
        elif words == "to open a space":
            assert self.next["tableau"].count([]) == self.now["tableau"].count([]) + 1
        elif words == "where it can hold another card":
            home = Counter(card for pile in self.next["foundations"] for card in pile[:-1])
            out = Counter(naive.pack(self.rules)) - home
            assert any(
                naive.builds(self.rules, self.now, c, lead(self.now, self.move)) for c in out
            )
        elif found := re.fullmatch("which empties the (waste|reserve)", words):
            assert self.now[found[1]] and not self.next[found[1]]
        elif words == "to turn up the card beneath":
            assert seen[-1] is None and naive.pile(self.next, source) == left
        elif found := re.fullmatch(f"so that ({NAMED}) can go home", words):
            assert self.card(found[1], source) == left[-1]
            assert f"{source}-f" in naive.legal_moves(self.rules, self.next)
        elif found := re.fullmatch(f"to uncover ({NAMED})", words):
            assert self.card(found[1], source) == seen[-1] == naive.pile(self.next, source)[-1]
        elif words in ("before another card buries it", "to get down through the waste"):
            assert source == "w" and left and bool(self.now["stock"]) == ("buries" in words)
        else:
            assert words == reasons.REARRANGING and source[0] in "tf" and self.move.target[0] == "t"
        return re.sub(rf"{NAMED}|\d+", "_", words)

    def check_worth(self, words):
        card, fact = re.fullmatch(r"(\w+) is worth it, as (.*)", words).groups()
        waste, ways = self.now["waste"], self.ways(self.now, card)
        assert card == waste[-1] and [card] in self.next["tableau"]
        if found := re.fullmatch(r"only (\d) cards? must go home before it", fact):
            assert self.lacks(card, int(found[1]))
        elif found := re.fullmatch(r"it lies on (\w+), which is wanted soon", fact):
            assert found[1] == waste[-2] and (self.lacks(waste[-2], 0) or self.lacks(waste[-2], 1))
        elif found := re.fullmatch(r"the stock is down to (\d+) cards?", fact):
            assert len(self.now["stock"]) == int(found[1])
        elif found := re.fullmatch(r"(\d+) more columns can still make room", fact):
            short = [column for column in self.now["tableau"] if len(column) <= 1]
            assert self.rules.runs != "none" or len(short) > int(found[1])
        else:
            assert {
                "it can go home": "w-f" in ways,
                "it can move on to another column": any("-t" in move for move in ways),
                "its twin is already buried in the waste": card in waste[:-1],
                "a low card holds up its whole suit if it is buried": cw.Card(card).rank <= 5,
                "the stock is used up": not self.now["stock"],
            }[fact]

    def lacks(self, card, count):
        """Whether a foundation of the card's suit is so many cards short of taking it."""
        card, decks = cw.Card(card), self.rules.decks
        piles = self.now["foundations"][decks * "CDHS".index(card.suit) :][:decks]
        return (card.rank - self.view.base) % self.rules.ranks - count in map(len, piles)

    def check_turn(self, hint):
        held = [move for move in self.view.useful_moves if not move.turns_stock]
        if found := re.fullmatch(f"Turn the stock to ({NAMED}), which can go (.*)\\.", hint.reason):
            position, line = self.now, list(self.line)
            while line[0].turns_stock:
                position = naive.after(self.rules, position, line.pop(0))
            assert line[0].source == "w" and cw.Card(position["waste"][-1]).name in found[1]
            assert (found[2] == "home") == line[0].to_foundation
        elif self.move == "redeal":
            assert hint.reason.startswith("Turn the waste over")
        else:
            assert hint.reason.startswith("Draw, as nothing") == (not held)
            assert not held or any(self.view.card(move) in hint.reason for move in held)
        assert set(hint.cards) <= set(self.view.unseen)
        assert all(card in hint.reason for card in hint.cards)

    def check(self, hint):
        if self.move.turns_stock:
            return self.check_turn(hint)
        assert hint.cards == ()
        sentence, _, worth = hint.reason.removesuffix(".").partition(": ")
        action, purpose = sentence.split(", ")
        self.check_action(action)
        if worth:
            self.check_worth(worth)
        return self.check_purpose(purpose)


def lead(position, move):
    move = cw.Move(move)
    return None if move.turns_stock else naive.pile(position, move.source)[-move.count]


def checked_claims(game):
    hints = []
    while hint := game.hint(wait=True):
        hints.append(hint)
        game.play(hint)
    claims = set()
    for made, hint in enumerate(hints):
        try:
            claims.add(Claims(game.positions[made], game.moves[made:]).check(hint))
        except (AssertionError, TypeError) as error:
            raise AssertionError(f"{hint.reason}\n{game.positions[made]}") from error
    return claims


@pytest.mark.parametrize("name", cw.GAMES)
def test_every_reason_is_true(name):
    claims = set().union(
        *(checked_claims(cw.Game(name, deal)) for deal in (1, 4)[: 3 - cw.GAMES[name].decks])
    )
    assert len(claims) > 5


def test_every_reason_is_true_under_any_rules():
    for seed in range(25):
        rng = random.Random(seed)
        checked_claims(cw.Game(random_position(rng, random_rules(rng, ranks=(4, 5, 7)))))


def test_a_card_that_can_go_home_already_is_not_the_purpose():
    view = board(COURTYARD, "JC | 9D 8D 7D | KS", home="10C 6D").view()
    reason = reasons.reason(view, cw.Move("f1-t1"), [cw.Move("t2-f")])
    assert reason.endswith("the jack of clubs, where it can hold another card.")


def test_twins_are_told_apart():
    view = board(COURTYARD, "8D 7D | 8D | KS", home="7D").view()
    assert reasons.reason(view, cw.Move("t1-t2")) == (
        "Put the seven of diamonds on the eight of diamonds in column 2, "
        "so that the eight of diamonds in column 1 can go home."
    )


def with_next_card(view, card):
    """A game that looks like a view, in which the next draw shows a card."""
    piles = view.sample(seed=0).to_dict()
    stock = piles["stock"]
    stock[stock.index(card)], stock[-1] = stock[-1], str(card)
    return cw.Game(cw.Position.from_dict(piles))


def test_a_card_that_a_move_is_kept_for_does_go_where_it_is_ringed():
    game, held, named = cw.Game("courtyard", 5), 0, 0
    while game.view().stock and held < 20:
        hint = game.hint(wait=True)
        if hint == "draw" and len(hint.view.useful_moves) > 1:
            held, named = held + 1, named + bool(hint.cards)
            for card in hint.cards[:2]:
                supposed = with_next_card(hint.view, card)
                supposed.play("draw")
                while len(supposed.view().waste) > len(hint.view.waste):
                    supposed.play(move := supposed.hint(wait=True).move)
                    assert move != "draw"
                place = move.target if move.source == "w" else move.source
                assert place in (*hint.marks[0], "f")
        game.play(hint)
    assert named >= 0.8 * held > 0
