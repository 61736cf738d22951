"""Numbers and lists as a player would write them."""

from collections.abc import Iterable


def figure(number: int) -> str:
    """1250 as 1,250 and -20 as −20."""
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{number:,}" if number > 0 else figure(number)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{figure(number)} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    """A, B and C."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"
