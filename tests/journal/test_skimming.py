"""A journal that is skimmed adds up to just what it does when it is read in full."""

import dataclasses
import random
import tempfile
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import courtyard_widget as cw
from courtyard_widget.journal import Change, log, store, store_of
from courtyard_widget.journal.lines import HEADING
from tests.record.samples import damaged

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "journal.txt"
KINDS = '[Game "coyote"]', '[Game "klondike"]', '[Game "coyote"] [Rules "passes=3"]'


def made_up(rng):
    """Mostly plain games, of both formats, with every other kind of line among them."""
    text, played = HEADING + "\n", {}
    for newest in range(1, 9):
        verb = rng.choice(["deal", "deal", "deal", "start", "open"])
        tags = f'{rng.choice(KINDS)} [Deal "{rng.randint(1, 3)}"] [Date "2031-02-09"]'
        tags += f' [BranchOf "{rng.randint(1, newest)}"]' * (verb == "open")
        text, played[newest] = text + str(Change(newest, verb, tags=tags)), 0
        is_old = verb == "start"
        for seconds in range(rng.randrange(6)):
            number = newest if rng.random() < 0.9 else rng.randint(1, newest)
            verb = rng.choice(["play"] * 8 + ["goto", "hint", "verdict", "certain", "resume"])
            change = Change(number, verb, played[number], seconds=None if is_old else seconds)
            if verb == "play":
                moves = ["draw"] * rng.choice([1, 1, 1, 3])
                author = None if is_old else rng.choice(["player"] * 6 + ["finish", "bot"])
                change = change._replace(played=change.played + len(moves), moves=moves)
                change = change._replace(won=rng.random() < 0.2, author=author)
            elif verb == "goto":
                change = change._replace(played=rng.randint(0, change.played))
            elif verb == "certain":
                change = change._replace(moves=["t1-f"], seconds=None)
            text, played[number] = text + str(change), change.played
    return text


def opened(path, *, skimming):
    with (
        patch.object(store, "SKIMMED_ABOVE", 0 if skimming else 10**9),
        patch.object(log, "_GLANCE_BYTES", 1),
        patch.object(log, "_BLOCK_BYTES", 700 if skimming else 10**6),
    ):
        return cw.Journal(path)


def contents(path, *, skimming):
    try:
        with store_of(opened(path, skimming=skimming)).reading() as ledger:
            kinds = {
                rules: (
                    *(kind.scores.stats, kind.scores.outcomes, kind.scores.best_time),
                    kind.latest.number,
                    [ledger.games[score].number for score in kind.scores.in_progress],
                    {start: [e.number for e in found] for start, found in kind.by_start.items()},
                )
                for rules, kind in ledger.kinds.items()
            }
            games = [entry.number for entry in ledger.games.values()]
            entries = [(fields(entry.score), fields(entry)) for entry in ledger.entries.values()]
            return kinds, games, entries, ledger.latest and ledger.latest.number, ledger.last_number
    except cw.InvalidRecord:
        return "refused"


def fields(value):
    names = {field.name for field in dataclasses.fields(value)} - {"score", "kind"}
    return {name: getattr(value, name) for name in names}


def both_ways(text):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "journal.txt")).write_bytes(text.encode(errors="surrogatepass"))
        whole = contents(path, skimming=False)
        assert contents(path, skimming=True) == whole
    return whole


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_games(line_end):
    for text in RELEASED.read_text(), *(made_up(random.Random(seed)) for seed in range(150)):
        assert both_ways(text.replace("\n", line_end)) != "refused"


@given(st.integers(0, 99).flatmap(lambda seed: damaged(made_up(random.Random(seed)))))
def test_any_damage(text):
    both_ways(text)


def test_a_garbled_line_is_reported_at_once_and_a_missing_one_with_its_game(tmp_path):
    game = cw.Game("coyote", 1, journal=(path := tmp_path / "my-games.txt"))
    for _ in range(3):
        game.play("draw")
    game.new_deal(2)
    text = path.read_text()
    path.write_text(text.replace("play 2", "plai 2"))
    with pytest.raises(cw.InvalidRecord, match="line 4: Can't read"):
        opened(path, skimming=True)
    path.write_text(text.replace("game 1 play 2", "game 1 play 7"))
    journal = opened(path, skimming=True)
    assert journal.stats("coyote").played == 1 and journal[1].deal == 2
    with pytest.raises(cw.InvalidRecord, match=r"^[^,]*, line 4: Moves of game 1"):
        journal[0]
