"""Modern American canasta: rich prizes for aces, sevens and wild cards, and penalties to match."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from scoring.engine.errors import Refusal
from scoring.engine.model import Count
from scoring.engine.words import counted
from scoring.games.canasta import family
from scoring.games.canasta.count import Hand, Item, SideCount, card_points
from scoring.games.canasta.family import CanastaGame, Part, RulesWithTarget, each

PRIZES, PENALTIES = "modern-canasta.canastas", "modern-canasta.penalties"
WILD_KINDS = {"mixed": "Jokers and twos", "jokers": "All four jokers", "twos": "Only twos"}
SPECIALS = "Straight 3,000 · pairs 2,500 · pairs with wilds 2,000 · garbage 2,000 or 3,000"

UpToTwo = Annotated[int, Field(ge=0, le=2)]


class ModernCount(SideCount):
    in_some_forms = ("wild",)
    rare_title = "Aces, sevens, wilds and special hands"

    black_threes: Annotated[Count, Item("Black threes")] = 0
    aces_or_sevens: Annotated[UpToTwo, Item("Canastas of aces or sevens", most=2, rare=True)] = 0
    wild: Annotated[
        Literal["mixed", "jokers", "twos"] | None,
        Item("Wild canasta", "choice", rare=True, options=WILD_KINDS),
    ] = None
    unfinished_aces_or_sevens: Annotated[UpToTwo, Item("Unfinished aces or sevens", most=2, rare=True)] = 0
    unfinished_wild: Annotated[bool, Item("Unfinished wild meld", "flag", rare=True)] = False
    held_sets: Annotated[Count, Item("Sets of aces or sevens held", most=4, rare=True, in_hand=True)] = 0
    special: Annotated[Count, Item("Special hand", "points", rare=True, hint=SPECIALS)] = 0

    @property
    def canastas(self) -> int:
        return super().canastas + self.aces_or_sevens + (self.wild is not None)


class ModernCanasta(CanastaGame[ModernCount]):
    id = "modern-canasta"
    title = "Modern American canasta"
    summary = "Aces, sevens, special hands"
    rules_model = RulesWithTarget
    side_model = ModernCount

    packs = 2
    minimums = {None: 125, 3000: 155, 5000: 180}
    fines = family.FINES_WITHOUT_RED_THREES
    three_points = (0, 100, 300, 500, 1000)
    aces_or_sevens_points = 2500
    wild_points = {"mixed": 2000, "jokers": 2500, "twos": 3000}
    unfinished_wild_cost = 2000
    held_set_cost = 1500

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"target": 8500}

    def check_hand(self, hand: Hand[ModernCount]) -> None:
        specials = [side for side, count in enumerate(hand.sides) if count.special]
        for side in specials:
            count, where = hand.sides[side], f"sides[{side}].special"
            if side != specials[0]:
                raise Refusal(where, "Only one side can have a special hand.")
            if any(count.has(name) for name in count.items() if name != "special"):
                raise Refusal(where, "A special hand is the side's whole score: leave its other counts at 0.")
            if hand.out is not None:
                raise Refusal("out", "A special hand ends the deal with nobody going out.")
        super().check_hand(hand)

    def describe_hand(self, hand: Hand[ModernCount]) -> str:
        special = [self.side_name(side) for side, count in enumerate(hand.sides) if count.special]
        return f"{special[0]} had a special hand" if special else super().describe_hand(hand)

    def base(self, count: ModernCount) -> Iterator[Part]:
        yield count.special, "modern-canasta.special", "A special hand"
        yield from super().base(count)
        pure = self.aces_or_sevens_points
        yield each(count.aces_or_sevens, pure, PRIZES, "canasta of aces or sevens", "canastas of aces or sevens")
        if count.wild:
            yield self.wild_points[count.wild], PRIZES, f"A wild canasta: {WILD_KINDS[count.wild].lower()}"
        sign = min(count.canastas, 2) - 1  # against with no canasta, nothing with one, for with two
        for threes, colour in [(count.red_threes, "red"), (count.black_threes, "black")]:
            text = counted(threes, f"{colour} three") + ", with no canasta" * (sign < 0)
            yield sign * self.three_points[threes], "modern-canasta.threes", text
        yield -pure * count.unfinished_aces_or_sevens, PENALTIES, "Unfinished aces or sevens"
        yield -self.unfinished_wild_cost * count.unfinished_wild, PENALTIES, "An unfinished wild meld"
        yield -self.held_set_cost * count.held_sets, PENALTIES, "Three or more aces or sevens in a hand"

    def cards(self, count: ModernCount) -> Iterator[Part]:
        melded, held = super().cards(count)
        yield (melded if count.canastas else (-card_points(count.melded), PENALTIES, "Cards melded, with no canasta"))
        yield held
