"""What the page shows beside a lesson's cards: the words, the buttons and the move list."""

from collections.abc import Iterator
from typing import Any

from ...cards import with_symbols
from ...lessons.attempt import Attempt
from ...lessons.judging import WON
from ...lessons.notes import caption
from ...record import Node
from ..controls import GAP, Control
from ..history import MAX_LISTED
from .prose import listed_piles, to_html

BACK_ICON = "M15 5l-7 7 7 7"
FORWARD_ICON = "M9 5l7 7-7 7"
NEXT_ICON = "M5 5l7 7-7 7M13 5l7 7-7 7"

HEADLINES = {
    "right": "Right",
    "wrong": "Wrong",
    "playable": "Playable, but not the answer",
    "unknown": "Not the answer",
}
HEADLINES_WITHOUT_ANSWER = HEADLINES | {"playable": "Playable", "unknown": "Not judged"}
"""A handout does not hold the answer, so it can't say that a move is not the answer."""
NEXT_LESSON = Control("next_lesson", "Next lesson")
JUDGING = "Asking the solver. The first time, that can take a little while."
FREE_PLAY = "Try whatever you like. The lesson keeps your place."
PLAY_ON = " Play on, or go back to the lesson to see its way."


def toolbar(attempt: Attempt) -> list[Control]:
    """List the controls that step through a lesson."""
    has_moved, onward = bool(attempt.now.move), attempt.can_go_forward
    free = [Control("free", "Play freely", enabled=attempt.asking)] if attempt.scores else []
    return [
        Control("back", "Back", icon=BACK_ICON, key="z", enabled=has_moved),
        Control("forward", "Forward", icon=FORWARD_ICON, key="y", enabled=onward),
        Control(
            "next",
            "Next comment",
            icon=NEXT_ICON,
            key="n",
            enabled=onward or attempt.ends_variation,
        ),
        GAP,
        *free,
        Control("rules", "Rules"),
    ]


def words(attempt: Attempt) -> tuple[str, str, str]:
    """Return the tone, the headline and the HTML of what there is to read now."""
    now, node, feedback = attempt.now, attempt.node, attempt.now.feedback
    note = attempt.notes[node]
    if feedback is WON:
        return "right", "You won", to_html((not now.detour and note.text) or WON.text)
    if now.awaits_solver:
        return "plain", "One moment", to_html(JUDGING)
    piles = _piles_on_show(attempt)
    if (now.detour or now.free) and not feedback:
        return "plain", "Playing freely", to_html(FREE_PLAY) + piles

    html = to_html(node.intro) + to_html(note.text or (feedback.text if feedback else "")) + piles
    if now.detour and feedback:
        has_other_way = feedback.verdict == "right" and node.children
        html = to_html(feedback.text + (PLAY_ON if has_other_way else "")) + piles
    elif attempt.asking:
        html += "".join(to_html(f"**Hint:** {hint}") for hint in attempt.hints)

    if feedback:
        lacks_answer = now.missed and not now.missed.children
        headlines = HEADLINES_WITHOUT_ANSWER if lacks_answer else HEADLINES
        return feedback.verdict, headlines[feedback.verdict] + _what_next(attempt), html
    if attempt.asking:
        return "question", "Your move", html
    if now.before and now.move:
        return "plain", f"{node.number}. {now.before.describe(now.move)}{node.mark}", html
    return "plain", "", html


def _piles_on_show(attempt: Attempt) -> str:
    """List the piles that the latest comment asked to show."""
    if attempt.position.won:
        return ""
    noted = (node for node in reversed(attempt.node.path()) if node.comment)
    return listed_piles(attempt.notes[next(noted, attempt.record)], attempt.position.view())


def _what_next(attempt: Attempt) -> str:
    """End a verdict's headline, if the learner is at a question again."""
    if not attempt.asking:
        return ""
    if attempt.now.missed not in (None, attempt.node):
        return ". Try again, or answer the next"
    return ". Your move again"


def buttons(attempt: Attempt, *, has_next: bool) -> list[Control]:
    """List the buttons under the words. They keep their places, so none slides away."""
    now = attempt.now
    is_away = now.detour or now.free
    if now.missed:
        back = "Try again"
        onward = Control("forward", "See why", enabled=attempt.can_go_forward)
    else:
        back = "Back to the main line" if attempt.forks and not is_away else "Back to the lesson"
        can_go_on = attempt.can_go_forward or attempt.ends_variation
        onward = Control("next", "Continue", enabled=can_go_on)
    if has_next and attempt.is_at_end:
        onward = NEXT_LESSON
    moving = [Control("resume", back, enabled=bool(now.missed or is_away or attempt.forks)), onward]
    if not attempt.scores:
        return moving
    return [
        Control("answer", "Show answer", enabled=attempt.can_show_answer),
        Control("hint", "Hint", enabled=bool(attempt.asking or now.missed) and attempt.has_hint),
        *moving,
    ]


def move_list(attempt: Attempt) -> dict[str, Any]:
    """Describe the slider and the moves, which stop at an open question so as not to answer it."""
    here = attempt.node
    ids = {node: index for index, node in enumerate(attempt.notes)}
    listed = list(_in_reading_order(attempt))
    middle = next((index for index, (node, *_) in enumerate(listed) if node is here), 0)
    listed = listed[max(0, middle - MAX_LISTED) : middle + MAX_LISTED]
    return {
        "at": here.number,
        "last": here.end.number,
        "first": 1,
        "moves": [
            "(" * opens + with_symbols(caption(node)) + ")" * closes
            for node, _, opens, closes in listed
        ],
        "tree": [
            {
                "id": ids[node],
                "style": f"{'cw-aside' * bool(depth)} {'cw-noted' * bool(node.comment)}",
                "current": node is here,
                "stop": node is here or bool(opens),  # the slider cannot enter a variation
            }
            for node, depth, opens, _ in listed
        ],
    }


def _in_reading_order(attempt: Attempt) -> Iterator[tuple[Node, int, int, int]]:
    """Yield each move, its depth, and how many parentheses open before it and close after it."""
    taken = set(attempt.node.path())

    def shown(parent: Node) -> list[Node]:
        passed = not attempt.is_open(parent) or (parent.next in taken and not attempt.now.missed)
        return [child for child in parent.children if passed or child in taken]

    waiting = [(shown(attempt.record), 0, 0, 0)]
    while waiting:
        moves, depth, opens, closes = waiting.pop()
        if not moves:
            continue
        main, *others = moves
        onward = shown(main)
        yield main, depth, opens, 0 if onward or others else closes
        waiting.append((onward, depth, 0, closes))
        for other in reversed(others):
            is_last = other is others[-1] and not onward
            waiting.append(([other], depth + 1, 1, 1 + closes * is_last))
