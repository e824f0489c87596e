"""Every sentence of a fresh puzzle is put to the position that it speaks of."""

import functools
import os
import re
import subprocess
import sys

import pytest

import courtyard_widget as cw
from courtyard_widget.lessons.notes import read_note

each_game = pytest.mark.parametrize("game", ["courtyard", "coyote"])


@functools.cache
def made(game):
    return cw.puzzles(game, count=6, seed=1)


def questions(game):
    return [node for record in made(game) for node in record if read_note(node).asks]


def futures(position):
    seen, waiting = {position}, [position]
    while waiting:
        now = waiting.pop()
        waiting += (new := {*map(now.after, now.legal_moves)} - seen)
        seen |= new
    return seen


@each_game
def test_they_are_graded_short_proved_and_trap_the_natural_move(game):
    records = made(game)
    assert [r.tags["Grade"] for r in records] == ["easy"] * 2 + ["medium"] * 2 + ["hard"] * 2
    assert len({record.start for record in records}) == 6
    for record in records:
        assert (record.rules.name, record.start.view().unseen) == (game, ())
        assert record.end.position.won
        assert len(record.moves) < 80
        assert [node.mark for node in record.children] == ["!!", "??"]
        assert record.children[1].move in (cw.bots.greedy(record.start.view()), "draw")
        assert not cw.bots.play_out(cw.bots.greedy, record.start).won
        assert cw.Record.parse(str(record)) == record
        lesson = cw.Lesson(record)
        assert lesson.check() == []
        for move in record.moves:
            lesson.play(move)
        assert lesson.solved == len(lesson.questions) > 0


def test_the_first_answer_in_coyote_is_as_likely_to_spend_the_space_as_to_keep_it():
    records = [*made("coyote"), *cw.puzzles("coyote", count=6, seed=3)]
    assert all(() in record.start.tableau and record.start.stock for record in records)
    assert 3 <= sum(record.moves[0] == "draw" for record in records) <= 9


@each_game
def test_the_card_that_is_named_is_stranded_by_the_trap_and_freed_by_the_answer(game):
    for question in questions(game):
        (answer, trap), waste = question.children, question.position.waste
        where, how = read_note(question).hints
        card, above = re.match(r"Think about (\w+), (?:under (\d+)|on top)", where).groups()
        height = len(waste) - int(above or 0)
        assert waste[height - 1] == card
        assert f"{card} never gets off the waste" in trap.comment
        assert all(p.waste[:height] == waste[:height] for p in futures(trap.position))

        freed = next(node for node in question.mainline() if len(node.position.waste) < height)
        tops = [c for c in freed.position.tableau if c not in freed.parent.position.tableau]
        if freed.move == "w-f":
            way = "goes home"
        elif freed.move.source == "w" and len(tops[0]) > 1:
            way = f"goes on {tops[0][-2]}"
        else:
            assert (card,) in freed.position.tableau
            way = "takes a space"
        assert how.endswith(f"{card} {way}.")
        assert (
            f"At move {freed.number}, " * (freed is not answer) + f"{card} {way}." in answer.comment
        )


@each_game
def test_what_a_move_is_said_to_do_it_does(game):
    said = 0
    for question in questions(game):
        before = question.position
        for node in question.children:
            words, after, move = node.comment, node.position, node.move
            spaces = before.tableau.count(()), after.tableau.count(())
            facts = {
                r"The space stays open": lambda _, s=spaces: s == (1, 1),
                r"spends your only space": lambda _, s=spaces: s == (1, 0),
                r"spends a space": lambda _, s=spaces: s[0] - s[1] == 1,
                r"fetches (\w+)": lambda c, a=after, m=move: a.pile(m.source) == (c[1],),
                r"covers (\w+)": lambda c, b=before, m=move: (
                    b.pile(m.target)[-1] == c[1]
                    and any(o.source == m.target and b.empties_column(o) for o in b.legal_moves)
                ),
            }
            for pattern, holds in facts.items():
                if found := re.search(pattern, words):
                    said += 1
                    assert holds(found), words
    assert said >= 6


def test_a_seed_gives_the_same_puzzles_in_any_process_and_no_seed_fresh_ones():
    script = "import courtyard_widget as cw; print(*cw.puzzles('courtyard', 1, 1), end='')"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == str(made("courtyard")[0])
    seeds = 2, -2, None, "ann", " Ann"
    others = [cw.puzzles("courtyard", 1, seed, grade=" Medium")[0] for seed in seeds]
    assert len({record.start for record in others}) == 4 and others[-1] == others[-2]
    assert {record.tags["Grade"] for record in others} == {"medium"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "klondike"}, "Courtyard and Coyote"),
        ({"game": cw.COYOTE.replace(passes=3)}, "house rules"),
        ({"count": -1}, "count must be"),
        ({"count": 10**6}, "to 1000"),
        ({"seed": 1.5}, "seed must be"),
        ({"grade": "tough"}, "not 'tough'"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(cw.CourtyardError, match=cause):
        cw.puzzles(**{"game": "coyote"} | arguments)
