"""A gin layout, as the fields and the words of an answer."""

from scoring.engine.words import listed
from scoring.referees.gin.layouts import Layout
from scoring.referees.gin.melds import Cards, as_cards
from scoring.referees.notation import codes, spread

KNOCK_LIMIT = 10


def meld_codes(layout: Layout) -> list[list[str]]:
    return [codes(as_cards(meld)) for meld in layout.melds]


def unmelded_codes(layout: Layout) -> list[str]:
    return codes(as_cards(layout.unmelded))


def shown(cards: Cards) -> str:
    return spread(as_cards(cards))


def melds_shown(layout: Layout) -> str:
    return listed(map(shown, layout.melds)) or "nothing"


def deadwood_shown(layout: Layout) -> str:
    return f"{layout.deadwood} in deadwood ({shown(layout.unmelded)})" if layout.deadwood else "no deadwood"
