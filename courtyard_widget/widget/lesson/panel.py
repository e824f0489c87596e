"""What the page shows of a walk through a lesson: the commentary, and the controls."""

from typing import Any

from ...cards import with_symbols
from ...lessons.walk import Walk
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
JUDGING = "Asking the solver. The very first time, it takes a little while to compile."
FREE_PLAY = "Try whatever you like. The lesson keeps your place."


def toolbar(walk: Walk) -> list[Control]:
    node, onward = walk.node, walk.can_go_forward
    return [
        Control("back", "Back", icon=BACK_ICON, key="z", enabled=bool(node.parent or walk.detour)),
        Control("forward", "Forward", icon=FORWARD_ICON, key="y", enabled=onward),
        Control("next", "Next comment", icon=NEXT_ICON, key="n", enabled=onward),
        GAP,
        Control("rules", "Rules"),
    ]


def describe(walk: Walk) -> dict[str, Any]:
    """The panel, as JSON. Only `html` is markup."""
    tone, headline, html = _words(walk)
    return {
        "title": walk.record.tags.get("Title", walk.record.rules.title),
        "tone": tone,
        "headline": with_symbols(headline),
        "html": html,
        "buttons": [vars(button) for button in _buttons(walk)],
    }


def _words(walk: Walk) -> tuple[str, str, str]:
    node, feedback = walk.node, walk.feedback
    if walk.detour and feedback:
        return feedback.verdict, HEADLINES[feedback.verdict], to_html(feedback.text)
    if walk.detour and walk.missed is node and len(walk.detour) == 1:
        return "plain", "One moment", to_html(JUDGING)
    note = walk.notes[node]
    piles = listed_piles(note, walk.position.view())
    if walk.detour or walk.free:
        return "plain", "Playing freely", to_html(FREE_PLAY) + piles
    html = to_html(node.intro) + to_html(note.text) + piles
    html += "".join(to_html(f"**Hint:** {hint}") for hint in walk.hints)
    if feedback:
        again = ". Your move again" if walk.asking else ""
        return feedback.verdict, HEADLINES[feedback.verdict] + again, html
    if walk.asking:
        return "question", "Your move", html
    if node.parent and node.move:
        move = node.parent.position.describe(node.move)
        return "plain", f"{node.number}. {move}{node.mark}", html
    return "plain", "", html


def _buttons(walk: Walk) -> list[Control]:
    """The last is the one suggested."""
    if walk.missed:
        why = [Control("forward", "See why")] if walk.can_go_forward else []
        return [Control("answer", "Show answer"), *why, Control("resume", "Try again")]
    if walk.detour or walk.free:
        return [Control("resume", "Back to the lesson")]
    if walk.asking:
        return [
            Control("free", "Play freely"),
            Control("answer", "Show answer"),
            Control("hint", "Hint", enabled=walk.has_hint),
        ]
    leave = [Control("resume", "Back to the main line")] if walk.line_left else []
    return [*leave, Control("next", "Continue")] if walk.can_go_forward else leave
