"""Headlines and grades, for made-up figures."""

import pytest

import courtyard_widget as cw
from courtyard_widget.coach.decisions import Decision, Judgement
from courtyard_widget.coach.grades import BEGINNERS_RATES, grade_of
from courtyard_widget.coach.proof import Proof
from courtyard_widget.coach.story import NOTHING_PROVED, Story
from courtyard_widget.odds import Estimate

from .games import played

DRAW = cw.Move("draw")


def lost_game(start, *changes, proof=NOTHING_PROVED):
    """Each change is a cost, which is a mistake's, and luck. Luck then takes what is left."""
    changes = [*changes, (0, sum(cost - luck for cost, luck in changes) - start)]
    decisions, chances = [], [Estimate(start, 0.01, 200)]
    for number, (cost, luck) in enumerate(changes, 1):
        kind = "drawing too soon" if cost else None
        decisions.append(Decision(number, DRAW, DRAW, (DRAW,), cost, 0.01, luck, "", kind, True))
        chances.append(Estimate(chances[-1].chance - cost + luck, 0.01, 200))
    chances[-1] = Estimate(0, 0, 0)
    views = [position.view() for position in played("courtyard", 1, moves=9).positions]
    judgement = Judgement(tuple(decisions), dict(enumerate(chances)), len(decisions))
    return Story(views, judgement, proof=proof)


@pytest.mark.parametrize(
    ("start", "changes", "headline"),
    [
        (0.8, [(0.05, 0)], "Lost mostly to the cards, though move 1 was a mistake"),
        (0.38, [(0.17, 0)], "Lost to both the cards and move 1"),
        (0.3, [(0, -0.25), (0.04, 0)], "Lost to both the cards and move 2"),
        (
            0.9,
            [(0.2, 0), (0.15, 0)],
            "Lost to both the cards and move 1",
        ),
        (0.8, [(0.05, 0), (0.5, 0)], "Lost: the game turned at move 2"),
    ],
)
def test_the_blame_is_shared_as_the_harm_was(start, changes, headline):
    assert lost_game(start, *changes).headline() == headline


def test_a_mistake_that_lost_the_game_leads_though_another_cost_more():
    story = lost_game(0.8, (0.1, 0), (0.3, 0), proof=Proof(0, 1))
    assert story.headline() == "Lost: the game turned at move 1"
    assert [mistake.number for mistake in story.mistakes] == [1, 2]


def test_a_game_is_not_said_to_turn_after_it_was_lost():
    story = lost_game(0.8, (0, 0), (0.5, 0), proof=Proof(0, 1))
    assert story.headline() == "Lost: the costliest mistake was move 2"


def test_a_grade_needs_something_to_go_by():
    beginners = 5 * BEGINNERS_RATES["busy_aces"]
    assert grade_of(cw.BUSY_ACES, beginners, stake=5, mistakes=1) == "beginner"
    assert grade_of(cw.BUSY_ACES, beginners, stake=5, mistakes=0) == "ungraded"
    assert grade_of(cw.BUSY_ACES, 0, stake=5, mistakes=0) == "expert"
    assert grade_of(cw.BUSY_ACES, 0, stake=2, mistakes=0) == "ungraded"
    assert grade_of(cw.BUSY_ACES, 1, stake=0, mistakes=1) == "careless"  # a sure win, thrown away
