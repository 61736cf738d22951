"""Holding the cards of a question to what the game's pack has."""

from collections import Counter
from collections.abc import Iterable, Mapping

from scoring.engine.cards import JOKER, Card
from scoring.engine.errors import Refusal
from scoring.engine.words import quoted
from scoring.referees.notation import read_card, spread


class Deck:
    """A pack from which each card of one question is taken, so that none can be in two places.

    Where suits do not matter, `copies` also lists bare ranks, each with the number of all its suits.
    """

    def __init__(self, game: str, copies: Mapping[Card, int]) -> None:
        self.game = game
        self.copies = copies
        self.taken: Counter[Card] = Counter()

    def take(self, where: str, typed: str) -> Card:
        card = read_card(where, typed)
        if card not in self.copies:
            if card.suit or card == JOKER:
                raise Refusal(where, f"{self.game} is played with no {card}.")
            raise Refusal(where, f"{quoted(typed)} needs its suit, like {card.rank}H or {card.rank}♠.")
        self._count(where, card)
        bare_rank = Card(card.rank, "")
        if card.suit and bare_rank in self.copies:
            self._count(where, bare_rank)
        return card

    def take_all(self, where: str, typed: Iterable[str]) -> list[Card]:
        return [self.take(f"{where}[{place}]", text) for place, text in enumerate(typed)]

    def _count(self, where: str, card: Card) -> None:
        self.taken[card] += 1
        if self.taken[card] > self.copies[card]:
            times = "twice" if self.taken[card] == 2 else f"{self.taken[card]} times"
            raise Refusal(where, f"{spread([card])} is here {times}, but the pack has only {self.copies[card]}.")
