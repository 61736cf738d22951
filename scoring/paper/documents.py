"""The three things to print, as HTML: a blank sheet, a filled sheet and a table card."""

import re
from copy import copy
from datetime import date

from jinja2 import Environment, FileSystemLoader

from scoring import assets
from scoring.engine.cards import SUIT_SIGNS
from scoring.engine.record import Record
from scoring.engine.sheet import Sheet
from scoring.games.five_hundred.rules import LEVELS
from scoring.paper import fitting
from scoring.paper.chart import chart
from scoring.paper.filters import FILTERS
from scoring.paper.layout import Pad
from scoring.paper.leaf import Leaf
from scoring.paper.pdf import Document
from scoring.paper.sizes import Paper

# On a filled sheet, in millimetres: a column of figures by how many there are, as in static/print/filled.css.
COLUMN_WIDTHS = {2: 42, 3: 34, 4: 27, 5: 23, 6: 20}

# WeasyPrint makes a box of the white space between a table's tags, only to throw it away.
_AROUND_CELLS = re.compile(r"\n?(</?t(?:[rdh]|body|head)\b[^>]*>)\n*")

_jinja = Environment(loader=FileSystemLoader(assets.TEMPLATES), autoescape=True, trim_blocks=True, lstrip_blocks=True)
_jinja.filters.update(FILTERS)
_jinja.globals.update(fitting=fitting, LEVELS=LEVELS, SUIT_SIGNS=SUIT_SIGNS)


def blank_sheet(record: Record, paper: Paper) -> Document:
    """One page to write on, with the record's names and house rules. Each family rules its own."""
    return _compose(f"blank/{record.kind.family.id}", "score sheet", Leaf(record, paper))


def table_card(record: Record, paper: Paper) -> Document:
    return _compose("card", "table card", Leaf(record, paper))


def filled_sheet(record: Record, sheet: Sheet, paper: Paper) -> Document:
    leaf, pad = Leaf(record, paper), Pad(record, sheet)
    headed = copy(pad)
    headed.names = leaf.headings(COLUMN_WIDTHS[pad.abreast * len(pad.names)] - 2, pad.names)
    day = date.fromisoformat(record.date) if record.date else None
    dated = f"{day.day} {day:%B} {day.year}" if day else ""
    return _compose("filled", dated or "score sheet", leaf, pad=pad, headed=headed, chart=chart(headed), dated=dated)


def _compose(template: str, subtitle: str, leaf: Leaf, **context: object) -> Document:
    body = _jinja.get_template(f"paper/{template}.html").render(context, leaf=leaf, game=leaf.game)
    body = _AROUND_CELLS.sub(r"\1", body)
    return Document(template.partition("/")[0], f"{leaf.game.title}, {subtitle}", leaf.paper.id, body)
