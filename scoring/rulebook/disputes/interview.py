"""A dispute is a plain function that asks its questions and returns a verdict.

It is run afresh with the answers given so far, and stops at the first question still open. So the pages hold no
state, and a test can walk every path.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from scoring.engine.entries import Entry
from scoring.engine.game import AnyGame

T = TypeVar("T")

RESCORED = "The revoke stands, and the hand is scored again."


class Question(Exception):
    def __init__(self, prompt: str, options: Sequence[str]) -> None:
        self.prompt = prompt
        self.options = options


@dataclass(frozen=True)
class Verdict:
    """What to do now and what it costs, under `law`. With no `offender`, nothing goes on the sheet.

    `remedies` names the ways of entering it, when the players have a choice, each with its extra fields.
    """

    law: str
    do: str
    offender: int | None = None
    cost: str | None = None
    remedies: Mapping[str, Mapping[str, Any]] = field(default_factory=lambda: {"": {}})
    offers_edit: bool = False

    @property
    def rulings(self) -> dict[str, dict[str, Any]]:
        if self.offender is None:
            return {}
        ruling = {"type": "ruling", "law": self.law, "offender": self.offender}
        return {name: {**ruling, **fields} for name, fields in self.remedies.items()}


class Interview:
    """Each answer is the index of an option. Away from a table nobody has a name, so nobody is asked for.

    `entered` is the entry already made for the deal in dispute, which need not be asked about again.
    """

    def __init__(self, game: AnyGame, answers: Sequence[int], named: bool, entered: Entry | None) -> None:
        self.entered = entered
        self.players = game.players
        self.named = named
        self.said: list[tuple[str, str]] = []
        self._answers = iter(answers)

    def choose(self, prompt: str, options: Sequence[tuple[str, T]]) -> T:
        answer = next(self._answers, -1)
        if not 0 <= answer < len(options):
            raise Question(prompt, [label for label, _ in options])
        label, value = options[answer]
        self.said.append((prompt, label))
        return value

    def whether(self, prompt: str, yes: str = "Yes", no: str = "No") -> bool:
        return self.choose(prompt, [(yes, True), (no, False)])

    def who(self, prompt: str, but: Iterable[int] = ()) -> int:
        return self.choose(prompt, self.seats(but=but)) if self.named else 0

    def seats(self, label: str = "{}", but: Iterable[int] = ()) -> list[tuple[str, int]]:
        return [(label.format(name), seat) for seat, name in enumerate(self.players) if seat not in but]


Settle = Callable[[Interview, Any], Verdict]


@dataclass(frozen=True)
class Dispute:
    """`law` is the one that players would reach for; the answers may lead to another."""

    law: str
    happened: str
    settle: Settle
    arises: Callable[[Any], bool] = lambda game: True

    def hear(
        self, game: AnyGame, answers: Sequence[int], *, named: bool = True, entered: Entry | None = None
    ) -> tuple[list[tuple[str, str]], Question | Verdict]:
        """The questions answered so far, and what comes next."""
        interview = Interview(game, answers, named, entered)
        try:
            return interview.said, self.settle(interview, game)
        except Question as question:
            return interview.said, question


def noted(law: str, prompt: str, do: str) -> Settle:
    """For a law whose only question is who."""
    return lambda ask, game: Verdict(law, do, ask.who(prompt))


def by_case(law: str, who: str, prompt: str, cases: Mapping[str, str], excused: Mapping[str, str] = {}) -> Settle:
    """For a law that is only noted, where one answer decides what to do. `excused` cases are no offence."""

    def settle(ask: Interview, game: AnyGame) -> Verdict:
        case = ask.choose(prompt, [(label, label) for label in (*cases, *excused)])
        return Verdict(law, cases[case], ask.who(who)) if case in cases else Verdict(law, excused[case])

    return settle


def wrong_score(law: str, prompt: str) -> Settle:
    def settle(ask: Interview, game: AnyGame) -> Verdict:
        if ask.whether(prompt, "Yes, it has", "Not yet"):
            return Verdict(law, "It is too late to insist: the score stands unless everyone agrees.", offers_edit=True)
        do = "It is in time. Correct the hand, and everything after it is rescored."
        return Verdict(law, do, ask.who("Who gave the wrong score?"), offers_edit=True)

    return settle
