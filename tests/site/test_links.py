"""A game as an address, and back."""

import random
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.record.scanning import MAX_CHARACTERS
from courtyard_widget.widget.site.links import follow, links_to, query_of

HOUSE = cw.COYOTE.replace(passes=3, name='Zoë\'s "<b>" & #1')


def packed(text):
    return "record=" + urlsafe_b64encode(zlib.compress(text)).decode()


def opened(query, fragment=""):
    follow(game := cw.Game("acme", 5), query, fragment)
    return game


@given(st.sampled_from([*cw.CATALOGUE.values(), HOUSE]), st.integers(1, 10**9), st.integers(0, 12))
def test_a_link_gives_the_deal_or_the_whole_game(rules, deal, length):
    game, rng = cw.Game(rules, deal), random.Random(deal)
    for _ in range(length):
        game.play(*rng.sample(game.legal_moves, min(1, len(game.legal_moves))))
    link = links_to(game.snapshot)
    assert opened(link["query"], link["deal"]).position == game.start
    whole = opened(link["query"], link["game"])
    assert (whole.rules, whole.deal, whole.moves) == (rules, deal, game.moves)


def test_cards_with_no_number_go_in_the_fragment():
    game = cw.Game(cw.Position.deal(HOUSE, 2).after("draw"))
    game.play("draw")
    link = links_to(game.snapshot)
    assert opened(link["query"], link["deal"]).position == game.start
    assert opened(link["query"], link["game"]).position == game.position


def test_a_link_is_read_as_people_and_mail_programs_change_it():
    game = cw.Game("busy_aces", 2)
    assert opened({"game": "Busy Aces", "deal": " 2", "fbclid": "x"}).position == game.position
    game.play("draw")
    fragment = links_to(game.snapshot)["game"]
    for changed in (
        fragment.replace("=", "%3D"),
        f"{fragment}).",
        f"{fragment[:20]}%20{fragment[20:]}",
    ):
        assert opened({}, changed).moves == game.moves


def test_a_link_that_is_cut_short_anywhere_is_refused():
    game = cw.Game("coyote", 2)
    game.play("draw", "draw")
    fragment = links_to(game.snapshot)["game"]
    for length in range(1, len(fragment)):
        with pytest.raises(cw.InvalidRecord, match="cut short"):
            opened({}, fragment[:length])


@pytest.mark.parametrize(
    ("query", "fragment", "reason"),
    [
        ({"game": "__import__('os')"}, "", "a game that this site does not have"),
        ({"game": "coyote", "deal": "two"}, "", "two"),
        ({"game": "coyote", "deal": "9" * 5000}, "", "deal"),
        ({"game": "coyote", "deal": "2", "rules": "wings=2"}, "", "wings"),
        ({}, "<img src=x>♥", "damaged"),
        ({}, packed(b"\xff\xfe"), "damaged"),
        ({}, packed(b"my-games.txt"), "Line 1"),
        ({}, packed(b'[Game "coyote"] [Deal "2"] t1-t1'), "Line 1"),
        ({}, packed(b" " * (MAX_CHARACTERS + 9)), "too long"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_link_is_refused_and_changes_nothing(tmp_path, query, fragment, reason):
    game = cw.Game("coyote", 1, journal=tmp_path / "journal.txt")
    game.play("draw")
    before = game.snapshot, game.journal.path.read_bytes()
    with pytest.raises(cw.CourtyardError, match=reason):
        follow(game, query, fragment)
    assert (game.snapshot, game.journal.path.read_bytes()) == before


@pytest.mark.parametrize("is_stuck", [False, True])
def test_a_reload_finds_the_game_in_hand(tmp_path, is_stuck):
    game = cw.Game("courtyard", 1, journal=tmp_path / "journal.txt")
    game.play(*cw.bots.play_out(cw.bots.greedy, game.position).moves[: None if is_stuck else 5])
    assert (game.status == "stuck") == is_stuck
    again = cw.Game(journal=game.journal.path)
    follow(again, query_of(game.snapshot), "")
    assert (again.position, again.moves) == (game.position, game.moves)


@pytest.mark.parametrize("has_moves", [False, True])
def test_a_game_that_a_friends_link_replaces_is_offered_back(tmp_path, has_moves):
    game = cw.Game("coyote", 1, journal=tmp_path / "journal.txt")
    game.play("draw")
    game.switch("acme")
    friends = cw.Game("coyote", 2)
    friends.play(*["draw"] * has_moves)
    link = links_to(friends.snapshot)

    table = cw.Table(cw.Game(journal=game.journal.path))
    table.game.winnable = True
    follow(table.game, link["query"], link["game"], table.stage.catch_up)
    assert table.game.position == friends.position and table.game.winnable
    table.stage.turns.run(table.stage.catch_up)
    assert table.stage.describe()["strips"]["dealer"]["text"] == "Coyote, deal 1, at move 1."
    table.close()
