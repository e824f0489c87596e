"""Where the coach leaves the expert's play. Stand-ins for the expert make the cases."""

import courtyard_widget as cw
from courtyard_widget._support.scheduler import run_now
from courtyard_widget.odds.plans import awaits_card
from courtyard_widget.odds.tidying import tidied_move
from tests.boards import board

from .games import played


def tidied(view, bot):
    def expert(view):
        yield
        return None if awaits_card(view) else cw.Move(bot(view))

    return run_now(tidied_move(view, expert))


def test_a_move_that_is_kept_for_no_card_is_made_before_the_draw():
    view = board(cw.ACME, "9C | 4D | 10H | 9H", reserve="KS").view()
    assert tidied(view, lambda view: "draw") == "t4-t3"


def test_a_move_that_a_card_may_need_is_kept():
    view = board(cw.KLONDIKE, "9C | 4D | 10H | KS | KD | KH | KC").view()
    assert "t1-t3" in view.useful_moves and tidied(view, lambda view: "draw") == "draw"


def test_cards_are_not_shuffled_about_before_a_draw():
    view = board(cw.FORTY_THIEVES, "KC QC | | KD | KD | KH | KH | KS | KS | 5C | 5D").view()
    assert tidied(view, lambda view: "draw" if view.tableau[1] else "t1-t2") == "draw"


def test_with_endless_passes_a_card_of_the_waste_can_be_the_reason():
    game = played("canfield", 9_000_105, cw.bots.expert, moves=6)
    hint = game.hint(wait=True)
    assert hint.reason.endswith("6D on 7C: 6H may come round again, and would need 7C.")
    assert "6H" in hint.view.waste and hint.cards == ()
