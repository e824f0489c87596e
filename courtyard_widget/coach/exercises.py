"""A game's mistakes as the questions of a lesson."""

from collections.abc import Sequence

from .._support.scheduler import Work
from ..errors import CourtyardError
from ..moves import Move
from ..odds.analysis import Analysis, Analyst
from ..odds.estimate import SMALLEST_MISTAKE
from ..odds.plans import can_be_put_back
from ..record import Node, Record
from ..record.node import PARAGRAPH
from .decisions import Decision, cost_in_words
from .mistakes import diagnosis
from .words import move_in_words, plan_in_words, points


def exercises(game: Record, mistakes: Sequence[Decision]) -> Work[tuple[Record, int]]:
    """Make a record that asks a question at each mistake. Also returns the step to begin at."""
    if not mistakes:
        raise CourtyardError("This game has no clear mistake to try again.")
    record = Record(game.start) if game.deal is None else Record(game.rules, game.deal)
    record.tags["Title"] = "Find the better move"
    mistakes = sorted(mistakes, key=lambda mistake: mistake.number)
    record.add(*game.moves[: mistakes[-1].number])
    for count, mistake in enumerate(mistakes, 1):
        which = f"Mistake {count} of {len(mistakes)}. " if len(mistakes) > 1 else ""
        yield from _ask(record[mistake.number - 1], mistake, which)
    return record, mistakes[0].number - 1


def add_comment(node: Node, comment: str) -> None:
    """Add a comment, unless it is there, as when a game is opened from its own review."""
    if comment not in node.comment:
        node.comment = PARAGRAPH.join(filter(None, (node.comment, comment)))


def _ask(node: Node, mistake: Decision, which: str) -> Work[None]:
    view = node.position.view()
    made = move_in_words(view, mistake.move)
    if mistake.move.turns_stock:
        made = f"a {made}"
    question = (
        f"{which}Move {mistake.number} was {made}, which cost {cost_in_words(mistake)} of your "
        f"chance. Find a better one. [%ask] [%hint {mistake.advice}] "
        "[%otherwise That move was not judged.]"
    )
    if node.comment:  # it holds the comment on the mistake just before
        question = f"**Next question.** {question}"
    add_comment(node, question)
    _, fault = diagnosis(view, mistake.move, mistake.plan)
    node.add(mistake.move, comment=f"That was your move in the game. {fault}", mark="?")
    praise = mistake.advice
    if len(mistake.plan) > 1:
        praise = f"The plan: {plan_in_words(view, mistake.plan)}. {praise}"
    node.add(mistake.best, comment=praise, mark="!")
    analysis = yield from Analyst().analyse(view)
    for move in view.legal_moves:
        if not node.child(move):
            _add_answer(node, move, mistake, analysis)


def _add_answer(node: Node, move: Move, mistake: Decision, analysis: Analysis) -> None:
    """Record what a learner is told about a move."""
    view = analysis.view
    if can_be_put_back(view, move):
        node.add(move, comment="No harm done, but that only puts the choice off.")
        return
    cost, error = analysis.cost(move)
    is_as_bad = mistake.move in analysis.choice(move).plans or cost > mistake.cost / 2
    if analysis.is_mistake(move):
        node.add(move, comment=f"That costs {points(cost, error)}.", mark="?")
    elif is_as_bad:
        node.add(move, comment="That is not clearly better than what you played.")
    else:
        verdict = "As good" if cost + error < SMALLEST_MISTAKE else "Not clearly worse"
        node.add(move, comment=f"{verdict}: {plan_in_words(view, analysis.plan(move))}.", mark="!")
