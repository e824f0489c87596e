"""Two notebooks on one journal, with every command of the table, cells, bots and coming back.

After each step, no notebook has lost a move, and a game's score has changed only for a reason.
"""

import itertools
import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import courtyard_widget as cw
from courtyard_widget.game.finish import finishing_moves

from .page import Page

KINDS = [rules.replace(ranks=4, reserve=3) for rules in (cw.COYOTE, cw.ACME)]
choices = st.integers(0, 10**6)


class Notebook:
    """A table, and what its player remembers. Each deal number is dealt once, and names a game."""

    def __init__(self, game):
        self.game, self.table = game, cw.Table(game)
        self.page = Page(self.table)
        self.lines = {}
        self.gave_up = set()
        self.is_visiting = False
        self.remember()

    def remember(self):
        if not self.is_visiting:
            self.lines[self.game.deal] = self.game.moves, self.game.undone

    def arrive(self):
        """A game that was played here comes back as it was left here."""
        self.is_visiting = False
        line = self.game.moves, self.game.undone
        assert self.lines.setdefault(self.game.deal, line) == line

    @property
    def is_helped(self):
        return self.game.snapshot.has_move_by("bot")

    @property
    def is_borrowed(self):
        return self.game.snapshot.has_move_by("other")


class TwoNotebooks(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "games.txt")
        self.deals = itertools.count(1)
        self.seeding = patch("courtyard_widget.game.game.random_deal", self.deals.__next__)
        self.seeding.start()
        self.me, self.other = (Notebook(cw.Game(KINDS[0], journal=self.path)) for _ in range(2))
        self.played, self.shared, self.settings = [], {1}, {}
        self.before, self.may_lose, self.may_win = {}, set(), set()

    def teardown(self):
        self.me.table.close()
        self.other.table.close()
        self.seeding.stop()
        self.folder.cleanup()

    @property
    def game(self):
        return self.me.game

    def press(self, command, value=None):
        self.me.page.press(command, value)

    def results(self):
        return {entry.deal: entry.state.result for entry in self.game.journal.entries()}

    def is_own(self):
        return not (self.me.is_helped or self.me.is_borrowed)

    def leave(self):
        if self.is_own() and finishing_moves(self.game.view()):
            self.may_win.add(self.game.deal)

    def moved(self, by_player=True):
        """Check the score of the game in which a move has just been made."""
        me, deal = self.me, self.game.deal
        me.is_visiting = False
        me.remember()
        result, is_won = self.results()[deal], self.game.position.won
        if is_won and me.is_helped:
            self.may_lose.add(deal)
            me.gave_up.add(deal)
        if by_player and not me.is_borrowed:
            self.played += [deal] * (deal not in self.played)
            if is_won and self.is_own():
                self.may_win.add(deal)
                assert result == "won"
            if deal not in me.gave_up:
                assert result in ("in progress", "won")

    def arrive(self):
        if self.before.get(self.game.deal) == "given up" and self.game.deal not in self.me.lines:
            self.me.gave_up.add(self.game.deal)
        self.me.arrive()

    @rule()
    def go_to_the_other_notebook(self):
        self.me, self.other = self.other, self.me

    @precondition(lambda self: self.game.legal_moves)
    @rule(choice=choices, how=st.sampled_from(["click", "cell", "run"]))
    def move(self, choice, how):
        move = self.game.legal_moves[choice % len(self.game.legal_moves)]
        if how == "click":
            target = None if move.turns_stock else move.target
            source = "s" if move.turns_stock else move.source
            self.press(
                "move", {"source": source, "count": move.count, "target": target, "card": ""}
            )
        elif how == "run":
            self.game.play_as_one(move, *self.game.position.after(move).legal_moves[:1])
        else:
            self.game.play(move)
        self.moved()

    def greedy_line(self):
        position, moves = self.game.position, []
        while move := cw.bots.greedy(position.view()):
            position = position.after(move)
            moves.append(move)
        return moves

    @rule(short_by=st.sampled_from([0, 0, 1, 3]), author=st.sampled_from(["player"] * 2 + ["bot"]))
    def play_to_the_end(self, short_by, author):
        if moves := self.greedy_line()[: -short_by or None]:
            self.game.play_as(author, *moves)
            self.moved(by_player=author == "player")

    @precondition(lambda self: finishing_moves(self.game.view()))
    @rule()
    def finish_and_undo_it(self):
        before = self.game.move_count
        was_finishing = self.game.snapshot.ply.author == "finish"
        self.press("finish")
        self.moved()
        self.press("undo")
        assert self.game.move_count == before or was_finishing
        self.press("redo")

    @rule(choice=choices)
    def go_somewhere(self, choice):
        self.press("go_to", choice % (self.game.snapshot.length + 1))
        self.me.remember()

    @rule(command=st.sampled_from(["games", "scores", "rules", "python", "dismiss_news"]))
    def ask(self, command):
        self.press(command)
        self.game.count_help("hint")

    @rule(name=st.sampled_from(["four_colours", "timer"]), value=st.booleans())
    def change_a_setting(self, name, value):
        if getattr(self.me.table, name) != value:
            self.press(name, value)
            self.settings[name] = value

    @rule(and_come_back=st.booleans())
    def deal(self, and_come_back):
        me, left = self.me, self.game.deal
        had_moves, is_own = (
            self.game.snapshot.length,
            "other" not in self.game.snapshot.line.authors,
        )
        was_visiting = me.is_visiting
        self.leave()
        self.press("deal", str(next(self.deals)))
        me.arrive()
        if was_visiting or not is_own:
            return
        self.may_lose.add(left)
        me.gave_up.add(left)
        if self.before.get(left) == "in progress" and left not in self.shared:
            assert self.results()[left] in ("given up", "won")
        if and_come_back and had_moves:
            self.press("bring_back")
            me.arrive()
            assert self.game.deal == left
            assert self.results()[left] in (self.before[left], "won")

    @precondition(lambda self: self.game.last_game())
    @rule()
    def go_back_to_the_last_game(self):
        left, was_visiting = self.game.deal, self.me.is_visiting
        self.leave()
        self.press("bring_back")
        self.arrive()
        assert self.game.deal != left or was_visiting

    @rule(rules=st.sampled_from(KINDS))
    def choose_a_game(self, rules):
        self.leave()
        self.game.switch(rules)
        if not self.game.snapshot.is_browsing:
            self.arrive()

    @precondition(lambda self: not self.me.is_visiting)
    @rule()
    def copy_and_paste_the_game(self):
        self.leave()
        self.press("record")
        self.press("open", self.me.page.dialog["text"])
        self.me.arrive()

    @rule()
    def paste_a_friends_game(self):
        theirs = cw.Game(self.game.rules, next(self.deals))
        theirs.play("draw")
        self.leave()
        self.press("open", str(theirs.record))
        self.me.arrive()

    @rule(choice=choices, command=st.sampled_from(["resume_game", "replay_game"]))
    def use_the_list(self, choice, command):
        self.press("games")
        rows = self.me.page.dialog["rows"]
        deals = [int(row["cells"][2]) for row in rows]
        assert len(set(deals)) == len(deals) and set(deals) >= set(self.played)
        if rows:
            self.leave()
            self.press(command, rows[choice % len(rows)]["buttons"][0]["value"])
            assert self.game.deal == deals[choice % len(rows)]
            if command == "resume_game":
                self.arrive()
            elif self.before.get(self.game.deal) == "given up":
                self.me.gave_up.add(self.game.deal)
            self.me.is_visiting = command == "replay_game"

    @rule()
    def restart_the_kernel(self):
        self.me.table.close()
        self.me = Notebook(cw.Game(journal=self.path))
        self.me.gave_up = {deal for deal, result in self.before.items() if result == "given up"}
        self.shared |= set(self.before)
        assert {name: getattr(self.me.table, name) for name in self.settings} == self.settings

    @invariant()
    def a_score_changes_only_for_a_reason(self):
        self.shared |= {self.other.game.deal, *self.other.lines} & {self.game.deal, *self.me.lines}
        results = self.results()
        for deal, result in results.items():
            before = self.before.get(deal, "not played")
            assert (result == "not played") == (deal not in self.played)
            if result != before:
                assert before != "won"
                assert result != "won" or deal in self.may_win
                assert result != "given up" or deal in self.may_lose
        self.before, self.may_lose, self.may_win = results, set(), set()

    @invariant()
    def the_file_gives_the_same_scores(self):
        fresh = cw.Journal(self.path)
        rules_of = {entry.deal: entry.rules for entry in fresh.entries()}
        assert len(rules_of) == len(fresh.entries())
        for rules in KINDS:
            results = [self.results()[deal] for deal in self.played if rules_of[deal] == rules]
            recent = list(itertools.takewhile("given up".__ne__, reversed(results)))
            assert fresh.stats(rules) == (len(results), results.count("won"), recent.count("won"))

    @invariant()
    def the_table_tells_the_truth(self):
        self.press("ping")
        state, position = self.me.table._state, self.game.position
        assert state["facts"]["Won"] == str(self.game.journal.stats(position.rules).won)
        title = state["banner"] and state["banner"]["title"]
        assert (title == "You won") == (position.won and self.is_own())
        assert (title == "Stuck") == position.stuck
        news = state["strips"].get("journal", {}).get("title")
        assert news != "Two notebooks" or self.game.deal in self.shared
        assert news != "This game will not score" or not self.is_own()


TestTwoNotebooks = TwoNotebooks.TestCase
TestTwoNotebooks.settings = settings(
    max_examples=settings().max_examples // 3,
    stateful_step_count=40,
    phases=[Phase.generate],  # Shrinking takes minutes, as each step writes to the disk.
)
