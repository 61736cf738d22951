"""Template filters for figures and suits, shared by screen and paper."""

import re
from collections.abc import Callable
from typing import Any

from markupsafe import Markup, escape

from scoring.engine.words import counted, figure, listed, signed


def suits(text: object) -> Markup:
    """Escape the text and make its red suits red."""
    return Markup(re.sub("[♥♦]", r'<span class="red">\g<0></span>', escape(text)))


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "figure": figure,
    "listed": listed,
    "signed": signed,
    "suits": suits,
}
