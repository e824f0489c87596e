import pytest

import courtyard_widget as cw

from .games import in_plain_sight, nearly_won, passing_by, played


def test_the_lesson_asks_for_the_better_move_at_each_mistake():
    review = played("courtyard", 110, moves=12).review()
    mistakes = sorted(review.mistakes, key=lambda mistake: mistake.number)
    lesson = review.lesson()
    assert [question.step + 1 for question in lesson.questions] == [m.number for m in mistakes]
    assert lesson.step == mistakes[0].number - 1 and len(mistakes) > 1
    for mistake in mistakes:
        lesson.go(mistake.number - 1)
        assert lesson.answer(mistake.move).verdict == "wrong"
        lesson.resume()
        assert lesson.answer(mistake.best).verdict == "right"
    assert lesson.solved == len(mistakes)
    assert lesson.check() == []
    assert cw.Record.parse(str(lesson.record)) == lesson.record


@pytest.mark.usefixtures("few_playouts")
def test_it_accepts_any_move_that_is_as_good_and_none_that_is_clearly_worse():
    review = passing_by().review()
    lesson, verdicts = review.lesson(), []
    for mistake in review.mistakes:
        chances = cw.odds.move_chances(review.positions[mistake.number - 1], playouts=100)
        for move, estimate in chances.items():
            lesson.go(mistake.number - 1)
            verdict = lesson.answer(move).verdict
            behind = chances[mistake.best].chance - estimate.chance
            assert verdict == "right" or behind
            assert verdict == "wrong" or behind < 0.1
            verdicts.append((verdict, move == mistake.best))
    assert ("right", False) in verdicts and ("wrong", False) in verdicts


def test_with_every_card_seen_it_accepts_just_the_winning_moves():
    game = cw.Game(start := in_plain_sight())
    game.play("draw")
    lesson = game.review().lesson()
    for move in start.legal_moves:
        lesson.go(0)
        wins = cw.solve(start.after(move)).verdict == "winnable"
        assert lesson.answer(move).verdict == ("right" if wins else "wrong")


def test_a_game_without_a_mistake_makes_no_lesson():
    with pytest.raises(cw.CourtyardError, match="no clear mistake"):
        cw.Game(nearly_won()).review().lesson()
