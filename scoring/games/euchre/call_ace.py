"""Call-ace euchre: the maker's partner is whoever holds the best card of a called suit."""

from scoring.games.euchre.family import EuchreGame, Hand


class CallAce(EuchreGame):
    id = "call-ace-euchre"
    title = "Call-ace euchre"
    summary = "A secret partner"
    player_counts = (5, 4, 6)
    calls_partner = True

    def for_march(self, hand: Hand) -> tuple[int, str, str]:
        if hand.partner is None:
            return len(self.players), "euchre.alone", "A lone march: a point for each player at the table"
        return 2 if len(self.players) == 4 else 3, "euchre.march", "A march: all five tricks"
