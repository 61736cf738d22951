"""Hand and Foot: two lots of cards each, clean and dirty books, and a set number of deals."""

from collections.abc import Iterator
from typing import Annotated

from scoring.engine import house
from scoring.engine.model import MAX_NUMBER, Count
from scoring.engine.words import counted, listed
from scoring.games.canasta import family
from scoring.games.canasta.count import Item, SideCount
from scoring.games.canasta.family import CanastaGame, Part, each

BOOKS, THREES, OUT = "hand-and-foot.books", "hand-and-foot.red-threes", "canasta.going-out"


class Rules(family.Rules):
    natural_bonus: int = house.number(500, "Clean book", BOOKS)
    mixed_bonus: int = house.number(300, "Dirty book", BOOKS)
    wild_bonus: int = house.number(1500, "Wild book", BOOKS)
    minimums: list[Count] = house.rule(
        [50, 90, 120, 150],
        "The first-meld minimum of each deal",
        "canasta.minimum",
        min_length=1,
        max_length=100,
    )
    red_three: int = house.number(100, "Each red three laid down", THREES, least=-MAX_NUMBER)
    red_three_held: int = house.number(100, "Each red three held costs", THREES)
    naturals_to_go_out: int = house.number(2, "Clean books needed to go out", OUT, most=20)
    mixed_to_go_out: int = house.number(2, "Dirty books needed to go out", OUT, most=20)
    wilds_to_go_out: int = house.number(0, "Wild books needed to go out", OUT, most=20)


class Books(SideCount):
    natural: Annotated[Count, Item("Clean books")] = 0
    mixed: Annotated[Count, Item("Dirty books")] = 0
    wild: Annotated[Count, Item("Wild books")] = 0
    red_threes_held: Annotated[Count, Item("Red threes held", in_hand=True)] = 0

    @property
    def canastas(self) -> int:
        return super().canastas + self.wild


class HandAndFoot(CanastaGame[Books]):
    id = "hand-and-foot"
    title = "Hand and Foot"
    summary = "Clean and dirty books"
    rules_model = Rules
    side_model = Books
    rules: Rules

    packs = None
    fines = family.FINES_WITHOUT_RED_THREES

    @property
    def length(self) -> int:
        return len(self.rules.minimums)

    def minimum_at(self, total: int) -> int:
        return self.rules.minimums[self.deals]

    def lacks_to_go_out(self, count: Books) -> str | None:
        needs = [
            (count.natural, self.rules.naturals_to_go_out, "clean book"),
            (count.mixed, self.rules.mixed_to_go_out, "dirty book"),
            (count.wild, self.rules.wilds_to_go_out, "wild book"),
        ]
        return listed(counted(needed, book) for made, needed, book in needs if made < needed) or None

    def base(self, count: Books) -> Iterator[Part]:
        yield each(count.natural, self.rules.natural_bonus, BOOKS, "clean book")
        yield each(count.mixed, self.rules.mixed_bonus, BOOKS, "dirty book")
        yield each(count.wild, self.rules.wild_bonus, BOOKS, "wild book")
        yield each(count.red_threes, self.rules.red_three, THREES, "red three")
        yield each(count.red_threes_held, -self.rules.red_three_held, THREES, "red three held", "red threes held")
