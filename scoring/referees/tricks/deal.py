"""What every question about a trick begins with: the game, and what is trumps."""

from dataclasses import dataclass

from scoring.engine.errors import Refusal
from scoring.engine.game import Catalogue
from scoring.engine.words import quoted
from scoring.referees.deck import Deck
from scoring.referees.notation import read_suit, tidy
from scoring.referees.question import Question
from scoring.referees.tricks.trumps import NO_TRUMP, Trumps

# A family with no rule of its own on the rank of trumps covers it in its rule of play.
_RULES_ON_TRUMPS = {"euchre.trumps", "five-hundred.trumps"}


@dataclass(frozen=True)
class Deal:
    family: str
    deck: Deck
    trumps: Trumps

    def rule(self, *, on_trumps: bool) -> str:
        """The rule behind an answer, which may turn on which cards are trumps and how they rank."""
        if on_trumps and self.trumps.suit == NO_TRUMP:
            return f"{self.family}.no-trump"
        if on_trumps and f"{self.family}.trumps" in _RULES_ON_TRUMPS:
            return f"{self.family}.trumps"
        return f"{self.family}.play"


class DealQuestion(Question):
    game: str
    trump: str

    def deal(self, catalogue: Catalogue) -> Deal:
        game = catalogue.get(self.game)
        if game is None:
            raise Refusal("game", f"There is no game called {quoted(self.game)}.")
        if game.trick_pack is None:
            raise Refusal("game", f"{game.title} is not a game of tricks.")
        suit = NO_TRUMP if tidy(self.trump) == NO_TRUMP else read_suit("trump", self.trump)
        if suit == NO_TRUMP and not game.trick_pack.no_trump:
            raise Refusal("trump", f"{game.title} is never played at no-trump.")
        return Deal(game.family.id, Deck(game.title, game.trick_pack.copies), Trumps(suit))
