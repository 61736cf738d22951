"""What each card is, and is worth, in classic canasta."""

from scoring.engine.cards import JOKER, Card, cards_of

CLASSIC_ONLY = "This is judged by the rules of classic canasta only."

NATURAL_RANKS = ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
BLACK_THREES = cards_of("3", "SC")
RED_THREES = cards_of("3", "DH")

# Six players use three packs. A bare rank will do for any card but a three, whose colour matters.
PACK = {
    **dict.fromkeys(cards_of("2 3 4 5 6 7 8 9 10 J Q K A"), 3),
    **{Card(rank, ""): 12 for rank in ("2", *NATURAL_RANKS)},
    JOKER: 6,
}
PACK_SIZE = 162

_POINTS = {
    JOKER.rank: 50,
    **dict.fromkeys(("2", "A"), 20),
    **dict.fromkeys(("8", "9", "10", "J", "Q", "K"), 10),
    **dict.fromkeys(("3", "4", "5", "6", "7"), 5),
}
_PLURALS = {"J": "jacks", "Q": "queens", "K": "kings", "A": "aces"}


def is_wild(card: Card) -> bool:
    return card == JOKER or card.rank == "2"


def points(card: Card) -> int:
    """A red three is a bonus, and adds nothing to a count of cards."""
    return 0 if card in RED_THREES else _POINTS[card.rank]


def plural(rank: str) -> str:
    return _PLURALS.get(rank, f"{rank}s")
