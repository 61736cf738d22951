"""Generous limits on how fast one address may ask for costly things."""

import threading
import time
from dataclasses import dataclass, field

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

MOST_ADDRESSES = 10_000


@dataclass(frozen=True)
class Limit:
    """A `burst` at once, then one every `interval` seconds."""

    things: str
    burst: int
    interval: float
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def spend(self) -> None:
        # Each address has a time at which it will be owed its whole burst again.
        clear_at: dict[str | None, float] = current_app.extensions.setdefault(f"limit on {self.things}", {})
        with self._lock:
            now = time.monotonic()
            then = max(now, clear_at.pop(request.remote_addr, now))
            allowed = then - now <= (self.burst - 1) * self.interval
            clear_at[request.remote_addr] = then + self.interval * allowed
            if len(clear_at) > MOST_ADDRESSES:
                del clear_at[next(iter(clear_at))]
        if not allowed:
            raise TooManyRequests(f"That is a lot of {self.things} at once. Try again in a moment.", retry_after=2)


NEW_TABLES = Limit("new tables", burst=500, interval=1)
PDFS = Limit("PDFs", burst=200, interval=1)
