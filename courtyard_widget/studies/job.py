"""`Job`: the deals that one player has still to play."""

import functools
import secrets
from collections.abc import Callable

from .pickling import PackedTrial, pack
from .store import Block, Store
from .trials import Failure, Trial

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of sending a batch, and short enough to lose little to Ctrl-C."""

Batch = dict[int, int]
"""Deal numbers, with their places in the store."""
Answer = Block | tuple[int, Failure] | None
"""Some of a batch's rows, or a deal that could not be finished. The rest are still to be played."""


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

    def keep(self, batch: Batch, answer: Answer) -> int:
        """Store a batch's answer and put back its other deals. Returns how many were stored."""
        if answer and not isinstance(answer, Block):
            deal, failure = answer
            if is_hopeless := failure.codes is None:
                batch = batch | self._take(self.waiting)
            row = self.trial.failed(failure)
            answer = Block.of(dict.fromkeys(batch if is_hopeless else [deal], row))
        kinds = answer.kinds if answer else {}
        if answer and kinds:
            self.store.add({batch[deal]: kind for deal, kind in kinds.items()}, answer.data)
            if self._on_block:
                self._on_block(answer.data)
            self._played += len(kinds)
            self._seconds += answer.seconds
        self._returned += [place for deal, place in reversed(batch.items()) if deal not in kinds]
        self.waiting += len(batch) - len(kinds)
        return len(kinds)

    def _take(self, size: int) -> Batch:
        self.waiting -= size
        returned = self._returned
        places = [returned.pop() if returned else next(self._fresh) for _ in range(size)]
        return {self.store.deals[place]: place for place in places}
