"""Every command of the table, mixed with cells, bots and coming back, against a small model."""

import dataclasses
import itertools
import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import courtyard_widget as cw
from courtyard_widget.coach import autoplay

from .page import Page

SHORT = cw.COYOTE.replace(ranks=5, reserve=4)
KINDS = {"house": SHORT, "acme": cw.ACME}
choices = st.integers(0, 10**6)


@dataclasses.dataclass(eq=False)
class Played:
    rules: cw.Rules
    deal: int
    line: list = dataclasses.field(default_factory=list)
    at: int = 0
    result: str = "not played"

    @property
    def moves(self):
        return tuple(move for move, _ in self.line[: self.at])

    @property
    def position(self):
        return cw.Position.deal(self.rules, self.deal).after(*self.moves)

    @property
    def is_helped(self):
        return any(by == "bot" for _, by in self.line[: self.at])


class Model:
    def __init__(self):
        self.games, self.played, self.slips, self.last, self.now = [], [], [], {}, None

    def sit_at(self, game):
        self.leave()
        self.now = self.last[game.rules] = game
        if game in self.slips and game.result == "given up":
            game.result = "in progress"

    def leave(self):
        game = self.now
        if game and game.result != "not played" and game.at and not game.is_helped:
            game.result = "won" if autoplay.finish(game.position.view()) else game.result

    def deal(self, rules, deal):
        self.sit_at(Played(rules, deal))
        for game in self.games:
            if (game.rules, game.result) == (rules, "in progress"):
                game.result = "given up"
                self.slips.append(game)
        self.games.append(self.now)

    def play(self, moves, by):
        game = self.now
        game.line[game.at :] = [(move, by) for move in moves]
        game.at = len(game.line)
        if by != "bot":
            self.slips = [slip for slip in self.slips if slip.rules != game.rules]
            if game.result == "not played":
                game.result = "in progress"
                self.played.append(game)
        if game.position.won and game.result != "won":
            helped = "given up" if game in self.played else "not played"
            game.result = helped if game.is_helped else "won"

    def waiting(self, rules):
        others = [g for g in self.played[::-1] if (g.rules, g.result) == (rules, "in progress")]
        games = [self.last[rules], *others] if rules in self.last else []
        return next((game for game in games if not game.position.won), None)

    def stats(self, rules):
        results = [game.result for game in self.played if game.rules == rules]
        recent = itertools.takewhile("given up".__ne__, reversed(results))
        return len(results), results.count("won"), list(recent).count("won")


class Visits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "games.txt")
        self.deals, self.model = itertools.count(1), Model()
        self.seeding = patch("courtyard_widget.game.game.random_deal", self.deals.__next__)
        self.seeding.start()
        self.kept, self.watchers, self.asked_at = {}, [], None
        self.show(cw.Game(SHORT, deal := next(self.deals), journal=self.path))
        self.model.deal(SHORT, deal)

    def show(self, game):
        self.game, self.table = game, cw.Table(game)
        self.page, self.saved = Page(self.table), None

    def teardown(self):
        self.table.close()
        self.seeding.stop()
        self.folder.cleanup()

    def can_move(self):
        return self.game.legal_moves

    @precondition(can_move)
    @rule(choice=choices, by_click=st.booleans())
    def move(self, choice, by_click):
        move = self.game.legal_moves[choice % len(self.game.legal_moves)]
        if by_click:
            target = None if move.turns_stock else move.target
            source = "s" if move.turns_stock else move.source
            attempt = {"source": source, "count": move.count, "target": target, "card": None}
            self.page.press("move", attempt)
        else:
            self.game.play(move)
        self.model.play([move], "player")

    @rule(short_by=st.sampled_from([0, 1, 3]))
    def win_from_a_cell(self, short_by):
        if moves := cw.solve(self.game, nodes=5000).moves[: -short_by or None]:
            self.game.play(*moves)
            self.model.play(moves, "player")

    @precondition(lambda self: autoplay.finish(self.game.view()))
    @rule()
    def finish_and_undo_it(self):
        self.page.press("finish")
        before = self.model.now.at
        self.model.play(self.game.moves[before:], "player")
        self.page.press("undo")
        assert self.game.move_count == before
        self.page.press("redo")

    @rule(choice=choices)
    def go_somewhere(self, choice):
        self.model.now.at = choice % (len(self.model.now.line) + 1)
        self.page.press("go_to", self.model.now.at)

    @rule(to_the_end=st.booleans())
    def watch_a_bot(self, to_the_end):
        self.watchers.append(watcher := cw.Watcher(self.game, cw.bots.greedy, 0))
        (watcher.resume if to_the_end else watcher.step)()
        watcher.wait(60)
        if moves := self.game.moves[self.model.now.at :]:
            self.model.play(moves, "bot")
        watcher.delay = 600
        watcher.resume()

    @rule(command=st.sampled_from(["hint", "verdict", "games", "scores", "rules", "python"]))
    def ask(self, command):
        self.page.press(command)
        self.asked_at = self.game.revision if command == "verdict" else self.asked_at

    @rule(name=st.sampled_from(["four_colours", "timer", "move_list"]), value=st.booleans())
    def change_a_setting(self, name, value):
        self.page.press(name, value)
        self.kept[name] = value

    @rule(and_come_back=st.booleans())
    def deal(self, and_come_back):
        before = self.model.now
        self.page.press("deal", str(deal := next(self.deals)))
        self.model.deal(self.game.rules, deal)
        if and_come_back and before.line:
            self.page.press("bring_back")
            self.model.sit_at(before)

    @rule(name=st.sampled_from(list(KINDS)))
    def choose_a_game(self, name):
        if KINDS[name] != self.game.rules:
            if name == "house":  # it is in the toolbar only once that table has shown it
                self.game.switch(SHORT)
            else:
                self.page.press("game", name)
            self.arrive(KINDS[name])

    def arrive(self, rules):
        if game := self.model.waiting(rules):
            self.model.sit_at(game)
        else:
            self.model.deal(rules, self.game.deal)

    @precondition(lambda self: self.game.move_count and not self.game.undone)
    @rule()
    def copy_and_paste_the_game(self):
        self.page.press("record")
        self.page.press("open", self.page.dialog["text"])
        self.model.sit_at(self.model.now)

    @rule(choice=choices)
    def resume_from_the_list(self, choice):
        self.page.press("games")
        if rows := self.page.dialog["rows"]:
            row = rows[choice % len(rows)]
            self.page.press("resume_game", row["buttons"][0]["value"])
            [game] = [game for game in self.model.games if str(game.deal) == row["cells"][2]]
            self.model.sit_at(game)

    @precondition(lambda self: not self.model.now.position.won)
    @rule()
    def come_back_tomorrow(self):
        self.table.close()
        assert all(watcher.state == "ended" for watcher in self.watchers)
        self.show(cw.Game(journal=self.path))
        self.asked_at = None

    @invariant()
    def no_move_is_lost(self):
        now = self.model.now
        assert (self.game.deal, self.game.moves) == (now.deal, now.moves)
        assert self.game.moves + self.game.undone == tuple(move for move, _ in now.line)
        assert [record.deal for record in self.game.journal] == [g.deal for g in self.model.games]

    @invariant()
    def the_score_is_right(self):
        for journal, rules in itertools.product([self.game.journal, cw.Journal(self.path)], KINDS):
            assert journal.stats(KINDS[rules]) == self.model.stats(KINDS[rules])

    @invariant()
    def nothing_on_show_is_stale(self):
        self.page.press("ping")
        state, position = self.table._state, self.game.position
        assert state["revision"] == self.game.revision
        assert state["facts"]["Won"] == str(self.model.stats(position.rules)[1])
        title = state["banner"] and state["banner"]["title"]
        assert (title == "You won") == (position.won and not self.model.now.is_helped)
        assert (title == "Stuck") == position.stuck
        assert ("verdict" in state["strips"]) == (self.asked_at == self.game.revision)
        assert {name: getattr(self.table, name) for name in self.kept} == self.kept


TestVisits = Visits.TestCase
TestVisits.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=30)
