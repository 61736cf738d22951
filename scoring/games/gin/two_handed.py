"""Gin rummy for two, and the two named games that are only its house rules."""

from collections.abc import Mapping
from typing import Any

from scoring.engine import entries
from scoring.games.gin.family import FEATS, GinGame
from scoring.games.gin.knock import Knock, judge


class Hand(Knock, entries.Hand):
    pass


class Gin(GinGame[Hand]):
    id = "gin"
    title = "Gin rummy"
    summary = "The plain game"
    player_counts = (2,)
    hand_model = Hand

    def check_hand(self, hand: Hand) -> None:
        self.check_knock(hand)

    def describe_hand(self, hand: Hand) -> str:
        return self.describe_knock(hand)

    def score_hand(self, hand: Hand) -> None:
        if win := judge(self.rules, hand):
            winner = hand.knocker if win.by_knocker else 1 - hand.knocker
            self.enter_win(winner, win)
            self.sheet.credit(winner, FEATS[win.kind])
            other = int(self.dealer == 0)
            self.dealer = {"winner": winner, "loser": 1 - winner, "alternate": other}[self.rules.next_dealer]

    def move_deal(self, entry: entries.Entry) -> None:
        """Only winning a hand moves the deal."""


class OklahomaGin(Gin):
    id = "oklahoma-gin"
    title = "Oklahoma gin"
    summary = "The upcard sets the knock"

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"oklahoma": True, "target": 150}


class HollywoodGin(Gin):
    id = "hollywood-gin"
    title = "Hollywood gin"
    summary = "Three games at once"

    @classmethod
    def defaults(cls, player_count: int, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"hollywood": True}
