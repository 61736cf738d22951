"""May this player take the discard pile?"""

from typing import Annotated, NamedTuple

from pydantic import Field

from scoring.engine.cards import Card
from scoring.engine.errors import Refusal
from scoring.engine.game import Catalogue
from scoring.engine.words import quoted
from scoring.referees.canasta.cards import (
    BLACK_THREES,
    CLASSIC_ONLY,
    NATURAL_RANKS,
    PACK,
    PACK_SIZE,
    RED_THREES,
    is_wild,
    plural,
)
from scoring.referees.deck import Deck
from scoring.referees.notation import read_card, spread
from scoring.referees.question import Answer, Question, sized


class Verdict(NamedTuple):
    allowed: bool
    reason: str
    rule: str = "canasta.pile"


class CanastaPile(Question):
    top: str
    hand: Annotated[list[str], sized(1, PACK_SIZE, f"must hold 1 to {PACK_SIZE} cards")]
    melded: Annotated[list[str], sized(0, len(NATURAL_RANKS), "ranks can number at most 11")] = []
    frozen: bool = False
    pile_size: int = Field(default=2, ge=1, le=PACK_SIZE)
    pile_needs_pair: bool = True

    def answer(self, catalogue: Catalogue) -> Answer:
        deck = Deck("Canasta", PACK)
        top = deck.take("top", self.top)
        hand = deck.take_all("hand", self.hand)
        melded = {_read_rank(f"melded[{place}]", typed) for place, typed in enumerate(self.melded)}
        verdict = self._bar(top, hand) or self._use_of(top, hand, melded)

        sentences = [f"The pile may {'be' if verdict.allowed else 'not be'} taken: {verdict.reason}."]
        if not melded:
            sentences.append(
                "A side that has not opened must meet its first-meld minimum too, "
                "and of the pile only the top card counts."
            )
        return {
            "allowed": verdict.allowed,
            "text": " ".join([*sentences, CLASSIC_ONLY]),
            "rule": verdict.rule,
        }

    def _bar(self, top: Card, hand: list[Card]) -> Verdict | None:
        """What stops the pile being taken, whichever cards the player holds."""
        if top in BLACK_THREES:
            return Verdict(False, f"{top} is a black three, which stops the next player", "canasta.black-threes")
        if top in RED_THREES:
            return Verdict(False, f"{top} is a red three, which is never melded")
        if is_wild(top):
            return Verdict(False, f"the top card, {spread([top])}, is wild")
        if len(hand) == 1 and self.pile_size == 1:
            return Verdict(False, "a player with one card cannot take a pile of one card")
        return None

    def _use_of(self, top: Card, hand: list[Card], melded: set[str]) -> Verdict:
        """How the top card can be melded at once, if it can."""
        card, rank = spread([top]), plural(top.rank)
        naturals = [held for held in hand if held.rank == top.rank]
        wilds = [held for held in hand if is_wild(held)]
        frozen = self.frozen or not melded
        if top.rank in melded and not frozen:
            return Verdict(True, f"it is not frozen, and {card} goes on the side's meld of {rank}")
        if len(naturals) >= 2:
            return Verdict(True, f"{card} melds with the natural pair {spread(naturals[:2])} from the hand")
        if frozen:
            why = "it is frozen" if melded else "it is frozen until the side has melded"
            return Verdict(False, f"{why}, so {card} needs a natural pair of {rank} from the hand")
        if naturals and wilds and not self.pile_needs_pair:
            return Verdict(True, f"it is not frozen, and {card} melds with {spread([naturals[0], wilds[0]])}")
        if naturals and wilds:
            return Verdict(False, f"{card} needs a natural pair here, though many tables allow a wild card for one")
        or_wild = "" if self.pile_needs_pair else ", or one natural and a wild card,"
        return Verdict(False, f"with no meld of {rank} to go on, {card} needs a natural pair{or_wild} from the hand")


def _read_rank(where: str, typed: str) -> str:
    rank = read_card(where, typed).rank
    if rank not in NATURAL_RANKS:
        raise Refusal(where, f"During play a side has melds only of 4s up to aces, not of {quoted(typed)}.")
    return rank
