"""Cutthroat euchre: whoever makes trumps plays against the other two."""

from scoring.games.euchre.family import EuchreGame, Hand


class Cutthroat(EuchreGame):
    id = "cutthroat-euchre"
    title = "Cutthroat euchre"
    summary = "One against two"
    player_counts = (3,)

    def for_march(self, hand: Hand) -> tuple[int, str, str]:
        return 3, "euchre.march", "A march against both opponents"
