"""How well and how fast the bots play, on deals that nothing was tuned on.

The default run is a quick look. Judge the rates of winning by `--deals 1000` or more.
"""

import argparse
import math
import time

import courtyard_widget as cw

FIRST_DEAL = 5_000_001
STRENGTH = {
    "courtyard": (0.95, "plain playouts 55%"),
    "forty_thieves": (0.30, "no peer known"),
    "coyote": (0.97, "playing every move about 90%"),
    "klondike3": (0.48, "lonelybot 47.6%"),
}


class Timed:
    """A bot that notes the CPU time of each of its moves."""

    def __init__(self, bot):
        self.bot, self.seconds = bot, []

    def __call__(self, view):
        start = time.process_time()
        move = self.bot(view)
        self.seconds.append(time.process_time() - start)
        return move


def report(name, figure, target, met):
    print(f"{name:<44}{figure:>16}  target {target}  {'met' if met else 'MISSED'}", flush=True)


def expert(game, count):
    positions = [cw.Position.deal(game, FIRST_DEAL + i) for i in range(count)]
    name = f"expert, {game}, {count:,} deals"
    if game == "coyote":
        positions = [p for p in positions if cw.solve(p).verdict == "winnable"]
        name = f"expert, coyote, {len(positions):,} winnable of {count:,}"
    bot = Timed(cw.bots.expert)
    start = time.process_time()
    rate = sum(cw.bots.play_out(bot, position).won for position in positions) / len(positions)
    seconds = (time.process_time() - start) / len(positions)
    figure = f"{rate:.1%} ± {math.sqrt(rate * (1 - rate) / len(positions)):.1%}"
    if game in STRENGTH:
        target, peer = STRENGTH[game]
        report(name, figure, f"{target:.0%} ({peer})", rate >= target)
    else:
        print(f"{name:<44}{figure:>16}")
    report("  a game", f"{seconds:.3f} s", "1 s", seconds <= 1)
    slowest = max(bot.seconds)
    report("  its slowest move", f"{1000 * slowest:.0f} ms", "100 ms", slowest < 0.1)


def greedy(count):
    options = {"player": cw.bots.greedy, "n_jobs": 1, "progress": False}
    cw.study("courtyard", range(1, 11), **options)
    start = time.process_time()
    study = cw.study("courtyard", range(FIRST_DEAL, FIRST_DEAL + count), **options)
    rate = count / (time.process_time() - start)
    name = f"greedy, courtyard, wins {study.win_rate:.1%}"
    report(name, f"{rate:,.0f} games/s", "5,000", rate >= 5000)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(STRENGTH))
    parser.add_argument("--deals", type=int, default=100, help="ten times as many of Coyote")
    options = parser.parse_args()
    cw.bots.warm_up()
    greedy(20_000)
    for game in options.games:
        expert(game, options.deals * (10 if game == "coyote" else 1))


if __name__ == "__main__":
    main()
