"""Each kind's sentence is checked by the naive rules, for any move against the expert's plan."""

import random
import re
from typing import get_args

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach.mistakes import ADVICE, Kind, diagnosis
from courtyard_widget.coach.words import opening_of, plan_in_words
from courtyard_widget.odds.analysis import Analyst
from tests import naive

from .games import played
from .test_reasons import lead

CARD = r"\b(?:10|[2-9AJQK])[CDHS]\b"


def cards_in_reach(rules, piles):
    """The cards that turning the stock alone brings to the top."""
    tops = set(piles["waste"][-1:])
    for _ in range(60):
        for turn in {"draw", "redeal"} & set(naive.legal_moves(rules, piles)):
            piles = naive.after(rules, piles, turn)
            tops.update(piles["waste"][-1:])
    return tops


def check(position, move, plan, kind, sentence):
    rules, now, named = position.rules, position.to_dict(), re.findall(CARD, sentence)
    steps = [now]
    for step in plan:
        steps.append(naive.after(rules, steps[-1], step))
    if move.turns_stock:
        assert kind in ("passing a card by", "drawing too soon") and not plan[0].turns_stock
        if kind == "passing a card by":
            assert named[:1] == now["waste"][-1:] and ("buried" in sentence) == (move == "draw")
            assert any(step["waste"] == now["waste"][:-1] for step in steps)
        return
    card, after = lead(now, move), naive.after(rules, now, move)
    target = [] if move.target in "fc" else naive.pile(now, move.target)
    assert named[0] == card
    if kind == "playing before looking":
        assert rules.passes is None and now["stock"] and position.pass_number == 1
    elif kind == "taking a card back":
        assert naive.cards_home(after) < naive.cards_home(now)
    elif kind == "going home too soon":
        assert naive.cards_home(after) > naive.cards_home(now)
        assert ("another place" in sentence) <= (lead(now, plan[0]) == card and "-t" in plan[0])
    elif kind == "choosing the wrong place":
        assert lead(now, plan[0]) == card and plan[0].target != move.target
        assert named[1:] == target[-1:]
    elif kind == "choosing the wrong card":
        assert any(
            named[1] == lead(before, step)
            and (step.to_foundation or naive.pile(before, step.target) == target)
            for before, step in zip(steps, plan, strict=False)
        )
    elif kind == "playing in the wrong order":
        assert any(naive.pile(s, move.source) != naive.pile(now, move.source) for s in steps)
    elif kind == "filling a cell too soon":
        assert card in after["cells"] and card not in now["cells"]
    elif kind == "pinning a lone card":
        assert named[1:] == target and rules.runs == "none"
    elif kind == "spending a space too soon":
        assert not target and not move.to_foundation
    elif kind == "moving a lone card too soon":
        assert len(naive.pile(now, move.source)) == move.count
        assert named[1:] == (naive.pile(after, move.source) if now["waste"] else [])
    elif kind == "shifting the stock":
        before, later = (cards_in_reach(rules, piles) for piles in (now, after))
        assert before - later - {card} and set(named[1:]) <= before - later
    else:
        assert kind == "burying a card" and named[1:] == target[-1:]


def check_plan(position, plan, words):
    """The words, read as moves, lead where the plan does."""
    moves = list(plan)
    for words_of_step in words.split(", "):
        step, _, filler = re.fullmatch(
            rf"(.*?)( \(({CARD}) fills its column\))?", words_of_step
        ).groups()
        cards = re.findall(CARD, step)
        while position.rules.passes is None and cards and moves[0].turns_stock:
            position = position.after(moves.pop(0))
        if step.startswith("turn the stock") or not cards:
            while moves and moves[0].turns_stock:
                position = position.after(moves.pop(0))
            assert cards in ([], list(position.waste[-1:]))
        else:
            move = moves.pop(0)
            assert cards == re.findall(CARD, position.describe(move))
            assert {f"t{n}" for n in re.findall(r"column (\d+)", step)} <= {
                move.source,
                move.target,
            }
            assert step.endswith("home") == move.to_foundation
            position = position.after(move)
            assert not filler or position.pile(move.source) == (filler,)
    assert all(move.turns_stock and position.rules.passes is None for move in moves)


def test_every_kind_is_found_and_its_sentence_is_true():
    kinds, rng = set(), random.Random(1)
    for name in *cw.GAMES, "freecell":
        analyst = Analyst()
        for deal, bot in enumerate((cw.bots.greedy, cw.bots.random, cw.bots.greedy), 1):
            positions = played(name, deal, bot).positions
            for position in rng.sample(positions, min(12, len(positions))):
                view = position.view()
                if plan := opening_of(view, run_now(analyst.forecast(view)).plan):
                    check_plan(position, plan, plan_in_words(view, plan))
                    for move in [move for move in view.legal_moves if move != plan[0]][-8:]:
                        kinds.add((found := diagnosis(view, move, plan))[0])
                        check(position, move, plan, *found)
    assert kinds == set(get_args(Kind)) == set(ADVICE)
