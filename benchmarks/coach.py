"""How quick the coach is, and how right.

    python -m benchmarks.coach times
    python -m benchmarks.coach mistakes --games 100 --pairs 400
    python -m benchmarks.coach chances --games 600 [GAME ...]

The deals are none that the calibration was fitted on. `--first` chooses others.
"""

import argparse
import itertools
import math
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, stdev

import courtyard_widget as cw
from courtyard_widget._support.scheduler import finish
from courtyard_widget.coach.budgets import budget
from courtyard_widget.coach.decisions import forecaster_for, judge, worst_first
from courtyard_widget.odds.chances import ranked
from training.outcomes import gaps_by_fifth, some_of, turns_of

TURNS_A_GAME = 6
PAIRS_AT_ONCE = 20
BEYOND_DOUBT = 3.5
"""Standard errors at which no more pairs are played. It is high, as the test is made often."""


def report(measure, figure, target):
    print(f"{measure}: {figure} (target: {target})", flush=True)


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def played(bot, deal):
    game = cw.Game("courtyard", deal)
    game.play(*cw.bots.play_out(bot, game.position).moves)
    return game


def first_ranking(view):
    finish(ranked(forecaster_for(view), view, *budget().rankings[0].playouts))


def times(deals, _options):
    played(cw.bots.greedy, 1).review()
    games = [played(cw.bots.greedy, next(deals)) for _ in range(80)]
    taken = [1000 * seconds(first_ranking, p.view()) for g in games[:10] for p in g.positions[::10]]
    figure = f"median {median(taken):.0f} ms, slowest {max(taken):.0f} ms"
    report(f"The first ranking of {len(taken)} positions", figure, "100 ms")
    taken = [seconds(game.review) for game in games[10:30]]
    figure = f"median {median(taken):.2f} s, slowest {max(taken):.2f} s"
    report(f"{len(taken)} reviews, proofs included", figure, "a median of 1 s")
    with tempfile.TemporaryDirectory() as folder:
        player = cw.Game(journal=(path := Path(folder) / "journal.txt"))
        for game in games[30:]:
            player.new_deal(game.deal)
            player.play(*game.moves)
        report("A report on 50 games", f"{seconds(cw.Journal(path).report):.1f} s", "30 s")
        report("The same again", f"{seconds(cw.Journal(path).report):.2f} s", "no time")


def mistakes_of(game):
    views = [position.view() for position in game.positions]
    return worst_first(finish(judge(views, game.moves)).decisions)


def measured_cost(view, mistake, most):
    """By games that the full expert plays on after each of the two moves, on the same cards."""
    gains = []
    for seed in range(most):
        position = view.sample(seed)
        better, worse = (
            cw.bots.play_out(cw.bots.expert, position.after(move)).won
            for move in (mistake.best, mistake.move)
        )
        gains.append(better - worse)
        if len(gains) % PAIRS_AT_ONCE == 0 or len(gains) == most:
            cost, error = fmean(gains), stdev(gains) / math.sqrt(len(gains))
            if cost > BEYOND_DOUBT * error or not view.unseen:
                break
    return cost, error


def mistakes(deals, options):
    count = options.games
    greedy = (played(cw.bots.greedy, deal) for deal in deals)
    lost = list(itertools.islice((game for game in greedy if not game.position.won), count))
    worst = [(game, found[0]) for game in lost if (found := mistakes_of(game))]
    report("Lost greedy games with a named mistake", f"{len(worst)} of {count}", "90%")
    own = (mistakes_of(played(cw.bots.expert, next(deals))) for _ in range(count))
    charged = sum(any(mistake.cost >= 0.1 for mistake in found) for found in own)
    report("The expert's games charged 10 points", f"{charged} of {count}", "5% at most")
    rows = []
    for game, mistake in worst[: options.confirm]:
        view = game.positions[mistake.number - 1].view()
        rows.append((mistake.cost, *measured_cost(view, mistake, options.pairs)))
        print(
            f"  Deal {game.deal}, {mistake}; found {rows[-1][1]:.1%} ± {rows[-1][2]:.1%}",
            flush=True,
        )
    confirmed = sum(cost > 2 * error for _, cost, error in rows)
    report("Worst mistakes confirmed, by two errors", f"{confirmed} of {len(rows)}", "90%")
    print(f"Found to cost something: {sum(cost > 0 for _, cost, _ in rows)} of {len(rows)}")
    claimed, found, _ = map(fmean, zip(*rows, strict=True))
    print(f"Their mean cost: {claimed:.1%} claimed, {found:.1%} found")


def chances(_deals, options):
    for name in options.names or cw.GAMES:
        claims = (
            (number, cw.odds.win_chance(turn.start, playouts=16, seed=number).chance, turn.worth)
            for number in range(options.games)
            for turn in some_of(turns_of(name, options.first, number), TURNS_A_GAME, number)
        )
        report(f"{name}, chance less wins in each fifth", gaps_by_fifth(claims), "within 3 points")


def main():
    parts = {part.__name__: part for part in (times, mistakes, chances)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, nargs="?", default="times")
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--pairs", type=int, default=400, help="the most for one mistake")
    parser.add_argument("--confirm", type=int, help="how many of the worst mistakes to play out")
    parser.add_argument("--first", type=int, default=9_000_001, help="the first deal")
    options = parser.parse_intermixed_args()
    parts[options.part](itertools.count(options.first), options)


if __name__ == "__main__":
    main()
