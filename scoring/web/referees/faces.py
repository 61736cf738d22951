"""How a card looks, and what a screen reader calls it."""

from typing import NamedTuple

from scoring.engine.cards import JOKER, SUIT_NAMES, SUIT_SIGNS
from scoring.referees.notation import read_card

_RANK_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack"}


class Face(NamedTuple):
    rank: str
    sign: str
    name: str
    red: bool = False


def face(code: str) -> Face:
    card = read_card("card", code)
    if card == JOKER:
        return Face("Jkr", "★", "joker")
    name = _RANK_NAMES.get(card.rank, card.rank)
    if not card.suit:
        return Face(card.rank, "", name)
    return Face(card.rank, SUIT_SIGNS[card.suit], f"{name} of {SUIT_NAMES[card.suit]}", card.suit in "DH")
