"""Template filters for figures and suits, shared by screen and paper."""

import re
from collections.abc import Callable
from datetime import date
from typing import Any

from markupsafe import Markup, escape

from scoring.engine.words import counted, figure, listed, signed


def suits(text: object) -> Markup:
    """Escape the text and make its red suits red."""
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', str(escape(text))))


def day(timestamp: float) -> str:
    when = date.fromtimestamp(timestamp)
    return f"{when.day} {when:%b}" + f" {when.year}" * (when.year != date.today().year)


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "day": day,
    "figure": figure,
    "listed": listed,
    "signed": signed,
    "suits": suits,
}
