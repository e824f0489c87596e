"""The environments keep Gymnasium's contract."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import courtyard_widget as cw
from courtyard_widget.env import IDS, SolitaireEnv


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", cw.GAMES)
def test_check_env_has_no_complaint(game):
    env = gymnasium.make(f"courtyard_widget.env:{IDS[game]}").unwrapped
    assert env.rules == cw.GAMES[game]
    check_env(env)


def test_ids_and_action_counts_are_pinned():
    assert {name: gymnasium.make(name).action_space.n for name in IDS.values()} == {
        "Courtyard-v0": 254,
        "BusyAces-v0": 254,
        "FortyThieves-v0": 192,
        "Coyote-v0": 188,
        "Acme-v0": 44,
        "Canfield-v0": 640,
        "Klondike-v0": 591,
        "Klondike3-v0": 591,
    }


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_wrappers_match_a_single_environment(mode):
    settings = {"max_episode_steps": 15, "rules": {"passes": 3}}
    envs = gymnasium.make_vec("Coyote-v0", 2, vectorization_mode=mode, **settings)
    single = gymnasium.wrappers.Autoreset(gymnasium.make("Coyote-v0", **settings))
    try:
        _, infos = envs.reset(seed=[4, 5])
        single.reset(seed=5)
        for _ in range(40):
            actions = envs.action_space.sample(tuple(infos["action_mask"]))
            observations, rewards, _, truncated, infos = envs.step(actions)
            observation, reward, _, cut, info = single.step(actions[1])
            assert observations in envs.observation_space
            assert data_equivalence({k: v[1] for k, v in observations.items()}, observation)
            assert (rewards[1], truncated[1]) == (reward, cut)
            assert np.array_equal(envs.call("action_masks")[1], info["action_mask"])
        assert envs.call("game", previous=True)[1].move_count == 15
    finally:
        envs.close()


def test_a_seed_fixes_the_series_of_deals():
    def deals(seed):
        env = SolitaireEnv("coyote", deals=range(100, 10_000))
        return [env.reset(seed=seed if i == 0 else None) and env.game().deal for i in range(5)]

    assert deals(1) == deals(1) != deals(2)
    assert len(set(deals(1))) == 5
    assert all(100 <= deal < 10_000 for deal in deals(1))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_its_own_way(clone):
    env = SolitaireEnv("klondike")
    env.reset(seed=1)
    twin = clone(env)
    step = twin.step(0)
    assert env.game().moves == ()
    assert data_equivalence(env.step(0), step)


def test_rendering(capsys):
    env = gymnasium.make("Coyote-v0", render_mode="ansi")
    env.reset(options={"deal": 1})
    text = str(cw.Position.deal("coyote", 1).view())
    assert env.render() == text
    gymnasium.make("Coyote-v0", render_mode="human").reset(options={"deal": 1})
    assert capsys.readouterr().out.strip() == text.strip()


def test_frames_keep_one_size_and_show_only_what_was_seen():
    env = gymnasium.make("Klondike-v0", render_mode="rgb_array")
    start = cw.Position.deal("klondike", 1)
    env.reset(options={"position": start.view().sample(seed=1)})
    twin = env.render()
    env.reset(options={"position": start})
    first = env.render()
    for _ in range(30):
        env.step(env.unwrapped.move_to_action(cw.bots.greedy(env.unwrapped.view())))
    last = env.render()
    assert (first.dtype, first.shape[2], first.shape) == (np.uint8, 3, last.shape)
    assert np.array_equal(first, twin)
    assert not np.array_equal(first, last)


def test_it_needs_no_import_and_no_compiler():
    run = python(
        "import gymnasium, sys\n"
        "env = gymnasium.make('courtyard_widget.env:BusyAces-v0'); env.reset(); env.step(0)\n"
        "assert 'numba' not in sys.modules"
    )
    assert (run.returncode, run.stderr) == (0, "")


def test_without_gymnasium_the_error_says_what_to_install():
    run = python("import sys; sys.modules['gymnasium'] = None; import courtyard_widget.env")
    assert run.stderr.strip().endswith("need Gymnasium: pip install gymnasium")
