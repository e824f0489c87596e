"""`Job`: the deals that one player has still to play."""

import functools
import secrets
from collections.abc import Callable, Mapping

from .pickling import PackedTrial, pack
from .store import Store, encode
from .trials import Failure, RowData, Trial

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of sending a batch, and short enough to lose little to Ctrl-C."""

Batch = dict[int, int]
"""Deal numbers, with their places in the store."""


class Job:
    def __init__(
        self, trial: Trial, store: Store, on_block: Callable[[bytes], None] | None = None
    ) -> None:
        self.trial = trial
        self.store = store
        self.token = secrets.token_hex(8)
        self.waiting = store.kinds.count(0)
        """How many deals are neither played nor handed out."""
        self.batches_out = 0
        self._on_block = on_block
        self._fresh = (place for place, kind in enumerate(store.kinds) if not kind)
        self._returned: list[int] = []
        self._played = 0
        self._seconds = 1e-9

    @functools.cached_property
    def packed(self) -> PackedTrial:
        return pack(self.trial, self.token)

    @property
    def seconds_left(self) -> float:
        return self.waiting * self._seconds / max(self._played, 1)

    def take(self, worker_count: int) -> Batch:
        """The next batch, whose size follows the pace so far."""
        by_pace = int(BATCH_SECONDS * self._played / self._seconds)
        fair_share = self.waiting // (2 * worker_count)
        return self._take(max(1, min(by_pace, fair_share, self._played)))

    def keep(self, batch: Batch, answers: Mapping[int, RowData | Failure]) -> int:
        """Store a batch's answers and put back its other deals. Returns how many were stored."""
        for answer in answers.values():
            if isinstance(answer, Failure) and answer.codes is None:  # so every deal would fail
                batch = batch | self._take(self.waiting)
                answers = dict.fromkeys(batch, answer)
        failed = self.trial.failed
        rows = {deal: failed(a) if isinstance(a, Failure) else a for deal, a in answers.items()}
        if rows:
            block = encode(rows)
            self.store.add({batch[deal]: row for deal, row in rows.items()}, block)
            if self._on_block:
                self._on_block(block)
        self._played += len(rows)
        self._seconds += sum(row.seconds for row in rows.values())
        self._returned += [place for deal, place in reversed(batch.items()) if deal not in rows]
        self.waiting += len(batch) - len(rows)
        return len(rows)

    def _take(self, size: int) -> Batch:
        self.waiting -= size
        returned = self._returned
        places = [returned.pop() if returned else next(self._fresh) for _ in range(size)]
        return {self.store.deals[place]: place for place in places}
