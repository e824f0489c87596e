"""What can become of a game: its states, and the events that move it from one to another.

The scores, the list of earlier games and what the table says about a game all come from here.
Looking at a game, by Replay or in a review, is no event: nothing is written until a move is made.
"""

import enum
from typing import Literal

Result = Literal["not played", "in progress", "won", "given up"]


class State(enum.Enum):
    """Each state has the result that it scores as, a label for lists, and news for the table."""

    DEALT = "not played", "Not played", ""
    WAITING = "in progress", "In progress", ""
    FORKED = (
        "in progress",
        "In progress, in two notebooks",
        "Another notebook has played this game too. Each keeps its own moves, and it scores once.",
    )
    WON = "won", "Won", "You have won this game already, and it scores only once."
    SET_ASIDE = "given up", "Given up", "A new deal has replaced this game. Play on to keep it."
    GIVEN_UP = "given up", "Given up", "This game was given up. If you win it now, the win counts."
    REOPENED = "given up", "In progress again", "This game counts as given up until you win it."
    WON_WITH_HELP = "given up", "Won with help", "This game counts as given up until you win it."
    WON_BY_BOT = "not played", "Won by a bot", ""
    BORROWED = "not played", "In progress, not scored", ""
    BORROWED_WIN = "not played", "Won, not scored", ""

    def __init__(self, result: Result, label: str, news: str) -> None:
        self.result: Result = result
        self.label = label
        self.news = news

    __hash__ = object.__hash__  # An enum's own hash is slow enough to delay a long journal.


class Event(enum.Enum):
    MOVE = "The player makes a move."
    WIN = "The player wins, or leaves while Finish is on offer."
    BOT_WIN = "The game is won with moves by a bot."
    BORROWED_MOVE = "A move is made after moves that came with someone else's record."
    BORROWED_WIN = "Such a move wins."
    REPLACE = "A new deal replaces the game."
    MOVE_ON = "The player makes a move in another game under the same rules."
    COME_BACK = "The player comes back to the game."
    KEEP = "The game goes on in a notebook that did not give it up."
    FORK = "The game is now in progress in more than one notebook."
    UNFORK = "The game is now in progress in only one."

    __hash__ = object.__hash__


_NOT_PLAYED = [state for state in State if state.result == "not played"]
_IN_PROGRESS = [state for state in State if state.result == "in progress"]
_GIVEN_UP = [state for state in State if state.result == "given up"]

_TABLE = [
    # From these states, this event leads to this state. Any other event changes nothing.
    (_NOT_PLAYED, Event.MOVE, State.WAITING),
    (_NOT_PLAYED, Event.BOT_WIN, State.WON_BY_BOT),
    (_NOT_PLAYED, Event.BORROWED_MOVE, State.BORROWED),
    (_NOT_PLAYED, Event.BORROWED_WIN, State.BORROWED_WIN),
    (_IN_PROGRESS, Event.WIN, State.WON),
    (_IN_PROGRESS, Event.BOT_WIN, State.WON_WITH_HELP),
    (_IN_PROGRESS, Event.REPLACE, State.SET_ASIDE),
    ([State.WAITING], Event.FORK, State.FORKED),
    ([State.FORKED], Event.UNFORK, State.WAITING),
    ([State.SET_ASIDE], Event.COME_BACK, State.WAITING),
    ([State.SET_ASIDE], Event.MOVE_ON, State.GIVEN_UP),
    ([State.REOPENED], Event.REPLACE, State.GIVEN_UP),
    (_GIVEN_UP, Event.MOVE, State.REOPENED),
    (_GIVEN_UP, Event.WIN, State.WON),
    ([State.GIVEN_UP, State.REOPENED], Event.BOT_WIN, State.WON_WITH_HELP),
    (_GIVEN_UP, Event.KEEP, State.WAITING),
]
TRANSITIONS = {(state, event): after for states, event, after in _TABLE for state in states}
