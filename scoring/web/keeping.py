"""A table as its players' own: sharing it, its history, downloading it and deleting it."""

from datetime import datetime
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scoring.paper.layout import Pad
from scoring.paper.text import as_csv
from scoring.web import history
from scoring.web.places import Visit, scoring, store, watching

blueprint = Blueprint("keeping", __name__, url_prefix="/t/<key>")


@blueprint.get("/share")
def share(key: str) -> str:
    visit = watching(key)
    local = _only_here(urlsplit(request.host_url).hostname or "")
    lan = current_app.config["LAN_URL"]
    origin = lan if local and lan else request.host_url.rstrip("/")
    links = {"Keep score": f"{origin}{visit.link}"} if visit.scoring else {}
    links["Watch"] = f"{origin}/t/{visit.table.watch}"
    codes = {
        name: Markup(segno.make(link).svg_inline(omitsize=True, light="#fff", title=f"QR code: {name}"))
        for name, link in links.items()
    }
    return render_template("keeping/share.html", visit=visit, links=links, codes=codes, unreachable=local and not lan)


def _only_here(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return f".{host}".endswith(".localhost")


@blueprint.get("/history")
def changes(key: str) -> str:
    visit = watching(key)
    told = [
        (datetime.fromtimestamp(change.at).astimezone(), history.tell(visit.table, change))
        for change in reversed(visit.table.log)
    ]
    return render_template("keeping/history.html", visit=visit, told=told)


def file_name(visit: Visit, extension: str) -> str:
    """Made of nothing that a player typed, so it is safe in a header."""
    day = visit.record.date or datetime.fromtimestamp(visit.table.log[0].at).date().isoformat()
    return f"{visit.game.id}-{day}.{extension}"


def _download(visit: Visit, body: bytes, kind: str, extension: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{file_name(visit, extension)}"'}
    return Response(body, mimetype=kind, headers=headers)


@blueprint.get("/record.json")
def record(key: str) -> Response:
    visit = watching(key)
    return _download(visit, visit.record.as_file(), "application/json", "json")


@blueprint.get("/sheet.csv")
def spreadsheet(key: str) -> Response:
    visit = watching(key)
    return _download(visit, as_csv(Pad(visit.record, visit.table.sheet)), "text/csv", "csv")


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(key: str) -> ResponseReturnValue:
    visit = scoring(key)
    if request.method == "GET":
        return render_template("keeping/delete.html", visit=visit)
    store().delete(key)
    return redirect("/", 303)
