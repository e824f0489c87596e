import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import courtyard_widget as cw
from tests import strategies


def opening(name="coyote"):
    return cw.Position.deal(name, 1).to_dict()


def test_keys():
    common = {"game", "tableau", "foundations", "reserve", "waste", "stock", "pass"}
    assert set(opening()) == common
    assert set(opening("klondike")) == common | {"face_down"}
    assert set(opening("canfield")) == common | {"base"}
    assert opening(cw.COURTYARD.replace(runs="any"))["rules"] == {"runs": "any"}


def test_typed_cards_and_further_keys_are_read():
    piles = json.loads(json.dumps(opening()).lower().replace("10", "t")) | {"note": "a puzzle"}
    assert cw.Position.from_dict(piles) == cw.Position.deal("coyote", 1)


def test_a_duplicate_card_is_named_with_the_missing_one():
    piles = opening()
    missing, piles["stock"][0] = piles["stock"][0], "2S"
    with pytest.raises(cw.InvalidPosition, match=rf"Duplicate.*: 2S\. Missing: {missing}\."):
        cw.Position.from_dict(piles)


@pytest.mark.parametrize(
    ("name", "changes", "reason"),
    [
        ("coyote", {"tableau": [[]] * 3}, "has 3 piles, and Coyote needs 4"),
        ("coyote", {"tableau": "2S"}, "must be a list of piles"),
        ("coyote", {"waste": "2S"}, "The waste must be a list of cards"),
        ("coyote", {"waste": ["1S"]}, "The waste: '1S' is not a card"),
        ("coyote", {"waste": ["2S"] * 10**5}, "the pack has 52"),
        ("coyote", {"foundations": [["AD"], ["AC"], ["AH"], ["AS"]]}, "AD is out of place on f1"),
        ("coyote", {"pass": 3}, "from 1 to 2"),
        ("coyote", {"base": "5"}, "start from the ace"),
        ("coyote", {"rules": ["runs"]}, "dict of changed rules"),
        ("coyote", {"rules": {"reserve": 0, "fill": "none"}}, "has no reserve"),
        ("canfield", {"base": "Z"}, "must be a rank"),
        ("klondike", {"face_down": [0]}, "each of 7 columns"),
        ("klondike", {"face_down": [1] * 7}, "face_down for t1"),
    ],
)
def test_what_is_not_a_position(name, changes, reason):
    with pytest.raises(cw.InvalidPosition, match=reason):
        cw.Position.from_dict(opening(name) | changes)


@pytest.mark.parametrize(("piles", "reason"), [({}, "must name its game"), ([], "a dict of piles")])
def test_what_is_not_a_dict_of_piles(piles, reason):
    with pytest.raises(cw.InvalidPosition, match=reason):
        cw.Position.from_dict(piles)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["AS", "", "K"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(list(vars(cw.COYOTE))), inner),
    max_leaves=8,
)


@settings(max_examples=300)
@given(st.sampled_from(list(cw.GAMES)), st.sampled_from([*opening(), "base", "rules"]), junk)
def test_junk_gives_a_position_or_a_clear_error(name, key, value):
    with contextlib.suppress(cw.CourtyardError):
        position = cw.Position.from_dict(opening(name) | {key: value})
        assert cw.Position.from_dict(position.to_dict()) == position


def second_pass(rules):
    position = cw.Position.deal(rules, 58)
    while position.pass_number == 1:
        from_waste = [move for move in position.legal_moves if move.source == "w"]
        position = position.after(from_waste[0] if from_waste else "draw")
    return position.after("draw")


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        *(("face_down", typed) for typed in (None, "facedown", "Face down", "faceDown", "hidden")),
        *(("pass", typed) for typed in (None, "Pass", "pas", "pass_number", "redeals")),
        *(("rules", typed) for typed in ("rule", "Rules", "rulse", "house_rules")),
        *(("stock", typed) for typed in (None, "stok")),
    ],
)
def test_a_missing_or_misspelt_key_is_named(key, typed):
    piles = second_pass(cw.KLONDIKE3.replace(passes=3)).to_dict()
    value = piles.pop(key)
    with pytest.raises(cw.InvalidPosition, match=key):
        cw.Position.from_dict(piles | ({typed: value} if typed else {}))


@pytest.mark.parametrize("key", ["turn", "passes", "draw"])
def test_a_rule_among_the_piles_is_refused(key):
    with pytest.raises(cw.InvalidPosition, match=f"'{key}'.*\"rules\""):
        cw.Position.from_dict(opening("klondike") | {key: 3})


@pytest.mark.parametrize("key", ["name", "title", "notes", "deal", "date", "result", "moves", 7])
@pytest.mark.parametrize("name", cw.GAMES)
def test_keys_of_the_users_own_are_ignored(name, key):
    assert cw.Position.from_dict(opening(name) | {key: 3}) == cw.Position.deal(name, 1)


@given(strategies.positions())
def test_leaving_a_key_out_never_changes_the_cards(position):
    piles = position.to_dict()
    for key in piles.keys() - {"rules", "pass"}:
        with contextlib.suppress(cw.InvalidPosition):
            assert cw.Position.from_dict({k: v for k, v in piles.items() if k != key}) == position
