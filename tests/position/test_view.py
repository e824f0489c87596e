"""A view holds what has been seen, and no trace of the rest."""

import pickle

import pytest
from hypothesis import given

import courtyard_widget as cw
from tests.strategies import positions, rngs


def unseen_places(rules, piles):
    """Each unseen card in the dict form, as (its pile, its index)."""
    counts = [*zip(piles["tableau"], piles.get("face_down", []), strict=False)]
    counts.append((piles["reserve"], 0 if rules.open_reserve else len(piles["reserve"]) - 1))
    counts.append((piles["stock"], len(piles["stock"]) if piles["pass"] == 1 else 0))
    return [(pile, index) for pile, count in counts for index in range(count)]


@given(positions())
def test_exactly_the_unseen_cards_are_hidden(position):
    view, piles, hidden = position.view(), position.to_dict(), []
    for pile, index in unseen_places(position.rules, piles):
        hidden.append(cw.Card(pile[index]))
        pile[index] = None
    for name in ("tableau", "foundations"):
        assert [list(pile) for pile in getattr(view, name)] == piles[name]
    for name in ("reserve", "waste", "stock"):
        assert list(getattr(view, name)) == piles[name]
    assert list(view.cells) == piles.get("cells", [])
    assert view.unseen == tuple(sorted(hidden))
    assert cw.Position.from_dict(position.to_dict()).view().legal_moves == position.legal_moves


@given(positions(), rngs)
def test_reshuffling_the_unseen_cards_changes_nothing(position, rng):
    piles = position.to_dict()
    view = cw.Position.from_dict(piles).view()
    places = unseen_places(position.rules, piles)
    cards = rng.sample([pile[index] for pile, index in places], len(places))
    for (pile, index), card in zip(places, cards, strict=True):
        pile[index] = card
    twin = cw.Position.from_dict(piles)
    for trace in (
        *(hash, str, repr, pickle.dumps),
        lambda view: (view.state, view.legal_moves, view.stuck, view.way_on, view.sample(seed=3)),
    ):
        assert trace(twin.view()) == trace(view)
    assert (twin.stuck, twin.way_on) == (view.stuck, view.way_on)


@given(positions())
def test_a_sample_is_a_whole_position_that_fits_the_view(position):
    view = position.view()
    sample = view.sample(seed=1)
    assert sample.view() == view == pickle.loads(pickle.dumps(view))
    assert cw.Position.from_dict(sample.to_dict()) == sample


def test_samples_put_any_unseen_card_on_top_of_the_stock():
    view = cw.Position.deal("coyote", 1).view()
    tops = {view.sample(seed=seed).after("draw").waste[0] for seed in range(500)}
    assert tops == set(view.unseen)


def test_likely_slips_with_views_and_positions_say_what_to_do():
    view = cw.Position.deal("coyote", 1).view()
    with pytest.raises(cw.CourtyardError, match="seed must be a whole number"):
        view.sample(seed=[1])
    with pytest.raises(cw.InvalidDeal, match="not both"):
        cw.Game(view, 1)
    with pytest.raises(cw.CourtyardError, match=r"Position\.deal"):
        cw.Position("coyote", 1)
    with pytest.raises(cw.CourtyardError, match=r"not a View\.$"):
        cw.Table(view)
    assert view.pile(" Reserve") == view.reserve
