"""May these melds be laid down, and do they reach the minimum?"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from scoring.engine.cards import Card
from scoring.engine.game import Catalogue
from scoring.engine.model import Count
from scoring.engine.words import figure, listed
from scoring.referees.canasta.cards import (
    BLACK_THREES,
    CLASSIC_ONLY,
    PACK,
    PACK_SIZE,
    RED_THREES,
    is_wild,
    plural,
    points,
)
from scoring.referees.deck import Deck
from scoring.referees.notation import spread
from scoring.referees.question import Answer, Question, sized

MOST_MELDS = PACK_SIZE // 3

Meld = Annotated[list[str], sized(1, PACK_SIZE, f"must each have 1 to {PACK_SIZE} cards")]


class Fault(NamedTuple):
    reason: str
    rule: str = "canasta.melds"


class CanastaMeld(Question):
    melds: Annotated[list[Meld], sized(1, MOST_MELDS, f"must number 1 to {MOST_MELDS}")]
    minimum: Count = 0
    going_out: bool = False

    def answer(self, catalogue: Catalogue) -> Answer:
        deck = Deck("Canasta", PACK)
        melds = [deck.take_all(f"melds[{place}]", typed) for place, typed in enumerate(self.melds)]
        count = sum(map(_count, melds))
        faults = list(self._faults(melds))
        if faults:
            text, rule = " ".join(fault.reason for fault in faults), faults[0].rule
        else:
            text, rule = self._tell_count(melds, count), self._rule_allowing(melds)
        return {
            "legal": not faults,
            "count": count,
            "enough": not faults and count >= self.minimum,
            "text": f"{text} {CLASSIC_ONLY}",
            "rule": rule,
        }

    def _faults(self, melds: list[list[Card]]) -> Iterator[Fault]:
        ranks: Counter[str] = Counter()
        for meld in melds:
            if fault := self._fault_in(meld):
                yield fault._replace(reason=f"{spread(meld)} cannot be melded: {fault.reason}.")
            else:
                ranks[_naturals(meld)[0].rank] += 1
        for rank, times in ranks.items():
            if times > 1:
                yield Fault(f"A side may have only one meld of {plural(rank)}.")

    def _fault_in(self, meld: list[Card]) -> Fault | None:
        naturals = _naturals(meld)
        if any(card in RED_THREES for card in meld):
            return Fault("a red three is laid out on its own, never in a meld", "canasta.red-threes")
        if len({card.rank for card in naturals}) > 1:
            return Fault("a meld is all of one rank, wild cards apart, and there are no sequences")
        if any(card in BLACK_THREES for card in meld):
            if len(meld) not in (3, 4) or naturals != meld:
                return Fault("black threes go three or four together, with no wild card", "canasta.black-threes")
            if not self.going_out:
                return Fault("black threes go down only when going out", "canasta.black-threes")
        if len(meld) < 3:
            return Fault("a meld needs at least three cards")
        if len(naturals) < 2:
            return Fault("a meld needs at least two natural cards, and jokers and twos are wild")
        if len(meld) - len(naturals) > 3:
            return Fault("a meld can have at most three wild cards")
        return None

    def _tell_count(self, melds: list[list[Card]], count: int) -> str:
        total = f", {figure(count)} in all" if len(melds) > 1 else ""
        legal = "The melds are legal" if len(melds) > 1 else "The meld is legal"
        text = f"{legal}: {listed(map(_tell_meld, melds))}{total}."
        if not self.minimum:
            return text
        standing = "reaches" if count >= self.minimum else f"is {figure(self.minimum - count)} short of"
        return f"{text} That {standing} the minimum of {figure(self.minimum)} for a first meld."

    def _rule_allowing(self, melds: list[list[Card]]) -> str:
        if self.minimum:
            return "canasta.minimum"
        return "canasta.black-threes" if any(meld[0] in BLACK_THREES for meld in melds) else "canasta.melds"


def _naturals(meld: list[Card]) -> list[Card]:
    return [card for card in meld if not is_wild(card)]


def _count(meld: list[Card]) -> int:
    return sum(map(points, meld))


def _tell_meld(meld: list[Card]) -> str:
    kind = "natural" if _naturals(meld) == meld else "mixed"
    canasta = f" (a {kind} canasta)" if len(meld) >= 7 else ""
    return f"{spread(meld)}{canasta} counts {_count(meld)}"
