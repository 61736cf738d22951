"""The catalogue: every game, in the order players see them."""

from collections.abc import Mapping
from typing import Any

from scoring.engine.game import AnyGame, Catalogue
from scoring.engine.record import Record, read_record
from scoring.games.canasta.bolivia import Bolivia
from scoring.games.canasta.classic import Canasta
from scoring.games.canasta.hand_and_foot import HandAndFoot
from scoring.games.canasta.modern import ModernCanasta
from scoring.games.canasta.samba import Samba
from scoring.games.euchre.call_ace import CallAce
from scoring.games.euchre.cutthroat import Cutthroat
from scoring.games.euchre.partnership import Euchre
from scoring.games.euchre.railroad import Railroad
from scoring.games.five_hundred.game import FiveHundred
from scoring.games.gin.chouette import Chouette
from scoring.games.gin.partnership import PartnershipGin
from scoring.games.gin.two_handed import Gin, HollywoodGin, OklahomaGin
from scoring.games.hasenpfeffer.double import DoubleHasenpfeffer
from scoring.games.hasenpfeffer.single import Hasenpfeffer

_ALL: list[type[AnyGame]] = [
    Canasta,
    HandAndFoot,
    ModernCanasta,
    Samba,
    Bolivia,
    HollywoodGin,
    Gin,
    OklahomaGin,
    Chouette,
    PartnershipGin,
    Euchre,
    Cutthroat,
    Railroad,
    CallAce,
    FiveHundred,
    Hasenpfeffer,
    DoubleHasenpfeffer,
]

GAMES: Catalogue = {game.id: game for game in _ALL}
FAMILIES = {game.family: [kin for kin in _ALL if kin.family == game.family] for game in _ALL}


def read(data: object) -> Record:
    """A record of any game in the catalogue."""
    return read_record(data, GAMES)


def blank(game: str, player_count: int | None = None, rules: Mapping[str, Any] | None = None) -> Record:
    """A record with nothing played and players who are only numbers."""
    count = GAMES[game].player_counts[0] if player_count is None else player_count
    return read({"game": game, "players": [stand_in(seat) for seat in range(count)], "rules": dict(rules or {})})


def stand_in(seat: int) -> str:
    """The name of a player who gave none."""
    return f"Player {seat + 1}"
