"""Finding positions in which the best move is clearly best, and writing each as a lesson.

Everything is judged from the view, so no answer depends on an unseen card.
"""

import itertools
import random
from collections import deque
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from ... import bots
from ..._support.scheduler import Work
from ...bots.rules_of_thumb import FREE
from ...coach.judged import PastMistake
from ...coach.mistakes import diagnosis, explain
from ...coach.reasons import reason
from ...coach.waiting import find_hold
from ...coach.words import move_in_words, opening_of, percent, points
from ...errors import CourtyardError
from ...moves import Move
from ...odds.analysis import Analysis, Analyst
from ...odds.endings import is_ending
from ...odds.plans import can_be_put_back
from ...odds.playouts import GLANCE, ROTATIONS, at_a_glance
from ...position import Position, View
from ...record import Record
from ...rules import COURTYARD, COYOTE, Rules
from ..endings import NoPuzzle, try_an_ending

AS_GOOD, CLEARLY_WORSE = 0.015, 0.035
"""In a fresh question, every useful move costs at most the first or at least the second."""
OUTSTANDING = 0.12
"""With a lead like this at a glance, about one Klondike move in three is clearly best."""
LEAST_CHANCE = 0.15
"""A game with less than this is not worth asking about."""
SHUFFLES = 64
"""Fewer than the coach's usual, which is enough for gaps as wide as these."""

EFFORT = 120
"""After this much effort for one question, any will do. Effort is counted and not timed, so that a
seed always gives the same questions."""
MOVE_EFFORT, PLAN_EFFORT, ENDING_EFFORT, GLANCE_EFFORT, SHUFFLES_EFFORT = 0.1, 1, 2, 6, 20
"""These are about the milliseconds that each takes in Courtyard."""
MOST_POSITIONS = 20_000
"""If so many positions hold no question, the game has too few clear choices."""

GAMES_IN_HAND = 5
MOVES_BETWEEN = 8
"""Questions come from several games by turns, and well apart, so that no two look alike."""
AT_STAKE = 0.75
"""Choices matter little with a better chance than this. In Courtyard, `greedy` plays it down."""
MOVES_A_GLANCE = 6
LAST_CARDS = 10
"""With so few in Courtyard's stock, the middle game is over, and an analysis takes far longer."""

NO_ADVICE = "Compare what each move uncovers."


class Level(IntEnum):
    """How hard a question is. The value is its place on the scale of ratings."""

    EASY = 800
    """One card can move, and it should."""
    MEDIUM = 1200
    """It takes a rule of thumb, or a choice between cards."""
    HARD = 1600
    """`textbook` gets it wrong."""


class Exercise(NamedTuple):
    """A question, as a record that holds every legal move with its verdict and reason."""

    record: Record
    theme: str
    level: Level | None
    """`None` for a mistake of the learner's own, which is not rated."""
    luck: float
    """The share of the useful moves that are right, and so the chance of a guess."""
    is_draw: bool
    """Whether turning the stock is a right answer."""


class Finder:
    """Plays fresh deals, and stops at the positions that make good questions."""

    def __init__(self, rules: Rules, rng: random.Random) -> None:
        self._rules, self._rng = rules, rng
        self._effort, self._analyst = 0.0, Analyst()
        self._games: deque[Iterator[tuple[Position, Move]]] = deque()

    def find(self, level: Level, *, draw: bool) -> Work[Exercise]:
        """Find a question of a level, whose answer is or is not to draw.

        If that takes too long, take any whose answer is to move a card.
        """
        game = self._games.popleft() if len(self._games) == GAMES_IN_HAND else self._play()
        positions = itertools.islice(game, MOVES_BETWEEN, MOST_POSITIONS)
        exercise = yield from self._search(positions, level, draw)
        self._games.append(game)  # only now, as an interrupt would have ended it
        return exercise

    def _search(
        self, game: Iterator[tuple[Position, Move]], level: Level, draw: bool
    ) -> Work[Exercise]:
        self._effort, self._analyst = 0.0, Analyst()
        if draw or self._rules.passes is None:  # these have no easy questions
            level = max(level, Level.MEDIUM)
        while self._effort < EFFORT:
            if self._wants_ending(level, draw):
                position = self._ending(draw)
            else:
                position = yield from self._if_promising(*next(game), level, draw)
            if position and (exercise := (yield from self._if_clear(position, may_draw=draw))):
                return exercise
            yield None
        for position, move in game:
            is_likely = _is_likely_to_be_clear(position.view(), move)
            if is_likely and (exercise := (yield from self._if_clear(position))):
                return exercise
            yield None
        raise CourtyardError(f"The coach found no clear choice in {self._rules.title}.")

    def _wants_ending(self, level: Level, draw: bool) -> bool:
        """Tell whether the middle game has too few questions of a kind.

        Coyote's are nearly all easy, and Courtyard's hard ones are nearly all about waiting.
        """
        if self._rules == COYOTE:
            return level is not Level.EASY
        return self._rules == COURTYARD and level is Level.HARD and not draw

    def _ending(self, may_draw: bool) -> Position | None:
        self._effort += ENDING_EFFORT
        try:
            (position, answer), *_ = try_an_ending(self._rules, self._rng)[0]
        except NoPuzzle:
            return None
        return position if may_draw or not answer.turns_stock else None

    def _if_promising(
        self, position: Position, move: Move, level: Level, draw: bool
    ) -> Work[Position | None]:
        """Return a position if its likely answer is of the kind wanted. This is only a guess."""
        self._effort += MOVE_EFFORT
        view = position.view()
        answer = _outstanding_move(view) if self._rules.passes is None else move
        if not answer or len(_deciding_moves(view)) < 2:
            return None
        if level is Level.HARD and bots.has_rules_of_thumb(self._rules):
            self._effort += PLAN_EFFORT
            answer = (yield from self._analyst.best_move(view)) or move
        return position if answer.turns_stock == draw and _level(view, [answer]) is level else None

    def _if_clear(self, position: Position, *, may_draw: bool = False) -> Work[Exercise | None]:
        """Make a question of a position, if first a glance and then playouts find it clear."""
        view = position.view()
        if len(_deciding_moves(view)) < 2:
            return None
        # With an endless stock, the network's glance says too little about small differences.
        first = GLANCE if self._rules.passes else ROTATIONS
        for shuffles, effort in (first, GLANCE_EFFORT), (SHUFFLES, SHUFFLES_EFFORT):
            self._effort += effort
            analysis = yield from self._analyst.analyse(view, shuffles)
            answers = _clear_answers(analysis, is_rough=shuffles == first)
            if not answers or (answers[0].turns_stock and not may_draw):
                return None
        return (yield from _fresh(position, analysis, answers, self._analyst))

    def _play(self) -> Iterator[tuple[Position, Move]]:
        """Play deal after deal, and yield the positions to look at, each with a bot's move."""
        play = _after_a_first_look if self._rules.passes is None else _while_much_is_at_stake
        while True:
            yield from play(Position.deal(self._rules, self._rng.randrange(1, 10**12)))


def _after_a_first_look(position: Position) -> Iterator[tuple[Position, Move]]:
    """Play with an endless stock, where nothing need be decided until all of it has been seen."""
    for move in bots.play_out(bots.greedy, position).moves:
        if not move.turns_stock:  # or else there is no other move
            view = position.view()
            if None not in view.stock and not is_ending(view):  # an ending is slow to analyse
                yield position, move
        position = position.after(move)


def _while_much_is_at_stake(position: Position) -> Iterator[tuple[Position, Move]]:
    """Play a middle game, leaving out the positions that are as good as won or lost."""
    rules = position.rules
    has_rules = bots.has_rules_of_thumb(rules)
    last_cards = LAST_CARDS if has_rules else 0
    player, careless_player = (bots.textbook, bots.greedy) if has_rules else (bots.expert,) * 2
    for number in itertools.count():
        view = position.view()
        if number % MOVES_A_GLANCE == 0:
            chance = at_a_glance(view)
        bot = careless_player if chance > AT_STAKE else player
        is_late = view.pass_number == rules.passes and len(view.stock) <= last_cards
        if is_late or chance < LEAST_CHANCE or not (move := bot(view)):
            return
        if chance <= AT_STAKE:
            yield position, move
        position = position.after(move)


def from_mistake(mistake: PastMistake) -> Work[Exercise | None]:
    """Ask about a mistake from the journal, unless the coach no longer finds it clear."""
    view, analyst = mistake.position.view(), Analyst()
    analysis = yield from analyst.analyse(view)
    if not analysis.is_mistake(mistake.move):
        return None
    best = analysis.choices[0].move
    answers = [best] + [
        move
        for move in _deciding_moves(view)
        if move != best and analysis.cost(move).size <= AS_GOOD and not analysis.is_mistake(move)
    ]
    question = f"In one of your games, you chose {move_in_words(view, mistake.move)} here."
    record = yield from _written(mistake.position, analysis, answers, analyst)
    record.comment = f"{question} Find a better move. {record.comment}"
    record.tags["Title"] = "From your own games"
    is_draw = any(move.turns_stock for move in answers)
    return Exercise(record, _theme(analysis, mistake.move), None, 0.0, is_draw)


def _deciding_moves(view: View) -> list[Move]:
    """List the useful moves that are more than a turn of an endless stock."""
    is_endless = view.rules.passes is None
    return [move for move in view.useful_moves if not (is_endless and move.turns_stock)]


def _outstanding_move(view: View) -> Move | None:
    """Find a move that the network likes far better than every other, if there is a choice.

    Only one choice in 150 is clear in Klondike, and this is a hundred times quicker than analysis.
    """
    moves = _deciding_moves(view)
    if len(moves) < 2:
        return None
    *_, (second, _), (first, move) = sorted((at_a_glance(view.after(m)), m) for m in moves)
    return move if first - second >= OUTSTANDING else None


def _is_likely_to_be_clear(view: View, move: Move) -> bool:
    """Tell whether a choice is as plain as they come. `move` is what a bot would play."""
    if view.rules.passes is None:
        return _outstanding_move(view) is not None
    return len(view.useful_moves) == 2 and not move.turns_stock


def _clear_answers(analysis: Analysis, *, is_rough: bool) -> list[Move]:
    """List the right moves, best first, or none unless every other is clearly a mistake."""
    best = analysis.choices[0]
    moves = sorted(_deciding_moves(analysis.view), key=lambda move: move != best.move)
    right = [move for move in moves if analysis.cost(move).size <= AS_GOOD]
    wrong = [move for move in moves if move not in right]
    if best.move not in right or len(right) > len(wrong) or best.sample.chance < LEAST_CHANCE:
        return []
    if len(right) > 1 and any(move.turns_stock for move in right):
        return []
    for move in wrong:
        if analysis.cost(move).size < CLEARLY_WORSE or not (is_rough or analysis.is_mistake(move)):
            return []
    return right


def _level(view: View, answers: list[Move]) -> Level:
    if bots.textbook(view) not in answers:
        return Level.HARD
    has_one_card_move = sum(not move.turns_stock for move in view.useful_moves) == 1
    is_plain = has_one_card_move and bots.deciding_rule(view) in (FREE, None)
    return Level.EASY if is_plain else Level.MEDIUM


def _fresh(
    position: Position, analysis: Analysis, answers: list[Move], analyst: Analyst
) -> Work[Exercise]:
    view, moves = analysis.view, _deciding_moves(analysis.view)
    level = _level(view, answers)
    record = yield from _written(position, analysis, answers, analyst)
    chance = percent(analysis.choices[0].sample.estimate)
    record.comment = (
        f"The coach puts the chance of winning at {chance}. Find the best move. {record.comment}"
    )
    record.tags["Title"] = f"{view.rules.title} practice"  # the level would hint at the answer
    wrong = [move for move in moves if move not in answers]
    tempting = next(
        move for move in (bots.textbook(view), bots.greedy(view), *wrong) if move in wrong
    )
    assert tempting
    theme = _theme(analysis, tempting)
    return Exercise(record, theme, level, len(answers) / len(moves), answers[0].turns_stock)


def _theme(analysis: Analysis, mistake: Move) -> str:
    """Name a question for the rule of thumb that answers it, or else for the likely mistake."""
    view, best = analysis.view, analysis.choices[0].move
    if rule := _rule_for(analysis):
        return rule.name
    kind, _ = diagnosis(view, mistake, opening_of(view, analysis.plan(best)))
    return f"Avoid {kind}"


def _rule_for(analysis: Analysis) -> bots.RuleOfThumb | None:
    """Find the rule of thumb that picks a right move here, if any does."""
    view = analysis.view
    move = bots.textbook(view)
    return bots.deciding_rule(view) if move and analysis.cost(move).size <= AS_GOOD else None


def _written(
    position: Position, analysis: Analysis, answers: list[Move], analyst: Analyst
) -> Work[Record]:
    """Record every legal move, so that the solver, which would peek, is never asked."""
    view, record = analysis.view, Record(position)
    rule, best_plan = _rule_for(analysis), analysis.plan(answers[0])
    for move in answers:
        plan = opening_of(view, analysis.plan(move))
        hold = (yield from find_hold(view, analyst.best_move)) if move == "draw" else None
        is_by_rule = not bots.broken_rule(view, move)
        cited = f"\n\nThe rule: **{rule.name}**." if rule and is_by_rule else ""
        record.add(move, comment=reason(view, move, plan[1:], hold) + cited, mark="!")
    advice = []
    for move in view.legal_moves:
        if move in answers:
            continue
        if can_be_put_back(view, move):
            record.add(move, comment="That can be put back, so it only puts the choice off.")
        elif analysis.is_mistake(move):
            why = yield from explain(view, move, best_plan, analyst)
            cost = points(*analysis.cost(move))
            comment = f"That costs {cost} of the chance. {why.reason}\n\n{why.advice}"
            record.add(move, comment=comment, mark="?")
            advice.append(why.advice)
        else:
            record.add(move, comment="That costs little or nothing, but it gains no ground.")
    hint = f"{rule.name}. {rule.text} {bots.TICKET}" if rule else next(iter(advice), NO_ADVICE)
    piles = "waste" if None in view.stock or not view.stock else "waste, stock"
    record.comment = f"[%ask] [%hint {hint}] [%show {piles}]"
    return record
