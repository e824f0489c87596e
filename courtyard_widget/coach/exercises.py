"""A game's mistakes as the questions of a lesson."""

from collections.abc import Sequence

from .._support.scheduler import Work
from ..errors import CourtyardError
from ..odds.chances import ranked
from ..record import Node, Record
from ..record.node import PARAGRAPH
from .budgets import budget
from .decisions import SMALLEST_MISTAKE, Decision, cost_in_words, forecaster_for
from .mistakes import ADVICE, diagnosis
from .words import move_in_words, plan_in_words, points


def exercises(game: Record, mistakes: Sequence[Decision]) -> Work[tuple[Record, int]]:
    """The game up to its last mistake, with every move judged at each; and the step to begin at."""
    if not mistakes:
        raise CourtyardError("This game has no clear mistake to try again.")
    record = Record(game.start) if game.deal is None else Record(game.rules, game.deal)
    record.tags["Title"] = "Find the better move"
    mistakes = sorted(mistakes, key=lambda mistake: mistake.number)
    record.add(*game.moves[: mistakes[-1].number])
    for mistake in mistakes:
        yield from _ask(record[mistake.number - 1], mistake)
    return record, mistakes[0].number - 1


def add_comment(node: Node, comment: str) -> None:
    """Unless it is there, as when a game is opened from its own review."""
    if comment not in node.comment:
        node.comment = PARAGRAPH.join(filter(None, (node.comment, comment)))


def _ask(node: Node, mistake: Decision) -> Work[None]:
    view = node.position.view()
    kind, fault = diagnosis(view, mistake.move, mistake.plan)
    made = "a " * mistake.move.turns_stock + move_in_words(view, mistake.move)
    question = (
        f"Move {mistake.number} was {made}, which cost {cost_in_words(mistake)} of your chance. "
        "Find a better one. [%ask] "
        f"[%hint {ADVICE[kind]}] [%otherwise That move was not judged.]"
    )
    # The node may hold the comment on the mistake just before.
    add_comment(node, "**Next question.** " * bool(node.comment) + question)
    node.add(mistake.move, comment=f"That was your move in the game. {fault}", mark="?")
    praise = f"The plan: {plan_in_words(view, mistake.plan)}. {ADVICE[kind]}"
    node.add(mistake.best, comment=praise, mark="!")
    choices = yield from ranked(forecaster_for(view), view, *budget().rankings[-2].playouts)
    best = next(choice for choice in choices if mistake.best in choice.plans)
    for choice in choices:
        cost, error = best.sample.above(choice.sample)
        is_as_bad = mistake.move in choice.plans or cost > mistake.cost / 2
        for move, plan in choice.plans.items():
            if node.child(move):
                continue
            if not is_as_bad and cost <= max(SMALLEST_MISTAKE / 2, 2 * error):
                verdict = "As good" if error < SMALLEST_MISTAKE else "Not clearly worse"
                node.add(move, comment=f"{verdict}: {plan_in_words(view, plan)}.", mark="!")
            elif cost > 2 * error:
                node.add(move, comment=f"That costs {points(cost, error)}.", mark="?")
            else:
                node.add(move, comment="That is not clearly better than what you played.")
