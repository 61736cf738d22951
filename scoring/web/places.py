"""Where a request is: at a table, by one of its two keys, or at a game with no table."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from flask import abort, current_app

from scoring import games
from scoring.engine.game import AnyGame
from scoring.engine.record import Record
from scoring.paper.layout import Pad
from scoring.store import Store, Table

# The start of a route that serves both kinds of place: /t/<key> and /g/<game>, or /g/<game>.<players>.
ANYWHERE = "/<any(t, g):scope>/<name>"

_pads: WeakKeyDictionary[Table, Pad] = WeakKeyDictionary()


def store() -> Store:
    kept: Store = current_app.extensions["store"]
    return kept


def pad_of(table: Table) -> Pad:
    if (pad := _pads.get(table)) is None:
        pad = _pads[table] = Pad(table.record, table.sheet, table.slots)
    return pad


@dataclass(frozen=True)
class Place:
    """Every link on a page is built from `link`, so a watcher's pages cannot give the scoring key away."""

    link: str
    record: Record
    scoring: bool

    @property
    def game(self) -> AnyGame:
        return self.record.game


@dataclass(frozen=True)
class Visit(Place):
    key: str
    table: Table

    @property
    def pad(self) -> Pad:
        return pad_of(self.table)

    def to(self, table: Table) -> "Visit":
        """Another table, or this one at another revision, with the same rights."""
        return _visit(table.key if self.scoring else table.watch, table)


def _visit(key: str, table: Table) -> Visit:
    return Visit(f"/t/{key}", table.record, key == table.key, key, table)


def watching(key: str) -> Visit:
    return _visit(key, store().find(key))


def scoring(key: str) -> Visit:
    visit = watching(key)
    if not visit.scoring:
        abort(403, "This link is for watching. Ask whoever keeps score for the scoring link.")
    return visit


def anywhere(scope: str, name: str) -> Place:
    if scope == "t":
        return watching(name)
    game, _, count = name.partition(".")
    if game not in games.GAMES or count not in ("", *map(str, games.GAMES[game].player_counts)):
        abort(404, "There is no such game.")
    return Place(f"/g/{name}", games.blank(game, int(count) if count else None), scoring=False)
