"""Samba: three packs, and a sequence of seven in a suit counts as a canasta."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar

from scoring.engine.model import Count
from scoring.games.canasta.count import Item, SideCount
from scoring.games.canasta.family import CanastaGame, Part, RulesWithTarget, each, for_red_threes


class SambaCount(SideCount):
    sequences: Annotated[Count, Item("Sequences")] = 0

    @property
    def canastas(self) -> int:
        return super().canastas + self.sequences


class Samba(CanastaGame[Any]):
    id = "samba"
    title = "Samba"
    summary = "With sequences"
    rules_model = RulesWithTarget
    side_model: ClassVar[type[SambaCount]] = SambaCount

    packs = 3
    sequence_points = 1500
    red_three_points = (0, 100, 200, 300, 400, 500, 1000)

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"target": 10_000, "out_bonus": 200}

    @property
    def minimums(self) -> Mapping[int | None, int]:
        return {**super().minimums, 7000: 150}

    def base(self, count: Any) -> Iterator[Part]:
        yield from super().base(count)
        yield each(count.sequences, self.sequence_points, "samba.sequences", "sequence")
        unless = None if count.canastas >= 2 else "with fewer than two canastas"
        yield for_red_threes(count.red_threes, self.red_three_points[count.red_threes], unless)
