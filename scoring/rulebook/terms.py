"""Text as search terms. Rules and queries are folded alike, so that they meet however a word was typed."""

import re
import unicodedata

_WORD = re.compile(r"[a-z]+|[а-я]+|[0-9]+")
_IGNORED = re.compile(r"[\u0300-\u036f'’]|(?<=\d),(?=\d{3})")  # accents, apostrophes, the comma of 1,500
_NUMBERS = {"2": "two", "3": "three", "5": "five", "7": "seven", "10": "ten"}
_FILLER = """
    a am an and are at be can could did do does for has have he her his how i if in is it its may me my of on
    or our she should that the their they this to was we were what whats when which with you your
    в для и как ли на такое что это
"""
_STOP_WORDS = frozenset(_FILLER.split())

# Russian endings are made of these letters. With к among them, взятка also meets взяток.
_RUSSIAN_ENDINGS = "авгеикмоухыьюя"
_SHORTEST_STEM = 3


def terms(text: str) -> list[str]:
    """Dropping accents folds è to e, and ё to е. English endings are left to the index's own stemmer."""
    folded = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return [_stem(_NUMBERS.get(word, word)) for word in _WORD.findall(folded) if word not in _STOP_WORDS]


def _stem(word: str) -> str:
    return word[:_SHORTEST_STEM] + word[_SHORTEST_STEM:].rstrip(_RUSSIAN_ENDINGS)
