"""What every form of euchre shares: makers need three tricks of five, and a revoke ends the deal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal

from scoring.engine import entries, house
from scoring.engine.cards import JOKER, SUIT_SIGNS, Pack, cards_of
from scoring.engine.errors import Refusal
from scoring.engine.game import Family, Game
from scoring.engine.model import Seat

# With a target of at least 3, this bounds how many games of a series one entry can finish.
MOST_POINTS = 20

NOTED_LAWS = {
    "euchre.lead-out-of-turn": "led out of turn",
    "euchre.exposed-card": "exposed a card",
    "euchre.call-out-of-turn": "called out of turn",
    "euchre.misdeal": "misdealt",
    "euchre.wrong-score": "scored a hand wrongly",
}


class Rules(house.Rules):
    target: int = house.number(10, "Points to win", "euchre.game", least=3)
    stick_the_dealer: bool = house.rule(False, "Stick the dealer: no deal is thrown in", "euchre.stick-the-dealer")
    revoke_points: int = house.number(2, "A revoke costs", "euchre.revoke", most=MOST_POINTS)


class Hand(entries.Hand):
    in_some_forms = ("call", "partner")

    maker: Seat
    result: Literal["made", "march", "euchred"]
    alone: bool = False
    lone_defender: bool = False
    call: Literal["jambone", "jamboree"] | None = None
    partner: Seat | None = None
    trump: Literal["S", "C", "D", "H"] | None = None

    @property
    def lone(self) -> bool:
        return self.alone or self.call is not None


class Ruling(entries.Ruling):
    in_some_forms = ("maker", "partner")

    lone: bool = False
    remedy: Literal["add", "deduct"] = "add"
    maker: Seat | None = None
    partner: Seat | None = None


class EuchreGame(Game[Hand]):
    family = Family("euchre", "Euchre")
    trick_pack = Pack(Counter([*cards_of("7 8 9 10 J Q K A"), JOKER]))
    referees = ("trick", "follow")
    ending_rule = "euchre.game"
    correction_rule = "euchre.wrong-score"
    rules_model: ClassVar[type[Rules]] = Rules
    hand_model = Hand
    ruling_model = Ruling
    rules: Rules

    calls_partner: ClassVar[bool] = False
    joker: ClassVar[bool] = False
    made_points = 1
    euchre_points = 2

    @property
    def side_count(self) -> int:
        return len(self.players)

    @property
    def partnerships(self) -> bool:
        return self.side_count < len(self.players)

    @property
    def laws(self) -> Mapping[str, str]:
        return {"euchre.revoke": "revoked", **NOTED_LAWS}

    @property
    def why_no_pass(self) -> str | None:
        return "The dealer is stuck and must name trumps." if self.rules.stick_the_dealer else None

    def camp(self, maker: int, partner: int | None) -> list[int]:
        return [self.side_of(seat) for seat in (maker, partner) if seat is not None]

    def check_setup(self, start: Sequence[int]) -> None:
        super().check_setup(start)
        for side, total in enumerate(start):
            _check_size(f"start[{side}]", total)

    def check_adjustment(self, adjustment: entries.Adjustment) -> None:
        super().check_adjustment(adjustment)
        _check_size("points", adjustment.points)

    def check_hand(self, hand: Hand) -> None:
        self._check_camp(hand.maker, hand.partner)
        for field in ("alone", "lone_defender", "call"):
            if getattr(hand, field) and not self.partnerships:
                raise Refusal(field, "Playing alone belongs to the four-player game with partners.")

    def check_ruling(self, ruling: Ruling) -> None:
        super().check_ruling(ruling)
        self._check_camp(ruling.maker, ruling.partner)
        if ruling.lone and not self.partnerships:
            raise Refusal("lone", "Lone hands belong to the four-player game with partners.")
        if ruling.law == "euchre.revoke" and self.side_count > 2 and ruling.maker is None:
            raise Refusal("maker", "Say who made trumps, to tell who gains by the revoke.")

    def _check_camp(self, maker: int | None, partner: int | None) -> None:
        self.check_seat("maker", maker)
        self.check_seat("partner", partner)
        if partner is not None and not self.calls_partner:
            raise Refusal("partner", "A partner is called only in call-ace euchre.")
        if partner is not None and partner == maker:
            raise Refusal("partner", "A maker who holds the called card is alone, with no partner.")

    def describe_hand(self, hand: Hand) -> str:
        who = self.players[hand.maker]
        if hand.partner is not None:
            who += f" with {self.players[hand.partner]}"
        if hand.trump:
            who += f" {SUIT_SIGNS[hand.trump]}"
        if hand.lone or (self.calls_partner and hand.partner is None):
            who += f", {hand.call or 'alone'}"
        against = " against a lone defender" if hand.lone_defender else ""
        return f"{who}: {hand.result}{against}"

    def score_hand(self, hand: Hand) -> None:
        makers = self.camp(hand.maker, hand.partner)
        if hand.result == "euchred":
            for side in self.sides_against(makers):
                self.sheet.award(side, *self.for_euchre(hand))
                self.sheet.credit(side, "Euchres won")
            return
        march = hand.result == "march"
        line = self.for_march(hand) if march else (self.made_points, "euchre.made", "Three or four tricks")
        for side in makers:
            self.sheet.award(side, *line)
            self.sheet.credit(side, "Hands made")
            self.sheet.credit(side, "Marches", march)

    def for_march(self, hand: Hand) -> tuple[int, str, str]:
        """The points for all five tricks, with their rule and reason."""
        return 2, "euchre.march", "A march: all five tricks"

    def for_euchre(self, hand: Hand) -> tuple[int, str, str]:
        return self.euchre_points, "euchre.euchred", f"{self.players[hand.maker]} was euchred"

    def score_ruling(self, ruling: Ruling) -> None:
        if ruling.law != "euchre.revoke":
            return
        offender = self.side_of(ruling.offender)
        camp = [offender] if ruling.maker is None else self.camp(ruling.maker, ruling.partner)
        if offender not in camp:
            camp = self.sides_against(camp)
        points, text = self.revoke_cost(ruling), f"{self.players[ruling.offender]} revoked"
        for side in camp if ruling.remedy == "deduct" else self.sides_against(camp):
            self.sheet.award(side, -points if ruling.remedy == "deduct" else points, ruling.law, text)
        self.sheet.rows[-1].ends_deal = True

    def revoke_cost(self, ruling: Ruling) -> int:
        return self.rules.revoke_points


def _check_size(where: str, points: int) -> None:
    if abs(points) > MOST_POINTS:
        raise Refusal(where, f"In euchre this can be at most {MOST_POINTS} points, up or down.")
