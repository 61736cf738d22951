"""The print queue: one PDF at a time, a few waiting, and the rest turned away."""

import threading
from collections.abc import Callable

from scoring.paper.pdf import Document

PLACES = 4  # each holds one of the server's threads
MOST_KEPT = 100  # of about 20 KB each


class Busy(Exception):
    """Every place in the queue is taken."""


class Press:
    def __init__(self, render: Callable[[Document], bytes]) -> None:
        self._render = render
        self._places = threading.Semaphore(PLACES)
        self._turn = threading.Lock()
        self._kept: dict[Document, bytes] = {}  # the least recently wanted first
        self._keeping = threading.Lock()

    def print(self, compose: Callable[[], Document]) -> bytes:
        """Composing a long sheet is work too, so it also waits its turn."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            with self._turn:
                return self._render(compose())
        finally:
            self._places.release()

    def reprint(self, document: Document) -> bytes:
        """For a page that is asked for again and again. A copy that has been kept does not queue."""
        pdf = self._kept.get(document) or self.print(lambda: document)
        with self._keeping:
            self._kept.pop(document, None)
            self._kept[document] = pdf
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return pdf
