"""Episodes follow the game, and give away no unseen card."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from hypothesis import given, settings

import courtyard_widget as cw
from courtyard_widget.env import SolitaireEnv
from tests import strategies

quick = settings(max_examples=60, deadline=None, derandomize=True)
SUITS = "CDHS"


def codes(cards, width=0):
    return [card.code if card else 1 for card in cards] + [0] * (width - len(cards))


def assert_shows(observation, view):
    reserve = [view.reserve] if view.rules.reserve else []
    piles = [view.stock, view.waste, *reserve, *view.foundations, *view.tableau]
    piles += [[card] if card else [] for card in view.cells]
    all_shown = {"reserve": codes(view.reserve, view.rules.reserve)}
    depth, talon = observation["tableau"].shape[1], len(observation["stock"])
    passes = view.rules.passes
    assert {key: array.tolist() for key, array in observation.items()} == {
        "tops": [codes(pile[-1:], 1)[0] for pile in piles],
        "heights": [len(pile) for pile in piles],
        "tableau": [codes(column, depth) for column in view.tableau],
        "face_down": list(view.face_down),
        "stock": codes(view.stock, talon),
        "waste": codes(view.waste, talon),
        "base": [view.base],
        "redeals": [passes - view.pass_number if passes else 127],
        **(all_shown if view.rules.open_reserve else {}),
    }


def short_game(tableau, home):
    """Busy Aces with one pack of three ranks, and nothing in the stock."""
    foundations = [[rank + suit for rank in "A23"[: home.get(suit, 3)]] for suit in SUITS]
    rules = {"decks": 1, "ranks": 3, "columns": len(tableau), "take_back": False}
    piles = {"tableau": tableau, "foundations": foundations, "stock": [], "waste": []}
    return cw.Position.from_dict({"game": "busy_aces", "rules": rules, **piles})


@quick
@given(strategies.any_rules, strategies.rngs)
def test_an_episode_is_the_game(rules, rng):
    env, game = SolitaireEnv(rules), cw.Game(rules, rng.randint(1, 64_000))
    observation, info = env.reset(options={"deal": game.deal})
    for before, move in strategies.random_walk(rng, game.position, 200):
        masked_in = map(env.action_to_move, np.flatnonzero(info["action_mask"]))
        assert sorted(masked_in) == sorted(before.legal_moves)
        observation, reward, terminated, truncated, info = env.step(env.move_to_action(move))
        game.play(move)
        assert_shows(observation, game.view())
        assert reward == game.position.cards_home - before.cards_home
        assert info["status"] == game.status
        assert (terminated, truncated, info["illegal"]) == (game.status != "playing", False, False)
        if terminated:
            break
    assert observation in env.observation_space
    assert (env.game().deal, env.game().moves) == (game.deal, game.moves)


@quick
@given(strategies.positions(), strategies.rngs)
def test_reshuffling_the_unseen_cards_changes_nothing(position, rng):
    def outputs(start):
        env = SolitaireEnv(start.rules, render_mode="ansi")
        observation, info = env.reset(options={"position": start})
        assert_shows(observation, start.view())
        refused = env.step(np.argmin(info["action_mask"]))
        return observation, info, env.action_masks(), env.render(), refused

    reshuffled = position.view().sample(rng.randrange(10**6))
    assert data_equivalence(outputs(position), outputs(reshuffled), exact=True)


def test_the_info_does_not_name_the_deal():
    _, info = SolitaireEnv().reset(options={"deal": 617})
    assert set(info) == {"action_mask", "cards_home", "illegal", "status"}


@pytest.mark.parametrize(("reward", "rewards"), [("cards", [1, 1, 0]), ("win", [0, 1, 0])])
def test_a_win_terminates_and_pays_once(reward, rewards):
    start = short_game([["3S", "2S"], []], {"S": 1})
    env = SolitaireEnv(rules=start.rules, reward=reward)
    env.reset(options={"position": start})
    steps = [env.step(env.move_to_action("t1-f")) for _ in range(3)]
    assert [step[1] for step in steps] == rewards
    assert [step[2] for step in steps] == [False, True, True]
    assert env.game().status == steps[1][4]["status"] == "won"


def test_running_out_of_moves_terminates():
    rules = cw.BUSY_ACES.replace(decks=1, ranks=3, columns=1, take_back=False)
    env = SolitaireEnv(rules)
    _, info = env.reset(options={"deal": 1})
    while info["action_mask"].any():
        _, _, terminated, _, info = env.step(np.argmax(info["action_mask"]))
    assert terminated
    assert info["status"] == "stuck"


def test_an_endless_stock_terminates_once_it_is_proved_useless():
    env, moves_left = gymnasium.make("Canfield-v0"), []
    for deal in range(1, 6):
        _, info = env.reset(options={"deal": deal})
        terminated = truncated = False
        while not (terminated or truncated):
            view = env.unwrapped.view()
            action = env.unwrapped.move_to_action((view.way_on or view.legal_moves)[0])
            _, _, terminated, truncated, info = env.step(action)
        if info["status"] == "stuck":
            assert terminated
            moves_left.append(info["action_mask"].any())
    assert any(moves_left)


def test_a_masked_out_action_only_uses_up_time():
    env = gymnasium.make("Courtyard-v0", max_episode_steps=2)
    opening, _ = env.reset(seed=1)
    for last in (False, True):
        observation, *outcome, info = env.step(env.unwrapped.move_to_action("w-f"))
        assert data_equivalence(observation, opening)
        assert (outcome, info["illegal"]) == ([0, False, last], True)
    assert env.unwrapped.game().moves == ()


def test_strict_gives_the_reason():
    env = SolitaireEnv(strict=True)
    env.reset(seed=1)
    with pytest.raises(cw.IllegalMove, match="no card on the waste"):
        env.step(env.move_to_action("w-f"))
    assert env.game().moves == ()


@pytest.mark.parametrize("action", [-1, 254, 10**30, 1.0, True, "draw", None, np.array([0, 1])])
def test_what_is_no_action_is_refused(action):
    env = SolitaireEnv()
    env.reset(seed=1)
    with pytest.raises(cw.InvalidMove, match="from 0 to 253"):
        env.step(action)


@pytest.mark.parametrize("action", [0, np.int64(0), np.uint8(0), np.array(0)])
def test_any_kind_of_integer_is_an_action(action):
    assert SolitaireEnv().action_to_move(action) == "draw"


@pytest.mark.parametrize(
    "keywords",
    [
        {"rules": {"passes": 0}},
        {"rules": "runs"},
        {"reward": "score"},
        {"strict": "no"},
        {"render_mode": "depth_array"},
        {"mask": "all"},
        *({"deals": deals} for deals in ([], 0, "617", [1, -1], range(5), range(1, 10**20))),
    ],
)
def test_bad_keywords_are_refused(keywords):
    with pytest.raises(cw.CourtyardError):
        SolitaireEnv(**keywords)


@pytest.mark.parametrize(
    "options",
    [
        617,
        {"deal": 0},
        {"Deal": 1},
        {"position": "text"},
        {"position": cw.Position.deal("acme", 1)},
        {"position": cw.Position.deal("coyote", 1), "deal": 1},
    ],
)
def test_bad_options_change_nothing(options):
    env = SolitaireEnv("coyote")
    env.reset(seed=1)
    before = env.view(), env.np_random.bit_generator.state
    with pytest.raises(cw.CourtyardError):
        env.reset(seed=2, options=options)
    assert (env.view(), env.np_random.bit_generator.state) == before


def test_a_position_that_would_overflow_the_observation_is_refused():
    start = short_game([["2S", "3S"], []], {"S": 1})
    with pytest.raises(cw.InvalidPosition, match="room for 3 cards in t1"):
        SolitaireEnv(start.rules).reset(options={"position": start})


def test_there_is_no_game_before_an_episode():
    env = SolitaireEnv()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.game()
    env.reset()
    with pytest.raises(cw.CourtyardError, match="no previous episode"):
        env.game(previous=True)


@pytest.mark.parametrize("name", cw.GAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_episode_takes_the_same_steps(name, clone):
    env, copies = SolitaireEnv(name), []
    env.reset(seed=1)
    for step in range(100):
        if step % 20 == 10:
            copies.append(clone(env))
        action = env.move_to_action(cw.bots.greedy(env.view()) or env.actions[0])
        expected = env.step(action)
        assert all(data_equivalence(twin.step(action), expected) for twin in copies)
    expected = env.reset()
    assert all(data_equivalence(twin.reset(), expected) for twin in copies)
