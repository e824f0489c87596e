"""`puzzles`: fresh endings with a trap, graded and put into words."""

import random
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress

from .._support.wording import counted
from ..errors import CourtyardError, quoted, whole_number
from ..moves import Move
from ..odds.holds import fills_space
from ..position import Position
from ..record import Node, Record
from ..rules import COURTYARD, COYOTE, Rules, find_rules
from .endings import Line, NoPuzzle, Trap, try_an_ending

GRADES = ("easy", "medium", "hard")
MOST_FORESIGHT = {COURTYARD: (2, 4), COYOTE: (5, 7)}
"""For an easy puzzle and a medium one: how many cards must be played from the waste to free the
one that a trap would strand."""
UNFAMILIAR = 3
"""Added in Courtyard for any trap but its commonest, which is to cover a card that could move."""
MAX_COUNT = 1000


def puzzles(
    game: Rules | str, count: int = 10, seed: int | str | None = None, *, grade: str | None = None
) -> list[Record]:
    """Make fresh endings of Courtyard or Coyote, for `Lesson`.

    The same `seed`, which is a number or a name, gives the same ones.

    Each hides no card, is proved to have just one answer, and has a natural move that loses. They
    run from `"easy"` through `"medium"` to `"hard"`, unless you choose one `grade`.
    """
    rules, count = find_rules(game), whole_number("count", count, 0, MAX_COUNT)
    if rules not in MOST_FORESIGHT:
        raise CourtyardError("Puzzles are made for Courtyard and Coyote, without house rules.")
    if grade is not None and (grade := str(grade).strip().lower()) not in GRADES:
        raise CourtyardError(f'grade must be "easy", "medium" or "hard", not {quoted(grade)}.')
    supply, chosen = _supply(rules, random_source(seed)), []
    spare: dict[str, list[Record]] = {name: [] for name in GRADES}
    for index in range(count):
        wanted = grade or GRADES[index * len(GRADES) // count]
        while not spare[wanted]:
            record = next(supply)
            spare[record.tags["Grade"]].append(record)
        chosen.append(record := spare[wanted].pop(0))
        record.tags["Title"] = f"{rules.title} puzzle {index + 1} ({wanted})"
    return chosen


def random_source(seed: int | str | None) -> random.Random:
    """Seed a generator with a number, or with a name whose case and spacing do not matter."""
    if seed is None:
        return random.Random()
    if isinstance(seed, str):
        return random.Random(unicodedata.normalize("NFKC", " ".join(seed.split())).casefold())
    # As text, since `Random` takes a number and its negative for the same seed.
    return random.Random(hex(whole_number("seed", seed, also=" or a name")))


def _supply(rules: Rules, rng: random.Random) -> Iterator[Record]:
    while True:
        with suppress(NoPuzzle):
            yield _written(*try_an_ending(rules, rng))


def _written(line: Line, traps: dict[Position, Trap]) -> Record:
    start = line[0][0]
    node: Node = (record := Record(start))
    stock = "This is the last pass" if start.stock else "The stock is gone"
    record.comment, foresight = f"{stock}, and the game can be won. Find the way.", 0
    for at, (position, move) in enumerate(line):
        question, node = node, node.add(move)
        if trap := traps.get(position):
            escape = _escape(line[at:], trap)
            played = sum(len(p.after(m).waste) < len(p.waste) for p, m in escape)
            is_familiar = position.rules == COYOTE or _covers_lone_card(position, trap.natural)
            foresight = max(foresight, played + UNFAMILIAR * (not is_familiar))
            _ask(question, node, trap, escape)
    node.comment = "Every card is home."
    record.tags["Grade"] = GRADES[bisect_left(MOST_FORESIGHT[start.rules], foresight)]
    return record


def _escape(line: Line, trap: Trap) -> Line:
    """Cut the winning line after the move that frees the card which the trap would strand."""
    freed = (at for at, (p, m) in enumerate(line) if len(p.after(m).waste) < trap.stranded)
    return line[: next(freed) + 1]


def _ask(question: Node, answer: Node, trap: Trap, escape: Line) -> None:
    position = question.position
    card, above = position.waste[trap.stranded - 1], len(position.waste) - trap.stranded
    place = f"under {counted(above, 'card')} in" if above else "on top of"
    way_out, show = _way_out(*escape[-1]), f"[%show waste{', stock' * bool(position.stock)}]"
    said = question.comment.partition(" [%show")[0]
    question.comment = (
        f"{said}{' What next?' * bool(question.parent)} [%ask] {show} "
        f"[%hint Think about {card}, {place} the waste. How will it get out?] "
        f"[%hint In one winning line, {card} {way_out}.]"
    ).strip()
    why = f"{_effect(position, trap.answer)} At move {question.number + len(escape)}, {card}"
    answer.annotate(f"{why if len(escape) > 1 else card} {way_out}. {show}".strip(), "!!")
    loss = f"Whatever you play now, {card} never gets off the waste. {show}"
    question.add(
        trap.natural, comment=f"{_effect(position, trap.natural)} {loss}".strip(), mark="??"
    )


def _way_out(position: Position, move: Move) -> str:
    if move.to_foundation and move.source == "w":
        return "goes home"
    if move.source != "w" or fills_space(position.view(), move):
        return "takes a space"
    return f"goes on {position.pile(move.target)[-1]}"


def _covers_lone_card(position: Position, move: Move) -> bool:
    return any(
        other.source == move.target and position.empties_column(other)
        for other in position.legal_moves
    )


def _effect(position: Position, move: Move) -> str:
    """Say what a move does to the spaces, which is what both games turn on."""
    spaces = position.tableau.count(())
    if move.turns_stock:
        return "The space stays open." if spaces == 1 else ""
    if fills_space(position.view(), move):
        return "That spends your only space." if spaces == 1 else "That spends a space."
    if _covers_lone_card(position, move):
        host = position.pile(move.target)[-1]
        return f"That covers {host}, which could have moved and made a space."
    if position.fill_source(move) == "w":
        return f"The space fetches {position.waste[-1]}."
    return ""
