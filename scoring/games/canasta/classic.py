"""Canasta, for two to six."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from scoring.engine import house
from scoring.games.canasta.count import Hand, SideCount
from scoring.games.canasta.family import CanastaGame, Part, RulesWithTarget, for_red_threes


class Rules(RulesWithTarget):
    concealed_bonus: int = house.number(200, "Going out concealed, in all", "canasta.concealed")
    canastas_to_go_out: int = house.number(1, "Canastas needed to go out", "canasta.going-out", most=10)
    red_threes_need: Literal["meld", "canasta"] = house.rule(
        "meld",
        "Red threes count against a side with",
        "canasta.red-threes",
        {"meld": "nothing melded", "canasta": "no canasta"},
    )


class Canasta(CanastaGame[SideCount]):
    id = "canasta"
    title = "Canasta"
    summary = "The classic game"
    player_counts = (4, 2, 3, 5, 6)
    referees = ("canasta-pile", "canasta-meld")
    allows_concealed = True
    rules_model = Rules
    side_model = SideCount
    rules: Rules

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        if player_count == 6:
            return {"canastas_to_go_out": 2, "target": 7500 if chosen.get("teams") == 3 else 10_000}
        return {"canastas_to_go_out": 2} if player_count == 2 else {}

    @property
    def packs(self) -> int:
        return 3 if len(self.players) == 6 else 2

    @property
    def minimums(self) -> Mapping[int | None, int]:
        return {**super().minimums, 7500: 150} if self.packs == 3 else super().minimums

    @property
    def canastas_to_go_out(self) -> int:
        return self.rules.canastas_to_go_out

    @property
    def red_three_points(self) -> tuple[int, ...]:
        """For none, one, two and so on."""
        return (0, 100, 200, 300, 400, 1000, 1200) if self.packs == 3 else (0, 100, 200, 300, 800)

    def base(self, count: SideCount) -> Iterator[Part]:
        yield from super().base(count)
        if self.rules.red_threes_need == "canasta":
            unless = None if count.canastas else "with no canasta"
        else:
            unless = None if count.has("melded") else "with nothing melded"
        yield for_red_threes(count.red_threes, self.red_three_points[count.red_threes], unless)

    def for_going_out(self, hand: Hand[SideCount]) -> Part:
        if hand.concealed:
            return self.rules.concealed_bonus, "canasta.concealed", "Going out concealed"
        return super().for_going_out(hand)
