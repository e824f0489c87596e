import pickle
import random
import re
import tracemalloc
from types import SimpleNamespace

import pytest

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.coach.review import NOT_TO_BLAME, review_game
from courtyard_widget.coach.verdicts import Assessment, Verdicts
from courtyard_widget.coach.words import move_in_words
from courtyard_widget.search import solver
from tests import naive
from tests.strategies import random_deal, random_short_rules

from .games import in_plain_sight, nearly_won, only_drawing, passing_by, played, reviewed

quick = pytest.mark.usefixtures("few_playouts")


@quick
def test_the_losing_move_is_the_first_from_winnable_to_unwinnable():
    game = only_drawing()
    review = game.review()
    verdicts = [cw.solve(position).verdict for position in game.positions]
    assert review.losing_move == verdicts.index("unwinnable") == review.last_winnable + 1
    assert list(review.chances) == list(range(game.move_count + 1))
    assert f"move {review.losing_move} lost it" in str(review)


@quick
def test_the_exported_record_keeps_the_game_and_adds_a_winning_variation():
    game = only_drawing()
    review = game.review()
    record = cw.Record.parse(str(review.record))
    made, better, *_ = record[review.last_winnable].children
    assert record.moves == game.moves
    assert review.verdict in " ".join(made.comment.split())
    assert review.mistakes
    for mistake in review.mistakes:
        assert mistake.reason in " ".join(record[mistake.number].comment.split())
        assert record[mistake.number - 1].child(mistake.best)
    assert cw.Lesson(record).check() == []
    assert better.move == review.better_move and better.end.position.won


def test_a_loss_in_plain_sight_is_bad_play():
    game = cw.Game(in_plain_sight())
    game.play("draw")
    review = game.review()
    assert (review.losing_move, review.better_move, review.cause) == (1, "w-f", "bad play")
    assert review.record[1].mark == "?"


def test_it_leads_with_the_three_worst_mistakes_and_its_figures_are_the_charts():
    review = reviewed("courtyard", 110)
    costs = [mistake.cost for mistake in review.mistakes]
    first, *worst, last = str(review).splitlines()
    assert costs == sorted(costs, reverse=True) and len(costs) > 3 == len(worst)
    turn = review.mistakes[0]
    before = review.chances[turn.number - 1].chance
    assert first.startswith(f"Lost: the game turned at move {turn.number}. You ")
    assert f"fell from {before:.0%} to {round(100 * before) - round(100 * turn.cost)}%" in first
    assert f"Grade: {review.grade}" in first and last == review.verdict
    for line, mistake in zip(worst, review.mistakes, strict=False):
        assert line.startswith(f"Move {mistake.number} cost about {100 * mistake.cost:.0f} points")
        assert mistake.kind in line and mistake.reason in line
        assert str(review).count(mistake.advice) == 1
    assert review.cause == "bad play"


def test_a_loss_that_no_move_made_likelier_is_put_down_to_the_cards():
    review = reviewed("coyote", 3)
    assert not review.mistakes and "worst luck" in review.summary
    assert review.luck == pytest.approx(-review.chances[0].chance, abs=0.03)
    review = only_drawing().review()
    assert "luck" not in str(review)
    assert review.cost >= sum(mistake.cost for mistake in review.mistakes) > 0


@quick
def test_a_game_that_hindsight_alone_could_have_saved_is_bad_luck():
    games = (played("klondike3", deal, cw.bots.expert) for deal in range(1, 20))
    lost = (g for g in games if not g.position.won and cw.solve(g.start).verdict == "winnable")
    reviews = (game.review() for game in lost)
    review = next(review for review in reviews if review.losing_move)
    assert (review.cause, review.mistakes) == ("bad luck", ())


@quick
def test_a_record_is_reviewed_as_its_game_is():
    game = passing_by()
    assert cw.Record.parse(str(game.record)).review().decisions == game.review().decisions


def test_a_deal_that_was_never_winnable_blames_no_move():
    review = only_drawing(deal=1).review()
    assert (review.losing_move, review.better_move, review.cause) == (None, None, "bad deal")
    assert reviewed("coyote", 3).headline == "Lost: no play could have won this deal"


@pytest.mark.parametrize(
    ("moves", "headline"), [(0, "No move yet"), (5, "Won, with no clear mistake")]
)
def test_a_game_that_is_not_lost_has_no_losing_move(moves, headline):
    game = cw.Game(nearly_won())
    game.play(*["t1-f", "t1-f", "t1-f", "t2-f", "t2-f"][:moves])
    review = game.review()
    assert (review.losing_move, review.cause, review.headline) == (None, None, headline)
    assert review.chances[moves].chance == 1
    assert "<img" in review._repr_html_()


class Unsure(Verdicts):
    """A solver whose budget runs out on certain positions."""

    def __init__(self, positions):
        super().__init__()
        self.too_hard = positions

    def solve(self, position, *budget):
        if position in self.too_hard:
            return Assessment("unknown")
        return (yield from super().solve(position, *budget))


def test_without_proof_the_review_says_only_what_is_known():
    game = only_drawing()
    lost = game.review().losing_move
    review = run_now(review_game(game, Unsure(game.positions[lost : lost + 3])))
    assert (review.losing_move, review.last_winnable, review.first_lost) == (
        None,
        lost - 1,
        lost + 3,
    )
    assert check_proof(review) == {"could be won", "proved lost"}
    assert review.record[lost].mark != "?"

    review = run_now(review_game(game, Unsure(game.positions)))
    assert (review.last_winnable, review.first_lost, review.cause) == (None, None, "unknown")
    assert review.mistakes and "could not tell" in review.verdict


@quick
def test_a_very_long_game_is_judged_whole():
    game = cw.Game("klondike", 1)
    for _ in range(2000):
        game.play(game.position.best_move("s"))
    review = game.review()
    assert len(review.decisions) == max(review.chances) == 2000
    assert pickle.loads(pickle.dumps(review)).record == review.record


def check_proof(review):
    """Check each sentence against a search of its own, and return the kinds of sentence."""
    positions, kinds = review.positions, set()

    def can_win(position):
        moves = cw.solve(position, nodes=10**7)
        assert moves.verdict != "unknown"
        piles = position.to_dict()
        for move in moves.moves:
            assert move in naive.legal_moves(position.rules, piles)
            piles = naive.after(position.rules, piles, move)
        return naive.won(position.rules, piles)

    def at(words):
        return positions[0 if words == "at the start" else int(words.removeprefix("after move "))]

    verdict = review.verdict.removesuffix(NOT_TO_BLAME).strip()
    for sentence in filter(None, verdict.removesuffix(".").split(". ")):
        sentence = sentence.removeprefix("With hindsight, ")
        if found := re.fullmatch(r"move (\d+) (lost it): (.*) wins, and (.*) does not", sentence):
            before = positions[int(found[1]) - 1]
            played, line = review.moves[int(found[1]) - 1], list(review.alternative.line)
            assert found[4] == move_in_words(before.view(), played)
            assert not can_win(before.after(played))
            while found[3].startswith("the stock's") and line[0].turns_stock:
                before = before.after(line.pop(0))
            assert found[3].endswith(move_in_words(before.view(), line[0]))
            assert can_win(before.after(line[0]))
        elif found := re.fullmatch("(the game) (can still be won|could be won) (.*)", sentence):
            assert can_win(at(found[3]))
        elif found := re.fullmatch("(It is) (proved lost) (.*)", sentence):
            assert not can_win(at(found[3]))
        else:
            found = re.fullmatch("(no line) (wins) from the start", sentence)
            assert not can_win(positions[0])
        kinds.add(found[2])
    assert review.headline.startswith("Won") == positions[-1].won == (not review.verdict)
    assert not (review.headline.startswith("Lost") and can_win(positions[-1]))
    return kinds


@quick
def test_each_sentence_of_the_proof_is_true():
    rngs = map(random.Random, range(20))
    starts = [random_deal(rng, random_short_rules(rng)) for rng in rngs]
    starts += [cw.Position.deal("coyote", deal) for deal in range(1, 5)] + [in_plain_sight()]
    kinds = set()
    for start in starts:
        game = cw.Game(start)
        game.play(*cw.bots.play_out(cw.bots.random, start).moves[:150])
        kinds |= check_proof(game.review())
    assert {"lost it", "wins"} <= kinds


@quick
def test_a_win_found_late_in_the_search_still_counts():
    game = only_drawing()
    lost = game.review().losing_move

    class Patchy(Unsure):
        def last_winnable(self, positions, nodes):
            yield
            return 0

    review = run_now(review_game(game, Patchy([])))
    assert review.losing_move == lost


def test_a_long_line_takes_linear_memory(monkeypatch):
    position = cw.Position.deal("klondike", 1)
    line = ((cw.Move("draw"),) * 24 + (cw.Move("redeal"),)) * 400
    solution = SimpleNamespace(verdict="winnable", moves=line)

    def solving(*_, **__):
        yield
        return solution

    monkeypatch.setattr(solver.api, "solving", solving)
    verdicts = Verdicts()
    tracemalloc.start()
    run_now(verdicts.solve(position, 1))
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert memory < 200 * len(line)
    assert verdicts.known(position.after("draw")).line == line[1:]


@quick
def test_a_reviewed_record_that_is_reviewed_again_repeats_no_comment():
    record = only_drawing().review().record
    assert record.review().record == record


def test_a_bots_mistakes_are_not_called_yours_nor_excused():
    game = cw.Game(in_plain_sight())
    game.play_as("bot", "draw")
    review = game.review()
    assert review.summary.endswith("A bot made 1 of the moves, which are charged to nobody.")
    assert review.decisions[0].reason == "A bot or a quick hint chose this."
    assert (review.cost, review.luck) == (0, -1)
