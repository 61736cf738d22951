import random

from scoring import games
from tests.records import NAMES, random_entry

FAMILIES = ["canasta", "hollywood-gin", "euchre", "five-hundred", "double-hasenpfeffer"]


def long_game(game, hands):
    """A record of so many hands, with a target too far off for any of them to end it."""
    rules = {"target": 1_000_000} | ({"lose_at": None} if game == "five-hundred" else {})
    table, rng = games.blank(game, rules=rules).game, random.Random(1)
    entries = []
    while len(entries) < hands:
        entries += [entry for entry in [random_entry(table, rng)] if entry["type"] == "hand"]
    return {"game": game, "players": NAMES[: len(table.players)], "rules": rules, "entries": entries}
