"""A judged game in a few sentences: where it turned, and whether by a move or by a card."""

import math
from collections.abc import Sequence

from .._support.wording import counted
from ..odds.estimate import SMALLEST_MISTAKE, Estimate, is_calibrated
from ..position import View
from .decisions import Decision, Judgement, worst_first
from .grades import Grade, grade_in_words, grade_of
from .proof import Proof
from .words import listed, move_in_words, percent, what_you_did

NOTHING_PROVED = Proof()
TELLING = 0.1
"""The smallest change in the chance that a story mentions, other than a mistake's."""
CLEAR_LUCK = 2
"""Standard errors. A smaller fall in the chance is not put down to the card that turned up."""
MINOR = 1 / 3
"""The cards alone get the blame only if the moves did less than this share of the harm."""
UNCALIBRATED = (
    "Under these rules the chances are not calibrated, so they serve only to compare moves, "
    "and there is no grade."
)


class Story:
    """The words at the head of a review.

    `proof` counts only in a game that is lost. `is_oversight` tells whether its losing move passed
    over a safe one.
    """

    def __init__(
        self,
        views: Sequence[View],
        judgement: Judgement,
        moves_by_bots: int = 0,
        proof: Proof = NOTHING_PROVED,
        is_oversight: bool = False,
    ) -> None:
        self._proof = proof if judgement.is_lost else NOTHING_PROVED
        self._oversight = self._proof.losing_move if is_oversight else None
        self._views, self._judgement, self._moves_by_bots = views, judgement, moves_by_bots
        self._decisions, self._chances = judgement.decisions, judgement.chances
        self._is_calibrated = is_calibrated(views[0].rules)
        self.mistakes = sorted(
            worst_first(self._decisions), key=lambda each: each.number != self._proof.losing_move
        )
        """Any that lost the game, and then the costliest first."""

    @property
    def grade(self) -> Grade:
        judgement, rules = self._judgement, self._views[0].rules
        return grade_of(rules, judgement.cost, judgement.stake, len(self.mistakes))

    @property
    def is_due_to_play(self) -> bool:
        """Whether the moves did more to lose the game than the cards did."""
        if any(self._is_decisive(mistake) for mistake in self.mistakes):
            return True
        is_measurable = bool(self.mistakes) or self._judgement.cost >= TELLING
        return is_measurable and self._judgement.cost > -self._judgement.luck

    def headline(self) -> str:
        if not self._decisions:
            return "No move yet"
        worst = self.mistakes[0].number if self.mistakes else None
        if self._views[-1].won:
            return f"Won, despite move {worst}" if worst else "Won, with no clear mistake"
        if not self._judgement.is_lost:
            if worst:
                return f"So far, the costliest was move {worst}"
            return f"No clear mistake up to move {self._judgement.moves_judged}"
        if self._proof.first_lost == 0:
            lost = "Lost: no play could have won this deal"
            return f"{lost}, though move {worst} was a mistake" if worst else lost
        if not worst:
            is_gradual = self._is_calibrated and self.is_due_to_play
            return "Lost little by little" if is_gradual else "Lost, with no clear mistake"
        is_due_to_play = self.is_due_to_play or not self._is_calibrated
        if not is_due_to_play and self._are_moves_minor():
            return f"Lost mostly to the cards, though move {worst} was a mistake"
        if self._proof.losing_move not in (None, worst) or self._was_lost_before(worst):
            return f"Lost: the costliest mistake was move {worst}"
        if is_due_to_play:
            return f"Lost: the game turned at move {worst}"
        return f"Lost to both the cards and move {worst}"

    def summary(self) -> str:
        if not self._decisions:
            start = f"Your chance of winning is {percent(self._chances[0])}."
            return start if self._is_calibrated else UNCALIBRATED
        sentences = [self._worst_mistake()]
        if self._is_calibrated:
            sentences += self._course(), grade_in_words(self.grade)
        elif not all(estimate.exact for estimate in self._chances.values()):
            sentences.append(UNCALIBRATED)
        if (judged := self._judgement.moves_judged) < len(self._decisions):
            sentences.append(f"From move {judged + 1} on, this game was too hard to judge in time.")
        if self._moves_by_bots:
            sentences.append(
                f"A bot made {self._moves_by_bots:,} of the moves, which are charged to nobody."
            )
        return " ".join(filter(None, sentences))

    def fall(self, mistake: Decision) -> str:
        """Word what a mistake did to the chance, as a clause."""
        before = self._chances[mistake.number - 1]
        after = Estimate(before.chance - mistake.cost, mistake.error, int(mistake.error > 0))
        if not after.exact:  # so that the figures differ by the cost as it is shown
            rounded = round(before.chance, 2) - round(mistake.cost, 2)
            after = after._replace(chance=max(rounded, 0.0))
        if mistake.number == self._oversight:
            return "passing over a safe move lost the game"
        if not self._is_calibrated and not (before.exact and after.exact):
            return "another move was clearly better"
        return f"your chance of winning fell from {percent(before)} to {percent(after)}"

    def _was_lost_before(self, number: int) -> bool:
        return self._proof.first_lost is not None and self._proof.first_lost < number

    def _are_moves_minor(self) -> bool:
        """Tell whether the moves cost little, both of the chance that was left and beside luck."""
        costly = (mistake for mistake in self.mistakes if mistake.cost >= SMALLEST_MISTAKE)
        shares = (each.cost / self._chances[each.number - 1].chance for each in costly)
        share_lost = 1 - math.prod(1 - share for share in shares)
        cost, luck = self._judgement.cost, self._judgement.luck
        return share_lost < MINOR and cost < MINOR * (cost - luck)

    def _is_decisive(self, mistake: Decision) -> bool:
        """Tell whether a mistake lost the game, or most of a chance that was worth having."""
        if mistake.number == self._proof.losing_move:
            return True
        return mistake.cost >= max(self._chances[mistake.number - 1].chance / 2, TELLING)

    def _worst_mistake(self) -> str:
        if not self.mistakes:
            is_costly = self._is_calibrated and self._judgement.cost >= TELLING
            return "No one move stands out, but small costs added up." if is_costly else ""
        worst = self.mistakes[0]
        view = self._views[worst.number - 1]
        did = what_you_did(view, worst.move)
        if worst.kind == "passing a card by":
            did += f" without playing {view.waste[-1]}"
        elif worst.move.turns_stock and not worst.best.turns_stock:
            did += f" without playing {move_in_words(view, worst.best)}"
        sentence = f"{did}, and {self.fall(worst)}."
        if others := len(self.mistakes) - 1:
            return f"{sentence} You made {counted(others, 'other mistake', one='one')}."
        return sentence

    def _course(self) -> str:
        """Say what else shaped the game."""
        start, last = self._chances[0], self._chances[len(self._decisions)]
        if self._views[-1].won:
            return "" if self.mistakes else f"Your chance was {percent(start)} at the start."
        if not self._judgement.is_lost:
            return f"Your chance was {percent(start)} at the start, and is now {percent(last)}."
        if self.is_due_to_play:
            return ""
        blow = min(self._decisions, key=lambda decision: decision.luck)
        cards = self._turned_up(blow)
        before, after = self._chances[blow.number - 1], self._chances[blow.number]
        is_telling = blow.luck <= -TELLING and bool(cards)
        if not is_telling and self._proof.first_lost != 0:
            return f"Your chance was {percent(start)} at the start, and no one card decided it."
        if not is_telling or blow.luck > -CLEAR_LUCK * math.hypot(before.error, after.error):
            return f"Your chance was {percent(start)} at the start."
        before = before._replace(chance=after.chance - blow.luck)
        return (
            f"The worst luck came at move {blow.number}, when {cards} turned up "
            f"and your chance fell from {percent(before)} to {percent(after)}."
        )

    def _turned_up(self, decision: Decision) -> str:
        before, after = self._views[decision.number - 1 : decision.number + 1]
        cards = list(before.unseen)
        for card in after.unseen:
            cards.remove(card)
        return listed(cards, "and") if cards else ""
