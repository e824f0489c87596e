"""Steps a second through `gymnasium.make`, for an agent that picks any legal action."""

import argparse
import random
import statistics
import time

import gymnasium

from courtyard_widget.env import IDS

TARGET = 15_000
PEER = "Taxi"  # Gymnasium's own masked environment, which looks each step up in a table
ROUNDS = 5


def rate(env, seed, count):
    """Steps for each second of CPU time, resets and the agent's choice included."""
    rng = random.Random(seed)
    start = time.process_time()
    _, info = env.reset(seed=seed)
    for _ in range(count):
        action = rng.choice(info["action_mask"].nonzero()[0])
        _, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()
    return count / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000, help="in each round")
    count = parser.parse_args().steps
    peer = max(name for name, spec in gymnasium.registry.items() if spec.name == PEER)
    envs = {name: gymnasium.make(name) for name in (peer, *IDS.values())}
    # Interleaved, so that a busy moment slows every game alike.
    rounds = [{name: rate(env, i, count) for name, env in envs.items()} for i in range(ROUNDS)]
    rates = {name: statistics.median(rates[name] for rates in rounds) for name in envs}
    print(f"Steps a second. Target: {TARGET:,}. For scale, {peer}: {rates.pop(peer):,.0f}.")
    for name, figure in rates.items():
        print(f"{name:<17}{figure:>9,.0f}  {'met' if figure >= TARGET else 'MISSED'}")


if __name__ == "__main__":
    main()
