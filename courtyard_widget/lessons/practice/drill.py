"""`Drill`: a series of lessons that never ends, as each is made while the learner thinks."""

import hashlib
import threading
from collections import deque
from collections.abc import Callable

from ..._support.scheduler import Task, Work, run_now
from ...coach.judged import Judge, PastMistake, played_games
from ...errors import CourtyardError
from ...journal import Journal
from ...position import Position
from ...rules import COURTYARD, COYOTE, KLONDIKE, KLONDIKE3, Rules
from ..attempt import Attempt
from ..puzzles import random_source
from ..series import Series
from .questions import Exercise, Finder, Level, from_mistake
from .scorebook import Answer, Scorebook

GAMES = COURTYARD, COYOTE, KLONDIKE, KLONDIKE3
AHEAD = 2
"""How many questions are made before they are needed."""
FEWEST_DRAWS, MOST_DRAWS = 1 / 5, 1 / 3
"""The share of questions whose answer is to draw is kept between these."""
OWN_EVERY = 3
"""Every third question is a mistake from the journal, if one is due."""
JOURNAL_GAMES = 20
LEVEL_SPREAD = 200
"""Questions are mostly a little easier than the rating, and some are this much either way."""


class Drill(Series):
    """Sets questions, and keeps the score. Call `begin` before anything else."""

    def __init__(self, rules: Rules, journal: Journal | None, seed: int | str | None) -> None:
        if rules not in GAMES:
            raise CourtyardError(
                "Practice is for Courtyard, Coyote and Klondike, without house rules."
            )
        super().__init__([])
        self.rules = rules
        self.scorebook = Scorebook(rules.name, journal.path if journal else None)
        # With the answers so far in the seed, tomorrow's questions are not today's.
        so_far = len(self.scorebook.answers)
        self._rng = random_source(
            None if seed is None else f"{random_source(seed).random()} {so_far}"
        )
        self._finder = Finder(rules, random_source(self._rng.getrandbits(64)))
        self._mistakes = _OwnMistakes(journal, rules)
        self._supply = _Supply()
        self._ordered = self._draws = 0
        self._unscored: dict[int, Exercise] = {}

    def begin(self) -> Work["Drill"]:
        """Make the first question."""
        self._set((yield from self._order()))
        for _ in range(AHEAD):
            self._supply.add(self._order())
        return self

    def stop(self) -> None:
        """Stop making questions in the background."""
        self._supply.stop()

    @property
    def has_next(self) -> bool:
        return True

    def next(self) -> None:
        self._supply.add(self._order())
        self._set(self._supply.take())

    def keep_score(self) -> None:
        """Count each question that has been answered, or left after a try, since the last call."""
        for index, exercise in list(self._unscored.items()):
            attempt = self.attempts[index]
            [score], feedback = attempt.scores.values(), attempt.now.feedback
            is_left = index != self.index and (score.tries or score.hints)
            if score.status != "open" or (feedback and feedback.verdict == "wrong") or is_left:
                del self._unscored[index]
                position = _digest(exercise.record.start)
                self._mistakes.in_hand.discard(position)
                is_right = score.status == "solved" and not score.hints
                guess = round(100 * exercise.luck)
                level = int(exercise.level or 0)
                self.scorebook.add(Answer(exercise.theme, is_right, level, guess, position))

    def _set(self, exercise: Exercise) -> None:
        self.index = len(self.attempts)
        self.attempts.append(Attempt(exercise.record))
        self._unscored[self.index] = exercise

    def _order(self) -> Work[Exercise]:
        """Choose the kind of a question now, and return the work of making it."""
        self._ordered += 1
        wanted = self._rng.gauss(self.scorebook.rating - LEVEL_SPREAD / 2, LEVEL_SPREAD)
        level = min(Level, key=lambda level: abs(level - wanted))
        wants_draw = self._rng.random() < 0.5
        due = self._mistakes.due(self.scorebook) if self._ordered % OWN_EVERY == 2 else None
        return self._make(self._ordered, level, wants_draw, due)

    def _make(
        self, number: int, level: Level, wants_draw: bool, own: Work[Exercise | None] | None
    ) -> Work[Exercise]:
        exercise = (yield from own) if own else None
        if not exercise:
            share = (self._draws + 1) / number
            is_due = share <= (MOST_DRAWS if wants_draw else FEWEST_DRAWS)
            draw = is_due and self.rules.passes is not None  # an endless stock can always be turned
            exercise = yield from self._finder.find(level, draw=draw)
        self._draws += exercise.is_draw
        return exercise


class _OwnMistakes:
    """The clear mistakes in a journal's latest games. A game is judged when it is needed."""

    def __init__(self, journal: Journal | None, rules: Rules) -> None:
        self._judge = Judge(journal) if journal else None
        self._games = played_games(journal, rules, JOURNAL_GAMES) if journal else []
        self._known: dict[str, PastMistake] = {}
        self.in_hand: set[str] = set()
        """Those that have been set, and not yet answered."""

    def due(self, scorebook: Scorebook) -> Work[Exercise | None]:
        """Make a question of the first mistake that is due, starting from the newest game."""
        while True:
            for position, mistake in list(self._known.items()):
                if position not in self.in_hand and scorebook.is_due(position):
                    self.in_hand.add(position)
                    if exercise := (yield from from_mistake(mistake)):
                        return exercise
            if not (self._judge and self._games):
                return None
            mistakes = yield from self._judge.mistakes(self._games.pop())
            self._known |= {_digest(mistake.position): mistake for mistake in mistakes}


class _Supply:
    """Does pieces of work in order, in the background. Whoever needs a result early helps."""

    def __init__(self) -> None:
        self._waiting: deque[Work[Exercise]] = deque()
        self._results: deque[Exercise | Exception] = deque()
        self._lock = threading.Lock()
        self._task: Task | None = None

    def add(self, work: Work[Exercise]) -> None:
        self._waiting.append(work)
        self.stop()
        self._task = Task(self._work_while(lambda: self._waiting))

    def take(self) -> Exercise:
        run_now(self._work_while(lambda: not self._results))
        if isinstance(result := self._results.popleft(), Exception):
            raise result
        return result

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def _work_while(self, is_needed: Callable[[], object]) -> Work[None]:
        while is_needed():
            with self._lock:
                rest = self._do_a_slice() if self._waiting else None
            yield rest

    def _do_a_slice(self) -> float | None:
        try:
            return next(self._waiting[0])
        except StopIteration as end:
            if end.value:  # or else Ctrl-C ended it, and another has been ordered since
                self._results.append(end.value)
        except Exception as error:  # in the background it would appear nowhere
            self._results.append(error)
        self._waiting.popleft()
        return None


def _digest(position: Position) -> str:
    return "id-" + hashlib.sha256(str(position.view()).encode()).hexdigest()[:12]
