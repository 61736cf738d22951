"""After a knock, what does each hand count?"""

from typing import Annotated

from scoring.engine.errors import Refusal
from scoring.engine.game import Catalogue
from scoring.engine.words import listed
from scoring.referees.deck import Deck
from scoring.referees.gin.defence import Defence, LayOff, defend
from scoring.referees.gin.layouts import Layout, best_layouts
from scoring.referees.gin.melds import PACK, Cards, as_bits, as_cards, melds_in, points
from scoring.referees.gin.telling import (
    KNOCK_LIMIT,
    deadwood_shown,
    meld_codes,
    melds_shown,
    shown,
    unmelded_codes,
)
from scoring.referees.question import Answer, Question, sized

TenCards = Annotated[list[str], sized(10, 10, "must hold 10 cards")]
Meld = Annotated[list[str], sized(3, 10, "must each have 3 to 10 cards")]


class GinShowdown(Question):
    knocker: TenCards
    defender: TenCards
    melds: Annotated[list[Meld], sized(0, 3, "from ten cards can number at most 3")] | None = None

    def answer(self, catalogue: Catalogue) -> Answer:
        deck = Deck("Gin rummy", PACK)
        knocker = as_bits(deck.take_all("knocker", self.knocker))
        defender = as_bits(deck.take_all("defender", self.defender))
        choices = best_layouts(knocker) if self.melds is None else [_as_laid(knocker, self.melds)]
        defences = {choice: defend(defender, choice) for choice in choices}
        knock = max(choices, key=lambda choice: defences[choice].layout.deadwood)
        defence = defences[knock]

        sentences = [f"The knocker melds {melds_shown(knock)}, which leaves {deadwood_shown(knock)}."]
        if any(other.layout.deadwood < defence.layout.deadwood for other in defences.values()):
            sentences.append("Of the layouts that count so low, this one leaves the defender most.")
        sentences += [*_tell_defence(defence), _outcome(knock.deadwood, defence.layout.deadwood)]
        return {
            "deadwood": knock.deadwood,
            "against": defence.layout.deadwood,
            "knocker_melds": meld_codes(knock),
            "knocker_unmelded": unmelded_codes(knock),
            "defender_melds": meld_codes(defence.layout),
            "defender_unmelded": unmelded_codes(defence.layout),
            "layoffs": [as_cards(card)[0].code for chain in defence.lay_offs for card in chain.cards],
            "text": " ".join(sentences),
            "rule": "gin.lay-off",
        }


def _as_laid(hand: Cards, typed_melds: list[list[str]]) -> Layout:
    deck = Deck("Gin rummy", PACK)
    melds = []
    for place, typed in enumerate(typed_melds):
        where = f"melds[{place}]"
        meld = as_bits(deck.take_all(where, typed))
        if strays := meld & ~hand:
            raise Refusal(where, f"The knocker does not hold {listed(as_cards(strays), 'or')}.")
        if meld not in melds_in(hand):
            what_is = "at least three cards, all of one rank or running in one suit, with aces low"
            raise Refusal(where, f"{shown(meld)} is not a meld. A meld is {what_is}.")
        melds.append(meld)
    unmelded = hand - sum(melds)
    return Layout(points(unmelded), unmelded, tuple(melds))


def _tell_defence(defence: Defence) -> list[str]:
    return [
        f"The defender melds {melds_shown(defence.layout)}.",
        *map(_tell_lay_off, defence.lay_offs),
        f"The defender is left with {deadwood_shown(defence.layout)}.",
    ]


def _tell_lay_off(chain: LayOff) -> str:
    first, *rest = map(shown, chain.cards)
    followed = f", which lets {listed(rest)} follow" if rest else ""
    return f"{first} is laid off on {shown(chain.onto)}{followed}."


def _outcome(deadwood: int, against: int) -> str:
    if deadwood == 0:
        return "The knocker wins with gin, against which nothing may be laid off."
    if deadwood > KNOCK_LIMIT:
        return f"The knock cannot stand: it takes {KNOCK_LIMIT} or less."
    if deadwood < against:
        return f"The knocker is lower by {against - deadwood}."
    if deadwood == against:
        return "The counts are equal: an undercut, unless the house rule is that a tie scores nothing."
    return f"The defender undercuts by {deadwood - against}."
