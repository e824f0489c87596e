"""What the page shows of an attempt at a lesson: the commentary, and the controls."""

from typing import Any

from ...cards import with_symbols
from ...lessons.attempt import Attempt
from ...lessons.judging import WON
from ..controls import GAP, Control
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
JUDGING = "Asking the solver. The first time, that can take a little while."
FREE_PLAY = "Try whatever you like. The lesson keeps your place."
PLAY_ON = " Play on, or go back to the lesson to see its way."


def toolbar(attempt: Attempt) -> list[Control]:
    has_moved, onward = bool(attempt.now.move), attempt.can_go_forward
    free = [Control("free", "Play freely", enabled=attempt.asking)] if attempt.questions else []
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


def describe(attempt: Attempt) -> dict[str, Any]:
    """The panel, as JSON. Only `html` is markup."""
    tone, headline, html = _words(attempt)
    return {
        "title": attempt.title,
        "tone": tone,
        "headline": with_symbols(headline),
        "html": html,
        "buttons": [vars(button) for button in _buttons(attempt)],
    }


def _words(attempt: Attempt) -> tuple[str, str, str]:
    now, node, feedback = attempt.now, attempt.node, attempt.now.feedback
    note = attempt.notes[node]
    last_noted = next((n for n in reversed(node.path()) if n.comment), attempt.record)
    piles = listed_piles(attempt.notes[last_noted], now.position.view()) * (not now.position.won)
    if feedback is WON:
        return "right", "You won", to_html((not now.detour and note.text) or WON.text)
    if now.awaits_solver:
        return "plain", "One moment", to_html(JUDGING)
    if (now.detour or now.free) and not feedback:
        return "plain", "Playing freely", to_html(FREE_PLAY) + piles
    html = to_html(node.intro) + to_html(note.text) + piles
    if now.detour and feedback:
        html = to_html(feedback.text + PLAY_ON * (feedback.verdict == "right")) + piles
    elif attempt.asking:
        html += "".join(to_html(f"**Hint:** {hint}") for hint in attempt.hints)
    if feedback:
        again = ""
        if attempt.asking:
            has_led_on = now.missed not in (None, node)
            again = ". Try again, or answer the next" if has_led_on else ". Your move again"
        return feedback.verdict, HEADLINES[feedback.verdict] + again, html
    if attempt.asking:
        return "question", "Your move", html
    if now.before and now.move:
        return "plain", f"{node.number}. {now.before.describe(now.move)}{node.mark}", html
    return "plain", "", html


def _buttons(attempt: Attempt) -> list[Control]:
    """Always the same ones, so that none slides under the pointer."""
    now, fork = attempt.now, bool(attempt.forks)
    unanswered = attempt.asking or bool(now.missed)
    away = now.detour or now.free
    back = "Back to the main line" if fork and not away else "Back to the lesson"
    onward = (
        Control("forward", "See why", enabled=attempt.can_go_forward)
        if now.missed
        else Control("next", "Continue", enabled=attempt.can_go_forward or attempt.ends_variation)
    )
    buttons = [
        Control("answer", "Show answer", enabled=unanswered),
        Control("hint", "Hint", enabled=unanswered and attempt.has_hint),
        Control(
            "resume",
            "Try again" if now.missed else back,
            enabled=bool(now.missed or away or fork),
        ),
        onward,
    ]
    return buttons if attempt.questions else buttons[2:]
