"""Caps on what visitors can make the server spend."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable


class Allowance:
    """Counts uses in the last hour, for each visitor and for the whole process."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._uses: deque[tuple[float, str]] = deque()
        self._lock = threading.Lock()

    def take(self, visitor: str, count: int, *, each: int, in_all: int) -> str | None:
        """Take some uses, all or none. Returns the cap that stands in the way: "visitor" or "server"."""
        with self._lock:
            now = self._clock()
            while self._uses and self._uses[0][0] <= now - 3600:
                self._uses.popleft()
            if Counter(who for _, who in self._uses)[visitor] + count > each:
                return "visitor"
            if len(self._uses) + count > in_all:
                return "server"
            self._uses += [(now, visitor)] * count
            return None
