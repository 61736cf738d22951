"""The forms. Each family brings its own way of entering a hand, and a template of the same name."""

from collections.abc import Mapping
from typing import Any

from scoring.engine.fold import score
from scoring.store import Table
from scoring.web.forms.canasta import CanastaForm
from scoring.web.forms.entry import EntryForm
from scoring.web.forms.euchre import EuchreForm
from scoring.web.forms.five_hundred import FiveHundredForm
from scoring.web.forms.gin import GinForm
from scoring.web.forms.hasenpfeffer import HasenpfefferForm

HAND_FORMS: dict[str, type[EntryForm]] = {
    "canasta": CanastaForm,
    "euchre": EuchreForm,
    "five-hundred": FiveHundredForm,
    "gin": GinForm,
    "hasenpfeffer": HasenpfefferForm,
}


def hand_form(
    table: Table, slot: int | None = None, original: Mapping[str, Any] | None = None, **kwargs: Any
) -> EntryForm:
    """The form for the next hand, or for one at `slot`."""
    game = table.record.game
    sheet = table.sheet if slot is None else score(table.record_before(slot))
    return HAND_FORMS[game.family.id].suited_to(game)(game, sheet.next or game.next_deal(), original, **kwargs)
