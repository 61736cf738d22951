"""Playing cards, and the packs that games of tricks are played with."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

SUIT_SIGNS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
SUIT_NAMES = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts"}
SAME_COLOUR = {"S": "C", "C": "S", "D": "H", "H": "D"}


class Card(NamedTuple):
    rank: str
    suit: str

    @property
    def code(self) -> str:
        return self.rank + self.suit

    def __str__(self) -> str:
        return self.rank + SUIT_SIGNS[self.suit] if self.suit else "Joker"


JOKER = Card("JK", "")


def cards_of(ranks: str, suits: Iterable[str] = SUIT_SIGNS) -> list[Card]:
    return [Card(rank, suit) for suit in suits for rank in ranks.split()]


@dataclass(frozen=True)
class Pack:
    """How many of each card a game of tricks has, and whether it can be played at no-trump."""

    copies: Counter[Card]
    no_trump: bool = False


def top_trumps(suit: str, *, joker: bool) -> list[Card]:
    """The trumps from the highest down to the ten."""
    bowers = [Card("J", suit), Card("J", SAME_COLOUR[suit])]
    return [JOKER] * joker + bowers + cards_of("A K Q 10", suit)
