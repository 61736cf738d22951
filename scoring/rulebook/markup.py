"""The rulebook's Markdown as HTML, with [J♦] drawn as a card and [^Pagat] as a mark of its source."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from markdown_it import MarkdownIt
from markupsafe import Markup

from scoring.engine.cards import SUIT_NAMES, SUIT_SIGNS

_SUITS = {sign: SUIT_NAMES[suit] for suit, sign in SUIT_SIGNS.items()}
_RANKS = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}
_RED = "♦♥"
_CARD_OR_SUIT = re.compile(r"\[Joker\]|\[(?P<rank>\d+|[AKQJ])(?P<suit>[♠♣♦♥])\]|[♦♥]")
_MARK = re.compile(r"\s*\[\^([^\]]+)\]")

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Source:
    mark: Literal["Book", "Common", "Ours"]
    label: str


_UNNAMED = {
    "Book": Source("Book", "The Book"),
    "Common": Source("Common", "Other published rules"),
    "Ours": Source("Ours", "The app's choice"),
}


def sources_named(names: str) -> list[Source]:
    return [_UNNAMED.get(name) or Source("Common", name) for name in " ".join(names.split()).split(", ")]


def sources_marked(text: str) -> list[Source]:
    return [source for names in _MARK.findall(text) for source in sources_named(names)]


@lru_cache(maxsize=1024)
def blocks(text: str) -> Markup:
    return _decorate(_markdown.render(text))


@lru_cache(maxsize=1024)
def inline(text: str) -> Markup:
    return _decorate(_markdown.renderInline(text))


def _decorate(html: str) -> Markup:
    return Markup(_MARK.sub(_mark, _CARD_OR_SUIT.sub(_card, html)))


def _card(match: re.Match[str]) -> str:
    if match[0] in _RED:
        return f'<span class="red">{match[0]}</span>'
    if match[0] == "[Joker]":
        return '<span class="card">Joker</span>'
    rank, suit = match["rank"], match["suit"]
    classes = "card red" if suit in _RED else "card"
    name = f"{_RANKS.get(rank, rank)} of {_SUITS[suit]}"
    return f'<span class="{classes}" role="img" aria-label="{name}">{rank}{suit}</span>'


def _mark(match: re.Match[str]) -> str:
    labels = ", ".join(source.label for source in sources_named(match[1]))
    return f' <small class="source">({labels})</small>'
