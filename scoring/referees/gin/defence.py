"""The defender's best reply to a knock."""

from typing import NamedTuple

from scoring.referees.gin.layouts import Layout, layouts
from scoring.referees.gin.melds import Cards, lay_offs, melds_in


class LayOff(NamedTuple):
    cards: list[Cards]  # in the order they go down
    onto: Cards


class Defence(NamedTuple):
    layout: Layout
    lay_offs: list[LayOff]


def defend(hand: Cards, knock: Layout) -> Defence:
    """Choose melds and lay-offs together, by treating each chain of lay-offs as one more possible meld."""
    own_melds = melds_in(hand)
    open_melds = knock.melds if knock.deadwood else ()  # nothing is laid off against gin
    chains = {
        sum(cards): LayOff(cards, meld)
        for meld in open_melds
        for cards in lay_offs(hand, meld)
        if sum(cards) not in own_melds
    }

    def least_then_simplest(layout: Layout) -> tuple[int, int, int]:
        laid_off = sum(group.bit_count() for group in layout.melds if group in chains)
        return layout.deadwood, laid_off, len(layout.melds)

    best = min(layouts(hand, [*own_melds, *chains]), key=least_then_simplest)
    melds = tuple(group for group in best.melds if group not in chains)
    return Defence(best._replace(melds=melds), [chains[group] for group in best.melds if group in chains])
