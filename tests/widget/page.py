"""A table's page, without a browser."""

import itertools
import threading
import time

import courtyard_widget as cw


class Page:
    """Stands in for one view of a table in the browser."""

    names = map(str, itertools.count())

    def __init__(self, table):
        self.table, self.name, self.numbers = table, next(self.names), itertools.count(1)
        self.look()

    def look(self):
        self.revision = (
            self.table._stage.revision
            if isinstance(self.table, cw.Lesson)
            else self.table.game.revision
        )

    def ask(self, command, value=None):
        """Send a request, and return the notice that comes back, if any."""
        replies, number = [], next(self.numbers)
        self.table.send = replies.append
        request = {"view": self.name, "number": number, "revision": self.revision}
        self.table._handle_custom_msg(request | {"command": command, "value": value}, [])
        self.table._stage.turns.run((answered := threading.Event()).set)
        assert answered.wait(60) and self.table._state["answered"][self.name] == number
        self.dialog = replies[0].get("dialog") if replies else None
        return replies[0].get("notice") if replies else None

    def tap(self, source, card=None):
        return self.ask("move", {"source": source, "count": 1, "target": None, "card": card})

    def press(self, command, value=None):
        """Ask for something that must not be refused."""
        self.look()
        assert self.ask(command, value) is None

    def wait_for(self, condition):
        """Wait until a condition holds of the state sent, and return that state."""
        deadline = time.monotonic() + 300  # the first wait may be for the compiler
        while not condition(state := self.table._state):
            assert time.monotonic() < deadline, state["strips"]
            time.sleep(0.01)
        return state

    def strip(self, name, words=""):
        """Wait for a strip whose title, text or buttons have these words."""
        state = self.wait_for(lambda s: name in s["strips"] and words in str(s["strips"][name]))
        return state["strips"][name]
