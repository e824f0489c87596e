"""`View.after` tells what a move will do, and nothing of the cards that it turns up."""

import contextlib
import pickle
import random

import pytest

import courtyard_widget as cw


def piles(table):
    return *table.tableau, table.waste, table.reserve, table.stock, *table.foundations


def walk(name):
    position, choose = cw.Position.deal(name, 1), random.Random(1).choice
    for _ in range(120):
        if moves := position.view().useful_moves:
            yield position
            position = position.after(choose(moves))


@pytest.mark.parametrize("name", cw.GAMES)
def test_it_is_the_real_view_but_for_the_cards_turned_up(name):
    for position in walk(name):
        view = position.view()
        for move in view.legal_moves:
            ahead, real = view.after(move), position.after(move).view()
            assert ahead == view.sample(seed=1).view().after(move)
            assert ahead.unseen == view.unseen
            assert set(ahead.legal_moves) <= set(real.legal_moves)
            assert (ahead == real) == (real.unseen == view.unseen)
            assert ahead.stuck <= real.stuck
            for known, cards in zip(piles(ahead), piles(real), strict=True):
                assert all(a in (None, b) for a, b in zip(known, cards, strict=True))


@pytest.mark.parametrize("name", cw.GAMES)
def test_a_view_that_lacks_cards_can_be_used_like_any_other(name):
    view, choose = cw.Position.deal(name, 2).view(), random.Random(2).choice
    for step in range(70):
        if not view.legal_moves:
            break
        view = view.after(choose(view.useful_moves or view.legal_moves))
        guess = view.sample(seed=step)
        assert guess == cw.Position.from_dict(guess.to_dict())
        assert set(view.legal_moves) <= set(guess.legal_moves)
        assert pickle.loads(pickle.dumps(view)) == view
        assert "None" not in str(view) + view._repr_html_()
        for move in (
            "w-f",
            "w-t1",
            "r-f",
            "r-t2",
            "t1-t2",
            "t2-f",
            "t3-t1",
            "7H",
            "AS-2S",
            "t1",
            "w",
        ):
            with contextlib.suppress(cw.CourtyardError):
                view.describe(move)


def test_no_bot_or_estimate_plays_on_from_a_card_that_nobody_has_seen():
    ahead = cw.Game("coyote", 1).view().after("draw")
    assert ahead.waste == (None,)
    for ask in (cw.bots.expert, cw.odds.win_chance):
        with pytest.raises(cw.CourtyardError, match="sample"):
            ask(ahead)
