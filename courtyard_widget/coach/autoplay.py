"""Autoplay, which sends home the cards that need no thought."""

from ..engine import safety
from ..engine.shortcuts import sound_shortcuts
from ..game import Game
from ..moves import Move
from ..odds.plans import awaits_card
from ..position import View


def safe_moves(view: View) -> list[Move]:
    """The moves home that provably cannot cost the game, and that set off no fill."""
    if awaits_card(view):
        return []
    shortcuts = sound_shortcuts(view.rules, view.base)
    return [
        move
        for move in view.legal_moves
        if move.to_foundation
        and safety.cannot_cost(view.state, move.code, shortcuts)
        and not view.fill_source(move)
    ]


class Autoplay:
    """Follows a player's move with the safe moves home, but never overrules the player.

    A card that was sent home and then undone, or that the player took back, stays where it is.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._serial = 0
        # By card and foundation: how many moves had been made when the card was settled.
        self._settled: dict[tuple[str | None, str], int] = {}

    def play(self, *moves: str) -> None:
        """Make a player's moves, if any, and the safe ones that follow, as one change."""
        game = self._game
        with game.batch():
            serial = game.snapshot.deal.serial
            count = game.move_count if serial == self._serial else -1
            settled = {card: when for card, when in self._settled.items() if when <= count}
            position, line, now = game.position, list(moves), game.move_count + len(moves)
            for text in moves:
                move = position.parse_move(text)
                if move.source.startswith("f"):
                    settled[position.card(move), move.source] = now
                position = position.after(move)
            while unsettled := [
                (move, card)
                for move in safe_moves(position.view())
                if (card := (position.card(move), position.destination(move))) not in settled
            ]:
                move, card = unsettled[0]
                settled[card] = now
                line.append(move)
                position = position.after(move)
            game.play(*line)
            self._serial, self._settled = serial, settled


def left_to_the_player(view: View) -> str:
    """Why autoplay leaves a card that is no use in a column, if it leaves one."""
    safe = safety.safe_cards(view.state, sound_shortcuts(view.rules, view.base))
    for move in view.legal_moves:
        card = view.card(move)
        if move.to_foundation and card and safe >> card.code & 1 and move not in safe_moves(view):
            why = "it changes which card fills the next space"
            if view.fill_source(move):
                why = "its space would fill at once"
            elif view.rules.turn > 1:
                why = "it changes which cards come up in the next pass"
            return f"Autoplay leaves {card} to you, as {why}."
    return ""
