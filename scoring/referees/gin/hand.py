"""How low can this hand count, and what should be discarded?"""

from typing import Annotated

from scoring.engine.game import Catalogue
from scoring.referees.deck import Deck
from scoring.referees.gin.layouts import Layout, best_layouts, least_deadwood
from scoring.referees.gin.melds import PACK, as_bits, as_cards
from scoring.referees.gin.telling import KNOCK_LIMIT, deadwood_shown, meld_codes, melds_shown, unmelded_codes
from scoring.referees.question import Answer, Question, sized


class GinHand(Question):
    cards: Annotated[list[str], sized(10, 11, "in a gin hand must number 10, or 11 before discarding")]

    def answer(self, catalogue: Catalogue) -> Answer:
        cards = Deck("Gin rummy", PACK).take_all("cards", self.cards)
        big_gin = len(cards) == 11 and least_deadwood(cards) == 0
        discard = None
        if len(cards) == 11 and not big_gin:
            # Of discards that do equally well, the highest goes.
            highest_first = reversed(as_cards(as_bits(cards)))
            discard = min(highest_first, key=lambda card: least_deadwood(set(cards) - {card}))
            cards.remove(discard)

        layout = best_layouts(as_bits(cards))[0]
        advice = f"Discard {discard}. " if discard else ""
        count = f"The hand melds {melds_shown(layout)}, which leaves {deadwood_shown(layout)}."
        return {
            "deadwood": layout.deadwood,
            "melds": meld_codes(layout),
            "unmelded": unmelded_codes(layout),
            "discard": discard.code if discard else None,
            "big_gin": big_gin,
            "text": f"{advice}{count} {_verdict(layout, big_gin)}",
            "rule": "gin.big-gin" if big_gin else "gin.melds",
        }


def _verdict(layout: Layout, big_gin: bool) -> str:
    if big_gin:
        return "With all eleven cards melded, that is big gin."
    if layout.deadwood == 0:
        return "That is gin."
    if layout.deadwood <= KNOCK_LIMIT:
        return f"That is low enough to knock at the usual limit of {KNOCK_LIMIT}."
    return f"That is too much to knock: it takes {KNOCK_LIMIT} or less."
