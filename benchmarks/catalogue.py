"""The solver and the bots over the whole catalogue, and FreeCell beside fc-solve.

python -m benchmarks.catalogue [--write] [--bots 10]    every game; --write keeps the win counts
python -m benchmarks.catalogue --freecell               needs Debian's freecell-solver-bin
python -m benchmarks.catalogue --solvitaire PATH        our verdicts against its own
"""

import argparse
import json
import subprocess
import time
from collections import Counter

import courtyard_widget as cw
from benchmarks import solvitaire
from courtyard_widget.rules.catalogue import WIN_COUNTS_FILE

NODES = 1_000_000
"""For each deal. It takes about a second, and repeats exactly."""
FIRST_DEALS, MOST_DEALS, ENOUGH_NODES = 10, 1000, 2_000_000
SOLVITAIRE_PLAYS = """
freecell two_cell_freecell bakers_game king_only_bakers_game seven_by_four kingcell stronghold
beleaguered_castle streets_and_alleys somerset british_canister fan trigon
"""
VERDICTS = "winnable", "unwinnable", "unknown"


def verdicts_of(rules):
    """The verdicts of the deals from 1 up. Their number doubles until enough nodes are spent."""
    verdicts, nodes, wanted = [], 0, FIRST_DEALS
    while len(verdicts) < wanted:
        solution = cw.solve(cw.Position.deal(rules, len(verdicts) + 1), nodes=NODES)
        verdicts.append(solution.verdict)
        nodes += solution.nodes
        if len(verdicts) == wanted and nodes < ENOUGH_NODES * (10 if rules.name in cw.GAMES else 1):
            wanted = min(2 * wanted, MOST_DEALS)
    return verdicts


def every_game(bot_deals, write):
    counts, total = {}, Counter()
    for name, rules in cw.CATALOGUE.items():
        verdicts = verdicts_of(rules)
        counts[name] = [verdicts.count(verdict) for verdict in VERDICTS]
        total["decided"] += 1 - verdicts.count("unknown") / len(verdicts)
        wins = Counter()
        for deal, verdict in enumerate(verdicts[:bot_deals], 1):
            start = cw.Position.deal(rules, deal)
            winners = [
                b for b in (cw.bots.greedy, cw.bots.expert) if cw.bots.play_out(b, start).won
            ]
            wins.update(bot.__name__ for bot in winners)
            total.update(by_a_bot=bool(winners), missed=bool(winners) and verdict != "winnable")
        total.update(wins)
        behind = " BEHIND" * (wins["expert"] < wins["greedy"])
        print(f"{name:<26}{counts[name]!s:<18}{dict(wins)}{behind}", flush=True)
    print(f"Decided, as the mean of the games (target 85%): {total['decided'] / len(counts):.1%}")
    print(f"Greedy won {total['greedy']} deals, and the expert {total['expert']}.")
    print(f"Of {total['by_a_bot']} that a bot won, the solver missed {total['missed']} (under 1%).")
    if write:
        WIN_COUNTS_FILE.write_text(json.dumps(counts) + "\n", "utf-8")


def freecell():
    cw.solve(cw.Game("freecell", 1))
    microsoft = [cw.Position.parse(f"ms{deal}", "freecell") for deal in range(1, 32_001)]
    started = time.perf_counter()
    verdicts = [cw.solve(position).verdict for position in microsoft]
    others = {deal: verdict for deal, verdict in enumerate(verdicts, 1) if verdict != "winnable"}
    seconds = time.perf_counter() - started
    print(f"Microsoft's 32,000 in {seconds:.0f} s. Not won (target: only 11982, lost): {others}")

    first, last = 5_000_001, 5_010_000
    fresh = [cw.Position.parse(f"ms{deal}", "freecell") for deal in range(first, last + 1)]
    started = time.perf_counter()
    won = sum(cw.solve(position).verdict == "winnable" for position in fresh)
    ours, started = time.perf_counter() - started, time.perf_counter()
    command = f"freecell-solver-range-parallel-solve {first} {last} 10000 -l lg"
    subprocess.run(command.split(), check=True, capture_output=True)
    theirs = time.perf_counter() - started
    print(f"{won:,} of 10,000 won in {ours:.1f} s; fc-solve takes {theirs:.1f} s.")
    print(f"That is {theirs / ours:.2f} times its speed (target 0.5, and aim 2).")


def against_solvitaire(binary):
    for name in SOLVITAIRE_PLAYS.split():
        positions = [cw.Position.deal(name, deal) for deal in range(7_000_001, 7_000_021)]
        ours = [cw.solve(position, nodes=NODES).verdict for position in positions]
        theirs, _ = solvitaire.solve_all(binary, positions, 1, streamlined=False)
        pairs = Counter(zip(ours, theirs, strict=True))
        won, lost = pairs["winnable", "winnable"], pairs["unwinnable", "unwinnable"]
        clashes = pairs["winnable", "unwinnable"] + pairs["unwinnable", "winnable"]
        print(f"{name:<26}both win {won}, both lose {lost}; {clashes} contradicted", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bots", type=int, default=10, help="deals of each game for the bots")
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--freecell", action="store_true")
    parser.add_argument("--solvitaire", help="the path of its binary")
    options = parser.parse_args()
    if options.freecell:
        freecell()
    elif options.solvitaire:
        against_solvitaire(options.solvitaire)
    else:
        every_game(options.bots, options.write)


if __name__ == "__main__":
    main()
