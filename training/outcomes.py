"""Games played by the hints, which show what a position is worth, with little noise."""

import itertools
import math
import random
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.odds.analysis import Analyst
from courtyard_widget.odds.estimate import is_digging_out
from courtyard_widget.odds.plans import awaits_card
from courtyard_widget.search.expert.playout import play_each, unseen_cards

TRIES = 100
"""Deals set aside for each game, among which to find its start."""
STARTS = 1, 2, 3, 1, 2, 3, None
"""The fifth of the range in which each game starts, in turn, or `None` for the deal."""
GLANCE = 8
"""Nodes for the plan by which a position is judged at a glance."""
OTHER_CARDS = 12
"""Shuffles that a card is compared with, to tell its luck."""
LUCK_SHARE = 0.5
"""Luck is itself judged with noise, so taking out half of it leaves less noise than all."""


class Turn(NamedTuple):
    """The moves from one new card to the next."""

    start: cw.View
    worth: float
    """1 if the game was won, else 0, less the luck of this turn's card and of all later ones."""


def at_a_glance(view: cw.View, shuffles: int = 1, seed: int = 0) -> float:
    """The network's chance, after one hurried plan. A card that is awaited is turned up first."""
    unseen = np.tile(unseen_cards(view.rules, view.state), (shuffles, 1))
    orders = np.random.default_rng(seed).permuted(unseen, axis=1)
    return fmean(play_each(view.rules, view.state, orders, GLANCE, int(awaits_card(view))).results)


def start_of(name: str, first_deal: int, number: int) -> cw.Position:
    """Find a start whose chance is in one of the middle fifths, where few positions are.

    They come from weak bots' games, as reviewed positions will.
    """
    first, fifth = first_deal + number * TRIES, STARTS[number % len(STARTS)]
    rng = random.Random(first)
    if fifth is None:
        return cw.Position.deal(name, first)
    for deal in range(first, first + TRIES):
        start, bot = (
            cw.Position.deal(name, deal),
            rng.choice([cw.bots.greedy] * 3 + [cw.bots.random]),
        )
        moves = cw.bots.play_out(bot, start, seed=deal).moves
        view = start.after(*moves[: rng.randint(0, len(moves))]).view()
        if int(5 * at_a_glance(view)) == fifth:
            break
    # How long the bot lasted says something of the unseen cards, so they are dealt afresh.
    return view.sample(deal)


def turns_of(name: str, first_deal: int, number: int) -> list[Turn]:
    """Luck is 0 on average, however poor the network. So taking it out takes out only noise."""
    position = start_of(name, first_deal, number)
    analyst = Analyst(allowance=math.inf)
    outcome = cw.bots.play_out(lambda view: run_now(analyst.best_move(view)), position)
    views, lucks = [position.view()], []
    for count, move in enumerate(outcome.moves):
        end, position = position.view().after(move), position.after(move)
        if awaits_card(end):
            views.append(position.view())
            usual = at_a_glance(end, OTHER_CARDS, seed=1000 * number + count)
            lucks.append(LUCK_SHARE * (at_a_glance(views[-1]) - usual))
    worths = itertools.accumulate(reversed(lucks), float.__sub__, initial=float(outcome.won))
    return list(map(Turn, views, reversed(list(worths))))


def some_of(turns: list[Turn]) -> list[Turn]:
    """Pick the first turn in each tenth of the range, so that no game counts for much more.

    The last few cards of two decks are fitted apart, so they get their own picks. The choice never
    depends on what comes later, which would favour the wins or the losses.
    """
    firsts: dict[tuple[int, bool], Turn] = {}
    for turn in turns:
        tenth = int(10 * at_a_glance(turn.start))
        firsts.setdefault((tenth, is_digging_out(turn.start)), turn)
    return list(firsts.values())


def gaps_by_fifth(claims: Iterable[tuple[float, float, float]]) -> str:
    """Chance less worth, in points, from the number of a game, a chance and its worth.

    A game's claims in a fifth count as one observation, as they share a result. One more game
    that is wholly wrong is counted in the error, or a run of wins would look certain.
    """
    fifths: list[dict[float, list[float]]] = [{} for _ in range(5)]
    for number, chance, worth in claims:
        fifths[min(int(5 * chance), 4)].setdefault(number, []).append(chance - worth)
    gaps = []
    for games in (fifth.values() for fifth in fifths):
        if len(games) < 10:
            gaps.append("too few")
            continue
        size = sum(map(len, games))
        mean = sum(map(sum, games)) / size
        error = math.hypot(*(sum(each) - mean * len(each) for each in games), size / len(games))
        gaps.append(f"{100 * mean:+.1f} ± {100 * error / size:.1f}")
    return ", ".join(gaps)
