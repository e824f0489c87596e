import json
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import traitlets
from hypothesis import given

import courtyard_widget as cw
from tests.record.samples import NEARLY_WON, WINNING_MOVES
from tests.strategies import any_rules, rngs


@pytest.fixture
def game():
    return cw.Game("coyote", deal=1)


def test_play_makes_all_of_its_moves_or_none(game):
    game.play("draw")
    game.undo()
    heard = []
    game.observe(heard.append, "position")
    with pytest.raises(cw.IllegalMove) as refusal:
        game.play("2S", "draw", "redeal")
    assert "move 3 of 3" in refusal.value.__notes__[0]
    assert (game.position, game.moves, game.undone, heard) == (game.start, (), ("draw",), [])


def test_moves_are_kept_in_their_standard_form(game):
    game.play("2♠", "DRAW")
    assert game.moves == (game.start.parse_move("2S-f"), "draw")
    assert all(isinstance(move, cw.Move) for move in game.moves)


def test_undo_and_redo_stop_at_the_ends(game):
    game.undo()
    game.play("draw")
    game.redo()
    assert (game.moves, game.can_undo, game.can_redo) == (("draw",), True, False)


def test_a_new_move_forgets_what_was_undone(game):
    game.play("draw", "draw")
    game.restart()
    assert game.undone == ("draw", "draw")
    game.play("2S")
    assert not game.can_redo


@pytest.mark.parametrize("move_count", [-1, 2, 0.5, "1", None])
def test_going_to_a_move_that_was_never_made(game, move_count):
    game.play("draw")
    with pytest.raises(cw.CourtyardError, match="choose 0 to 1"):
        game.go_to(move_count)
    assert game.moves == ("draw",)


def test_a_new_deal_keeps_the_house_rules_and_forgets_the_moves():
    rules = cw.COYOTE.replace(passes=3)
    game = cw.Game(rules, deal=1)
    game.play("draw")
    game.new_deal(24)
    assert (game.position, game.deal, game.moves) == (cw.Position.deal(rules, 24), 24, ())
    assert not game.can_redo


@pytest.mark.parametrize("arguments", [(0,), (5, "spider")])
def test_a_refused_new_deal_changes_nothing(game, arguments):
    game.play("draw")
    with pytest.raises(cw.CourtyardError):
        game.new_deal(*arguments)
    assert (game.deal, game.rules, game.moves) == (1, cw.COYOTE, ("draw",))


def test_a_random_deal_can_be_dealt_again_by_its_number():
    games = [cw.Game("coyote") for _ in range(5)]
    assert len({game.deal for game in games}) > 1
    assert all(game.position == cw.Position.deal("coyote", game.deal) for game in games)


def test_a_game_from_a_position_has_no_deal_number(game):
    assert cw.Game(game.position.after("draw")).deal is None
    with pytest.raises(cw.InvalidDeal, match="not both"):
        cw.Game(game.position, deal=3)


def test_observers_hear_each_change_once_the_game_is_whole(game):
    heard = []
    game.observe(lambda change: heard.append((change.new, game.moves, game.deal)), "position")
    start = game.position
    game.play("draw", "draw")
    game.undo()
    game.redo()
    game.restart()
    game.new_deal(2)
    assert heard == [
        (start.after("draw", "draw"), ("draw", "draw"), 1),
        (start.after("draw"), ("draw",), 1),
        (start.after("draw", "draw"), ("draw", "draw"), 1),
        (start, (), 1),
        (cw.Position.deal("coyote", 2), (), 2),
    ]


def test_an_observer_may_play(game):
    game.observe(lambda _: len(game.moves) < 3 and game.play("draw"), "position")
    game.play("draw")
    assert game.position == game.start.after("draw", "draw", "draw")


def test_an_observer_that_raises_leaves_a_whole_game(game):
    revision = game.revision
    game.observe(lambda _: 1 / 0, "position")
    with pytest.raises(ZeroDivisionError):
        game.play("draw")
    assert game.position == game.start.after(*game.moves)
    assert game.revision > revision


@given(any_rules, rngs)
def test_undo_and_redo_are_exact(rules, rng):
    game = cw.Game(rules, deal=rng.randint(1, 10**6))
    history, played = [game.position], 0
    for _ in range(100):
        action = rng.random()
        if action < 0.6 and game.legal_moves:
            move = rng.choice(game.legal_moves)
            game.play(move)
            history[played + 1 :] = [history[played].after(move)]
            played += 1
        elif action < 0.8:
            game.undo()
            played = max(played - 1, 0)
        else:
            game.redo()
            played = min(played + 1, len(history) - 1)
        assert (game.position, len(game.moves)) == (history[played], played)
    assert game.start.after(*game.moves) == game.position


def test_threads_never_corrupt_a_game():
    game = cw.Game("klondike", deal=1)

    def meddle(seed):
        rng, made = random.Random(seed), 0
        for _ in range(1000):
            try:
                game.play(rng.choice(game.legal_moves))
                made += 1
            except cw.IllegalMove:
                pass  # another thread moved first
        return made

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            made = sum(pool.map(meddle, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert len(game.moves) == made
    assert game.start.after(*game.moves) == game.position


def test_the_global_random_state_is_untouched():
    before = random.getstate()
    game = cw.Game("courtyard")
    game.new_deal()
    game.new_deal(10**19)
    game.view().sample()
    game.view().sample(seed=1)
    assert random.getstate() == before


def test_playing_loads_no_compiler():
    script = """
import json, sys
import courtyard_widget as cw
from tests.record.samples import NEARLY_WON, WINNING_MOVES
game = cw.Game("coyote", deal=1)
game.play("2S", "draw")
game.status, game.view().sample(), str(game.position), repr(game)
print(json.dumps(list(sys.modules)))
"""
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert not {"numba", "numpy", "ipywidgets", "IPython"} & set(loaded)


def test_every_public_name_loads():
    assert [name for name in cw.__all__ if not hasattr(cw, name)] == []
    assert not hasattr(cw, "no_such_name")


def test_observing_what_would_never_fire_is_refused():
    with pytest.raises(cw.CourtyardError, match="'moves' can't be observed"):
        cw.Game().observe(print, ["position", "moves"])


@pytest.mark.parametrize("name", ["status", "move_count", "can_undo", "can_redo"])
def test_a_trait_can_be_linked_and_is_told_only_when_it_changes(name):
    class Dial(traitlets.HasTraits):
        value = traitlets.Any()

    game, dial, heard = cw.Game(NEARLY_WON), Dial(), []
    traitlets.dlink((game, name), (dial, "value"))
    game.observe(heard.append, name)
    for change in (lambda: game.play(*WINNING_MOVES), game.undo, game.restart, game.new_deal):
        change()
        assert dial.value == getattr(game, name)
    assert heard and all(change.old != change.new for change in heard)
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(game, name, dial.value)


def test_moves_played_as_one_are_one_undo_and_one_redo_even_tomorrow(tmp_path):
    game = cw.Game("coyote", 1, journal=tmp_path / "games.txt")
    game.play("draw")
    game.play_as_one("2S", "draw", "draw")
    game.play("draw")
    with pytest.raises(cw.IllegalMove):
        game.play_as_one("draw", "redeal")
    for each in (pickle.loads(pickle.dumps(game)), cw.Game(journal=game.journal), game):
        counts = []
        for change in (each.undo, each.undo, each.undo, each.redo, each.redo, each.redo):
            change()
            counts.append(each.move_count)
        assert counts == [4, 1, 0, 1, 4, 5]


def test_a_list_of_moves_needs_unpacking():
    with pytest.raises(cw.InvalidMove, match=r"play\(\*moves\)"):
        cw.Game().play(["draw", "draw"])
