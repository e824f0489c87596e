"""Policies as bots, the mask of useful moves, and deals."""

import cloudpickle
import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers

import courtyard_widget as cw
from courtyard_widget.env import IDS, SolitaireEnv, as_bot


def policy(observation, mask):
    """Depends on every number in a flat observation."""
    offered = mask.nonzero()[0]
    return offered[int(observation @ np.arange(len(observation))) % len(offered)]


@pytest.mark.parametrize("name", ["coyote", "courtyard", "klondike3"])
def test_the_bot_plays_as_the_policy_does_in_its_environment(name):
    env = wrappers.FlattenObservation(gymnasium.make(IDS[name], mask="useful"))
    for row in cw.study(name, 3, player=as_bot(policy, env), n_jobs=1):
        observation, info = env.reset(options={"deal": row.deal})
        for _ in row.moves[:200]:
            observation, *_, info = env.step(policy(observation, info["action_mask"]))
        assert row.fault is None
        assert env.unwrapped.game().moves == row.moves[:200] != ()


def test_the_bot_reaches_workers_and_checkpoints(tmp_path):
    env = wrappers.FlattenObservation(gymnasium.make("Coyote-v0", mask="useful"))
    here = cw.study("coyote", 4, player=as_bot(policy, env), n_jobs=1, checkpoint=tmp_path / "a")
    env.reset()
    sent = cw.study("coyote", 8, player=as_bot(policy, env), n_jobs=2, checkpoint=tmp_path / "a")
    assert [row.moves for row in sent][:4] == [row.moves for row in here]
    assert (sent.title, sent.faults) == ("Coyote, policy", ())


def test_what_cannot_become_a_bot_is_refused():
    env = gymnasium.make("Coyote-v0")
    with pytest.raises(cw.CourtyardError, match="FrameStackObservation"):
        as_bot(policy, wrappers.FrameStackObservation(env, 2))
    with pytest.raises(cw.CourtyardError, match="as_bot takes"):
        as_bot(env, policy)
    with pytest.raises(cw.InvalidPosition, match="This environment plays"):
        as_bot(policy, env)(cw.Game("acme", 1).view())


@pytest.mark.parametrize("name", cw.GAMES)
def test_the_useful_mask_offers_useful_moves_and_always_something(name):
    env, generator = SolitaireEnv(name, mask="useful"), np.random.default_rng(1)
    _, info = env.reset(seed=1)
    for _ in range(300):
        view, actions = env.view(), info["action_mask"].nonzero()[0]
        offered = set(map(env.action_to_move, actions))
        assert offered == set(view.useful_moves) or not view.useful_moves
        assert set() < offered <= set(view.legal_moves)
        action = env.move_to_action(view.legal_moves[generator.integers(len(view.legal_moves))])
        *_, ended, _, info = env.step(action)
        assert not info["illegal"]
        if ended:
            _, info = env.reset()


@pytest.mark.parametrize("deals", [3, np.int64(3), iter([1, "2", 3]), np.arange(1, 4)])
def test_deals_are_taken_as_a_study_takes_them(deals):
    env = SolitaireEnv("coyote", deals=deals)
    assert {env.reset(seed=seed) and env.game().deal for seed in range(30)} == {1, 2, 3}


def test_a_wrapper_that_keeps_a_log_is_no_part_of_the_bot(tmp_path):
    def policy(observation, mask):
        assert observation.ndim == 1
        return mask.argmax()

    logging = gymnasium.Wrapper(gymnasium.make("courtyard_widget.env:Coyote-v0"))
    with (tmp_path / "episodes.csv").open("w") as logging.file:
        bot = as_bot(policy, gymnasium.wrappers.FlattenObservation(logging))
    assert cloudpickle.loads(cloudpickle.dumps(bot))(cw.Game("coyote", 1).view()) == "draw"
