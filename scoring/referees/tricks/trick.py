"""Who won this trick?"""

from typing import Annotated

from scoring.engine.cards import JOKER, SUIT_NAMES, Card
from scoring.engine.game import Catalogue
from scoring.referees.question import Answer, sized
from scoring.referees.tricks.deal import DealQuestion
from scoring.referees.tricks.trumps import NO_TRUMP, Trumps


class Trick(DealQuestion):
    cards: Annotated[list[str], sized(2, 6, "in a trick must number 2 to 6")]

    def answer(self, catalogue: Catalogue) -> Answer:
        deal = self.deal(catalogue)
        trumps = deal.trumps
        cards = deal.deck.take_all("cards", self.cards)
        suit_led = trumps.suit_of(cards[0])
        best = max(cards, key=lambda card: trumps.strength(card, suit_led))

        sentences = [_why_it_wins(best, trumps)]
        if cards.count(best) > 1:
            sentences.append("Of two identical cards, the first played wins.")
        if best != JOKER:
            sentences += trumps.reminders(cards)
        return {
            "winner": cards.index(best),
            "text": " ".join(sentences),
            "rule": deal.rule(on_trumps=best in trumps.top_cards and cards.count(best) == 1),
        }


def _why_it_wins(card: Card, trumps: Trumps) -> str:
    if card == JOKER:
        standing = "at no-trump it is the only trump" if trumps.suit == NO_TRUMP else "it is the highest trump"
        return f"The joker wins: {standing}."
    if card == Card("J", trumps.suit):
        return f"{card} wins: the jack of trumps is the right bower, which only a joker can beat."
    if trumps.suit_of(card) == trumps.suit:
        return f"{card} wins: it is the highest trump played."
    untrumped = "at no-trump there are no bowers" if trumps.suit == NO_TRUMP else "no trump was played"
    return f"{card} wins: it is the highest of the {SUIT_NAMES[card.suit]}, the suit led, and {untrumped}."
