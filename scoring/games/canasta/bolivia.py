"""Bolivia: samba with canastas of wild cards, and a price on black threes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from scoring.engine.model import Count
from scoring.games.canasta.count import Item
from scoring.games.canasta.family import Part, each
from scoring.games.canasta.samba import Samba, SambaCount


class BoliviaCount(SambaCount):
    wild: Annotated[Count, Item("Wild canastas")] = 0
    black_threes: Annotated[Count, Item("Black threes held", in_hand=True)] = 0

    @property
    def canastas(self) -> int:
        return super().canastas + self.wild


class Bolivia(Samba):
    id = "bolivia"
    title = "Bolivia"
    summary = "Sequences and wild canastas"
    side_model = BoliviaCount

    wild_points = 2500
    black_three_cost = 100

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return super().defaults(player_count, chosen) | {"target": 15_000}

    def lacks_to_go_out(self, count: BoliviaCount) -> str | None:
        return super().lacks_to_go_out(count) or (None if count.sequences else "a sequence")

    def base(self, count: BoliviaCount) -> Iterator[Part]:
        yield from super().base(count)
        yield each(count.wild, self.wild_points, "bolivia.wild", "wild canasta")
        yield each(count.black_threes, -self.black_three_cost, "bolivia.black-threes", "black three")
