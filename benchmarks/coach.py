"""How quick the coach is, and how right, through the calls that users make.

    python -m benchmarks.coach PART [GAME ...] [--count N] [--first DEAL]

The parts are reviews, blunders, hints, endings, chances and report. Each takes all eight games
unless some are named. No deal is one that the calibration was fitted on. Times are CPU times.
"""

import argparse
import collections
import random
import re
import tempfile
import time
from pathlib import Path
from statistics import fmean, median, quantiles

import courtyard_widget as cw
from courtyard_widget.coach.grades import stake_at
from training.outcomes import gaps_by_fifth, some_of, start_of, turns_of

OVERLOOKS_ONE_IN = 8
BLUNDER = 0.15
SCREENING_SHUFFLES, SCREENING_SEED, PLACES_TRIED = 8, 99, 40
JUDGE_NODES = 3_000_000


def timed(action):
    start = time.process_time()
    return action(), time.process_time() - start


def times_in_words(seconds):
    high = quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {median(seconds):.3f} s, 95% within {high:.3f} s, slowest {max(seconds):.2f} s"


def overlooking(deal):
    """Make `greedy` turn the stock in place of one move in eight."""
    rng = random.Random(deal)

    def bot(view):
        turn = next((move for move in view.useful_moves if move.turns_stock), None)
        return turn if turn and not rng.randrange(OVERLOOKS_ONE_IN) else cw.bots.greedy(view)

    return bot


PLAYERS = {
    "greedy": lambda deal: cw.bots.greedy,
    "overlooking": overlooking,
    "textbook": lambda deal: cw.bots.textbook,
    "random": lambda deal: cw.bots.random,
}


def play_on(game, bot):
    game.play(*cw.bots.play_out(bot, game).moves)
    return game


def adds_up(review):
    end = review.chances[0].chance - review.cost + review.luck
    return abs(end - review.chances[len(review.moves)].chance) < 0.01


def reviews(name, deals, options):
    """Check the sums, and measure the rates that anchor the grades."""
    for player in options.players:
        games = [play_on(cw.Game(name, deal), PLAYERS[player](deal)) for deal in deals]
        found, seconds = zip(*(timed(game.review) for game in games), strict=True)
        real = [(r, each) for r in found for each in r.decisions if each.real]
        stake = sum(stake_at(review.chances[each.number - 1].chance) for review, each in real)
        grades = collections.Counter(review.grade for review in found)
        yield (
            f"{player}: {sum(map(adds_up, found))} of {len(found)} add up; "
            f"{times_in_words(seconds)}; rate {sum(r.cost for r in found) / stake:.4f}; "
            f"{dict(grades.most_common())}"
        )


def measured_cost(view, better, worse, pairs):
    """Let the full expert play on after each of two moves, on the same fresh shuffles."""
    gains = []
    for seed in range(pairs):
        wins = (
            cw.bots.play_out(cw.bots.expert, view.sample(seed).after(m)) for m in (better, worse)
        )
        gains.append(next(wins).won - next(wins).won)
        if len(gains) == pairs // 2 and fmean(gains) < BLUNDER / 2:
            break
    return fmean(gains)


def plant_blunder(name, deal, options):
    """Return an expert's game with one move that costs much, and that move's number.

    A rough ranking, on shuffles that no review uses, picks a likely move. The full expert's own
    games then decide whether it counts. So blunders that no ranking can see are not tried.
    """
    start = cw.Game(start_of(name, deal * 100, 2)) if options.midgame else cw.Game(name, deal)
    rng, game = random.Random(deal), play_on(start, cw.bots.expert)
    moves = game.moves
    for made in rng.sample(range(len(moves)), min(PLACES_TRIED, len(moves))):
        view = game.positions[made].view()
        if len(view.useful_moves) < 2:
            continue
        table = cw.odds.move_chances(view, playouts=SCREENING_SHUFFLES, seed=SCREENING_SEED)
        worse = min(view.useful_moves, key=lambda move: table[move].chance)
        is_likely = table[moves[made]].chance - table[worse].chance >= BLUNDER
        if is_likely and measured_cost(view, moves[made], worse, options.pairs) >= BLUNDER:
            game.go_to(made)
            game.play(worse)
            return play_on(game, cw.bots.expert), made + 1
    return None


def blunders(name, deals, options):
    """Plant one blunder in each of the expert's games that has room for one."""
    counts = collections.Counter()
    for game, number in filter(None, (plant_blunder(name, d, options) for d in deals)):
        review = game.review()
        named = {mistake.number for mistake in review.mistakes}
        counts.update(planted=1, named=int(number in named), alone=int(named <= {number}))
        counts.update(add_up=int(adds_up(review)))
        if named != {number}:
            yield f"deal {game.deal}: planted {review.decisions[number - 1]}, named {named}"
    yield f"{dict(counts)}"


def is_borne_out(hint, card):
    """Tell whether following the hints, had the draw shown a card, takes it where it was ringed."""
    piles = hint.view.sample(seed=0).to_dict()
    stock, turned = piles["stock"], min(hint.view.rules.turn, len(piles["stock"]))
    pile = next(
        pile for pile in (stock, piles.get("reserve", []), *piles["tableau"]) if card in pile
    )
    pile[pile.index(card)], stock[-turned] = stock[-turned], str(card)
    game = cw.Game(cw.Position.from_dict(piles))
    game.play("draw")
    height = len(game.view().waste)
    while (move := game.hint().move) and not move.turns_stock:
        place = game.view().destination(move) if move.source == "w" else move.source
        game.play(move)
        if len(game.view().waste) < height:
            return place in hint.marks[0]
    return False


def names_waste_card(hint):
    """Tell whether a move is kept for a seen card, which an endless stock will bring round."""
    return bool(re.search("[CDHS] (may come|comes) round again", hint.reason))


def hints(name, deals, _options):
    """Follow the hints, and look at each that holds a move back before an unseen card."""
    seconds, counts = [], collections.Counter()
    for deal in deals:
        game, hint = cw.Game(name, deal), True
        while hint:
            hint, taken = timed(game.hint)
            seconds.append(taken)
            if hint == "draw" and None in hint.view.stock and len(hint.view.useful_moves) > 1:
                counts.update(held=1, name_cards=int(bool(hint.cards)))
                counts.update(name_waste_cards=int(names_waste_card(hint)))
                if hint.cards and game.rules.passes and game.rules.turn == 1:
                    counts.update(then_played=int(is_borne_out(hint, hint.cards[0])))
            game.play(*[hint] * bool(hint))
        counts.update(games=1, charged=int(game.review().cost > 0))
    yield f"{dict(counts)}; {len(seconds)} hints: {times_in_words(seconds)}"


def endings(name, deals, _options):
    """Follow the hints from the first position of a weak game whose seen cards prove a win."""
    counts, seconds = collections.Counter(), []
    for deal in deals:
        player = PLAYERS[("greedy", "overlooking")[deal % 2]](deal)
        game, unseen = play_on(cw.Game(name, deal), player), deal % 4
        start = next((p for p in game.positions if len(p.view().unseen) <= unseen), None)
        if start is None:
            continue
        if start.view().unseen:
            is_sure = cw.odds.win_chance(start) == (1, 0, 0)
        else:
            is_sure = cw.solve(start, nodes=JUDGE_NODES).verdict == "winnable"
        if is_sure:
            game = cw.Game(start)
            seconds.append(timed(game.hint)[1])
            while (hint := game.hint()) and game.move_count < 2000:
                game.play(hint)
            counts.update(endings=1, lost=int(not game.position.won))
            if not game.position.won:
                yield f"deal {deal}: lost"
    yield f"{dict(counts)}; first hints: {times_in_words(seconds) if len(seconds) > 1 else ''}"


def chances(name, deals, options):
    """Set `cw.odds` against the results of following the hints, over the whole range."""
    claims = (
        (number, cw.odds.win_chance(turn.start, playouts=32, seed=number).chance, turn.worth)
        for number in range(len(deals))
        for turn in some_of(turns_of(name, options.first, number))
    )
    yield f"chance less wins, in each fifth: {gaps_by_fifth(claims)}"


def report(name, deals, _options):
    """Time a report on some games by `greedy`, and the same report again."""
    with tempfile.TemporaryDirectory() as folder:
        game = cw.Game(name, journal=Path(folder) / "journal.txt")
        for deal in deals:
            game.new_deal(deal)
            play_on(game, cw.bots.greedy)
        first, again = (timed(game.journal.report)[1] for _ in range(2))
    yield f"{len(deals)} games in {first:.1f} s, and again in {again:.2f} s"


PARTS = {reviews: 20, blunders: 40, hints: 5, endings: 1000, chances: 600, report: 50}
"""Each part, and how many deals of each game it takes unless told."""


def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, nargs="?", default="reviews")
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--count", type=int, help="deals of each game")
    parser.add_argument("--first", type=int, default=9_000_001, help="the first deal")
    parser.add_argument("--pairs", type=int, default=60, help="games to confirm a blunder")
    parser.add_argument(
        "--midgame", action="store_true", help="plant blunders where a win is not yet sure"
    )
    parser.add_argument("--players", nargs="+", choices=PLAYERS, default=list(PLAYERS)[:2])
    options = parser.parse_intermixed_args()
    part = parts[options.part]
    deals = range(options.first, options.first + (options.count or PARTS[part]))
    play_on(cw.Game("courtyard", 1), cw.bots.greedy).review()  # which loads the compiled code
    for name in options.names or cw.GAMES:
        for line in part(name, deals, options):
            print(f"{name}, {line}", flush=True)


if __name__ == "__main__":
    main()
