import dataclasses
import random
import re
import tracemalloc

import pytest

import courtyard_widget as cw
from courtyard_widget._support.scheduler import finish
from courtyard_widget.coach import reviewing
from courtyard_widget.coach.verdicts import Assessment, Verdicts
from courtyard_widget.odds import Estimate
from courtyard_widget.search import solver
from tests import naive
from tests.strategies import random_deal, random_short_rules

from .games import in_plain_sight, nearly_won, only_drawing


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr(reviewing, "PLAYOUTS", 600)


def test_the_losing_move_is_the_first_from_winnable_to_unwinnable():
    game = only_drawing()
    review = game.review()
    verdicts = [cw.solve(position).verdict for position in game.positions]
    assert review.losing_move == verdicts.index("unwinnable") == review.last_winnable + 1
    assert list(review.chances) == list(range(game.move_count + 1))
    assert f"Move {review.losing_move} lost it" in str(review)


def test_the_exported_record_keeps_the_game_and_adds_a_winning_variation():
    game = only_drawing()
    review = game.review()
    record = cw.Record.parse(str(review.record))
    played, better = record[review.last_winnable].children
    assert record.moves == game.moves
    assert review.summary in " ".join(played.comment.split())
    assert better.move == review.better_move and better.end.position.won


def test_a_loss_in_plain_sight_is_bad_play():
    game = cw.Game(in_plain_sight())
    game.play("draw")
    review = game.review()
    assert (review.losing_move, review.better_move, review.cause) == (1, "w-f", "bad play")
    assert review.record[1].mark == "?"


@pytest.mark.parametrize(
    ("chance", "cause"), [(0.28, "bad luck"), (0.2, "bad luck"), (0.4, "bad play")]
)
def test_with_cards_unseen_only_a_clearly_worse_move_is_bad_play(chance, cause):
    review = only_drawing().review()
    chances = {"chance": Estimate(chance, 0.02, 400), "played_chance": Estimate(0.25, 0.02, 400)}
    review = dataclasses.replace(review, alternative=review.alternative._replace(**chances))
    assert review.cause == cause
    assert "against 25%" in review.summary


def test_a_deal_that_was_never_winnable_blames_no_move():
    review = only_drawing(deal=1).review()
    assert (review.losing_move, review.better_move, review.cause) == (None, None, "bad deal")


@pytest.mark.parametrize(("moves", "headline"), [(0, "Still winnable"), (5, "Won")])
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
    review = finish(reviewing.review_game(game, Unsure(game.positions[lost : lost + 3])))
    assert (review.losing_move, review.cause) == (None, "unknown")
    assert (review.last_winnable, review.first_lost) == (lost - 1, lost + 3)
    assert "unknown" in review.summary and f"proved lost after move {lost + 3}" in review.summary
    assert review.record[lost].mark == ""

    review = finish(reviewing.review_game(game, Unsure(game.positions)))
    assert (review.last_winnable, review.first_lost, review.cause) == (None, None, "unknown")


def test_a_very_long_game_is_charted_from_a_sample():
    game = cw.Game("klondike", 1)
    for _ in range(1000):
        game.play(game.position.best_move("s"))
    chances = game.review().chances
    assert len(chances) <= reviewing.MAX_POINTS + 1 and max(chances) == 1000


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

    def means(words, position):
        if words in ("turned the stock", "turning the stock"):
            return [move for move in position.legal_moves if move.turns_stock]
        words = words.removeprefix("played ")
        return [
            move
            for move in position.legal_moves
            if words in (position.describe(move), f"{position.describe(move)} ({move})")
        ]

    for sentence in str(review).removesuffix(".").split(". "):
        if found := re.fullmatch(r"Move (\d+) lost it: bad (play|luck)", sentence):
            assert can_win(positions[int(found[1]) - 1]) and not can_win(positions[int(found[1])])
        elif found := re.fullmatch("You (.*), but (.*) could still win", sentence):
            before = positions[review.last_winnable]
            assert review.moves[review.last_winnable] in means(found[1], before)
            assert found[1].removeprefix("played ") != found[2]
            assert any(can_win(before.after(move)) for move in means(found[2], before))
        elif sentence == "Lost from the deal" or sentence.startswith("No line wins"):
            assert not can_win(positions[0])
        elif sentence in ("Still winnable", "No move lost the game"):
            assert can_win(positions[-1])
        elif sentence == "Won":
            assert positions[-1].won
        elif sentence.startswith("Every card had been seen"):
            assert not positions[review.last_winnable].view().unseen
        else:
            assert sentence.startswith("From the cards seen"), sentence
        kinds.add(sentence.split()[0])
    return kinds


def test_each_sentence_of_the_proof_is_true():
    rngs = map(random.Random, range(40))
    starts = [random_deal(rng, random_short_rules(rng)) for rng in rngs]
    starts += [cw.Position.deal("coyote", deal) for deal in range(1, 9)] + [in_plain_sight()]
    kinds = set()
    for start in starts:
        game = cw.Game(start)
        game.play(*cw.bots.play_out(cw.bots.random, start).moves[:150])
        kinds |= check_proof(game.review())
    assert {"Move", "You", "Lost", "Won", "Every"} <= kinds


def test_a_win_found_late_in_the_search_still_counts():
    game = only_drawing()
    lost = game.review().losing_move

    class Patchy(Unsure):
        def last_winnable(self, positions, nodes):
            yield
            return 0

    review = finish(reviewing.review_game(game, Patchy([])))
    assert review.losing_move == lost


def test_a_long_line_takes_linear_memory(monkeypatch):
    position = cw.Position.deal("klondike", 1)
    line = ((cw.Move("draw"),) * 24 + (cw.Move("redeal"),)) * 400
    solution = solver.Solution(position, "winnable", line, 1, 0)

    def solving(*_, **__):
        yield
        return solution

    monkeypatch.setattr(solver, "solving", solving)
    verdicts = Verdicts()
    tracemalloc.start()
    finish(verdicts.solve(position, 1))
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert memory < 200 * len(line)
    assert verdicts.known(position.after("draw")).line == line[1:]
