"""What a browser remembers, in its cookie: the keys of the tables it has used."""

import hashlib
from contextlib import suppress

from flask import session

from scoring.store import NoSuchTable
from scoring.web.places import Visit, watching

MOST_TABLES = 60  # a cookie holds 4 KB


def remember(key: str) -> None:
    keys = session.get("tables", [])
    if key not in keys[:1]:
        session["tables"] = [key, *(other for other in keys if other != key)][:MOST_TABLES]
        session.permanent = True


def recent() -> list[Visit]:
    """The latest first, each once, and by its scoring key if this browser has had that."""
    visits: dict[str, Visit] = {}
    for key in session.get("tables", []):
        with suppress(NoSuchTable):
            visit = watching(key)
            if visit.scoring or visit.table.key not in visits:
                visits[visit.table.key] = visit
    return list(visits.values())


def author() -> str:
    """Tells one phone's changes from another's, and nothing more."""
    return hashlib.sha256(session.get("csrf_token", "").encode()).hexdigest()[:8]
