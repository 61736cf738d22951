"""The sheet: computed from a record, never stored. Every point comes from a line naming its rule."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Line:
    game: int
    side: int
    points: int
    rule: str
    text: str


@dataclass(slots=True)
class Row:
    """What one entry did. `facts` are a family's own figures, such as canasta's base."""

    text: str
    counted: bool
    dealer: int | None
    ends_deal: bool
    lines: list[Line] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        lines = [asdict(line) for line in self.lines]
        return {
            "text": self.text,
            "counted": self.counted,
            "doubts": self.doubts,
            "lines": lines,
            **self.facts,
        }


@dataclass(slots=True)
class Tally:
    """One game on the sheet. It is finished once it has winners."""

    totals: list[int]
    winners: list[int] = field(default_factory=list)
    bonuses: list[Line] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    @property
    def final(self) -> list[int] | None:
        if not self.winners:
            return None
        return [
            total + sum(line.points for line in self.bonuses if line.side == side)
            for side, total in enumerate(self.totals)
        ]

    @property
    def margin(self) -> int:
        """How far the winners finished ahead of the best of the rest; below zero if they finished behind."""
        final = self.final or self.totals
        rest = [points for side, points in enumerate(final) if side not in self.winners]
        return max(final[side] for side in self.winners) - max(rest) if self.winners and rest else 0

    @property
    def worth(self) -> int:
        """How many games this one counts for in a series."""
        return int(self.facts.get("worth", 1))

    def leaders(self, among: Iterable[int] | None = None) -> list[int]:
        sides = list(range(len(self.totals)) if among is None else among)
        best = max((self.totals[side] for side in sides), default=0)
        return [side for side in sides if self.totals[side] == best]

    def reached(self, target: int) -> list[int]:
        return [side for side, total in enumerate(self.totals) if total >= target]

    def to_json(self) -> dict[str, Any]:
        bonuses = [asdict(line) for line in self.bonuses]
        return {
            "totals": self.totals,
            "winners": self.winners,
            "final": self.final,
            "bonuses": bonuses,
            **self.facts,
        }


@dataclass(frozen=True, slots=True)
class Notice:
    """Something players should bear in mind in the coming deal."""

    text: str
    rule: str


@dataclass(slots=True)
class Sheet:
    """`feats` counts, by side, the things worth talking about afterwards."""

    sides: list[list[int]]
    games: list[Tally]
    rows: list[Row] = field(default_factory=list)
    next: dict[str, Any] | None = None
    notices: list[Notice] = field(default_factory=list)
    feats: dict[str, list[int]] = field(default_factory=dict)
    _passed: int = 0

    @property
    def current(self) -> int:
        """The first game still open, or the last if all are finished."""
        while self._passed < len(self.games) - 1 and self.games[self._passed].winners:
            self._passed += 1
        return self._passed

    @property
    def over(self) -> bool:
        return bool(self.games[self.current].winners)

    @property
    def games_won(self) -> list[int]:
        return [sum(game.worth for game in self.games if side in game.winners) for side in range(len(self.sides))]

    def award(self, side: int, points: int, rule: str, text: str, game: int | None = None) -> None:
        """Write a line in the row being scored."""
        if points:
            game = self.current if game is None else game
            self.games[game].totals[side] += points
            self.rows[-1].lines.append(Line(game, side, points, rule, text))

    def doubt(self, text: str) -> None:
        self.rows[-1].doubts.append(text)

    def credit(self, side: int, feat: str, times: int = 1) -> None:
        if times:
            self.feats.setdefault(feat, [0] * len(self.sides))[side] += times

    def to_json(self) -> dict[str, Any]:
        return {
            "sides": self.sides,
            "games": [game.to_json() for game in self.games],
            "rows": [row.to_json() for row in self.rows],
            "over": self.over,
            "next": self.next,
        }
