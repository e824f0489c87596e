import copy
import dataclasses
import pickle
from pathlib import Path

import pytest
from hypothesis import given

import courtyard_widget as cw
from tests.strategies import any_rules


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("Busy Aces", cw.BUSY_ACES),
        ("busy-aces", cw.BUSY_ACES),
        (" COYOTE\r\n", cw.COYOTE),
        ("40 Thieves", cw.FORTY_THIEVES),
        *((rules.title, rules) for rules in cw.GAMES.values()),
    ],
)
def test_names_are_forgiving(typed, rules):
    assert cw.Game(typed).rules == rules


@pytest.mark.parametrize("name", ["spider", "", 7, ["coyote"]])
def test_an_unknown_game_lists_the_known_ones(name):
    with pytest.raises(cw.InvalidRules, match=r"no game called .* courtyard, busy_aces"):
        cw.Game(name)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"pases": 3}, "no rule called 'pases'"),
        ({"runs": "some"}, 'runs must be one of "none", "any", "whole"'),
        ({"passes": 0}, "or None for unlimited"),
        ({"passes": True}, "whole number"),
        ({"columns": 21}, "from 1 to 20"),
        ({"turn": 1.0}, "whole number"),
        ({"take_back": "no"}, "True or False"),
        ({"name": "two\nlines"}, "one line"),
        ({"reserve": 0}, "needs a reserve"),
        ({"reserve": 45}, "needs 53 cards, and the pack has 52"),
    ],
)
def test_rules_that_cannot_work(changes, reason):
    with pytest.raises(cw.InvalidRules, match=reason):
        cw.COYOTE.replace(**changes)


@given(any_rules)
def test_rules_are_values(rules):
    copies = (
        rules.standard.replace(**rules.changes),
        pickle.loads(pickle.dumps(rules)),
        eval(repr(rules), vars(cw)),
    )
    assert {rules} == set(copies)
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.passes = 5


@pytest.mark.parametrize(
    ("changes", "heading", "words"),
    [
        ({"decks": 2}, "Aim", "104 cards"),
        ({"ranks": 8}, "Foundations", "to the eight"),
        ({"take_back": False}, "Foundations", "stays there"),
        ({"foundation_start": "card"}, "Foundations", "base"),
        ({"reserve": 5}, "Reserve", "5 cards"),
        ({"columns": 6, "staircase": True}, "Columns", "6 columns of 1 to 6 cards"),
        ({"build": "alternate"}, "Columns", "alternate colours"),
        ({"wraps": True}, "Columns", "a king goes on an ace"),
        ({"runs": "none"}, "Columns", "never a run"),
        ({"fill": "waste"}, "Spaces", "the waste's top card"),
        ({"space": "king"}, "Spaces", "only a king"),
        ({"turn": 3}, "Stock", "3 at a time"),
        ({"passes": None}, "Stock", "as often as you like"),
    ],
)
def test_the_description_follows_house_rules(changes, heading, words):
    assert words in cw.COYOTE.replace(**changes).describe()[heading]
    assert words not in cw.COYOTE.describe()[heading]


def test_the_manual_lists_every_rule():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [rule for rule in vars(cw.COYOTE) if f"\n| `{rule}` |" not in page] == []


WESTCLIFF = cw.KLONDIKE.replace(
    name="Westcliff", columns=10, staircase=False, cards_per_column=3, passes=1, space="any"
)


def test_a_named_variant_is_saved_as_a_variant_of_its_parent():
    assert (WESTCLIFF.standard, WESTCLIFF.title) == (cw.KLONDIKE, "Westcliff")
    assert '[Game "klondike"]' in str(cw.Record(WESTCLIFF, 1))
    assert WESTCLIFF.replace(decks=2).standard == cw.KLONDIKE


@given(any_rules)
def test_a_variant_keeps_its_parent_in_every_form(rules):
    named = rules.replace(name="Mine")
    position = cw.Position.deal(named, 1)
    copies = (
        named,
        copy.deepcopy(named),
        pickle.loads(pickle.dumps(named)),
        eval(repr(named), vars(cw)),
        pickle.loads(pickle.dumps(position)).rules,
        cw.Position.parse(str(position)).rules,
        cw.Record.parse(str(cw.Record(named, 1))).rules,
        cw.Record.parse(str(cw.Record(position))).rules,
    )
    assert {(twin, twin.standard) for twin in copies} == {(named, cw.CATALOGUE[rules.name])}


def test_equal_rules_are_equal_whatever_their_parents():
    others = cw.Rules(**vars(WESTCLIFF)), cw.FORTY_THIEVES.replace(**vars(WESTCLIFF))
    assert {WESTCLIFF} == set(others)
    assert vars(WESTCLIFF) == dataclasses.asdict(WESTCLIFF)


def test_rules_pickled_without_a_parent_open():
    rules = cw.Rules.__new__(cw.Rules)
    rules.__setstate__(vars(WESTCLIFF))
    assert rules == WESTCLIFF == rules.standard.replace(**rules.changes)


def test_a_pickle_from_before_a_rule_existed_gets_its_default():
    state = cw.COYOTE.replace(passes=3).__getstate__()
    del state["build_on_base"]
    (old := object.__new__(cw.Rules)).__setstate__(state)
    assert list(vars(old).items()) == list(vars(cw.COYOTE.replace(passes=3)).items())
    assert old.replace(build_on_base=False).changes == {"passes": 3, "build_on_base": False}
