"""The table's page, which is the whole game: totals, the next hand and the sheet."""

import threading
from weakref import WeakKeyDictionary

from cachetools import LRUCache, cached
from flask import (
    Blueprint,
    Response,
    get_template_attribute,
    make_response,
    redirect,
    render_template,
    request,
)
from markupsafe import Markup
from werkzeug import Response as AnyResponse

from scoring.engine.errors import Refusal
from scoring.paper.chart import chart
from scoring.paper.layout import Pad
from scoring.store import Change, Table
from scoring.web import entering, history, noted, visitor
from scoring.web.delivery import unchanged
from scoring.web.forms import hand_form
from scoring.web.forms.entry import Ask
from scoring.web.limits import NEW_TABLES
from scoring.web.places import Visit, scoring, store, watching

blueprint = Blueprint("table", __name__, url_prefix="/t/<key>")

_sheets: WeakKeyDictionary[Pad, dict[str, Markup]] = WeakKeyDictionary()


@blueprint.get("")
def show(key: str) -> Response:
    visit = watching(key)
    visitor.remember(key)
    return page(visit)


@blueprint.get("/poll")
def poll(key: str) -> Response:
    return unchanged(f"{store().revision(key)}{noted.stamp(key)}") or page(watching(key))


@blueprint.post("/hands")
def enter(key: str) -> AnyResponse:
    visit = scoring(key)
    form = hand_form(visit.table)
    if request.form.get("action") == "note":
        if request.form.get("revision", 0, type=int) >= (visit.table.last_deal or 0):
            noted.note(visit, form.noted())
        return Response(status=204)
    if request.form.get("action") == "preview":
        return page(visit, form=form, preview=entering.preview(visit.record, form))
    try:
        table = entering.submit(visit, form)
    except Ask as ask:
        return page(watching(key), 409, ask=ask)
    return done(visit.to(table)) if table else page(visit, 422, form=form)


@blueprint.post("/undo/<int:revision>")
def undo(key: str, revision: int) -> AnyResponse:
    """Take back the change that the button named, or with Redo the undo; never one made since."""

    def decide(table: Table) -> Change:
        if revision not in [change.revision for change in (table.undoable, table.redoable) if change]:
            raise Refusal("", "The table had changed, so nothing was undone. Look again first.")
        return Change("undo", revision)

    visit = scoring(key)
    return done(visit.to(entering.change(visit, decide)))


@blueprint.post("/rematch")
def rematch(key: str) -> AnyResponse:
    visit = scoring(key)
    NEW_TABLES.spend()
    return redirect(visit.to(store().rematch(key)).link, 303)


def done(visit: Visit) -> AnyResponse:
    """The page's script takes the new page as the answer, which saves it a round trip."""
    return page(visit) if "X-Live" in request.headers else redirect(visit.link, 303)


def page(visit: Visit, status: int = 200, **more: object) -> Response:
    table = visit.table
    series = store().series(table)
    place = [other.key for other in series].index(table.key)
    latest = table.log[-1] if table.log[-1].kind == "undo" else table.undoable
    etag = f"{table.revision}{noted.stamp(visit.key)}"
    html = render_template(
        "table/page.html",
        visit=visit,
        pad=visit.pad,
        etag=etag,
        notices=[*visit.pad.news, *table.sheet.notices],
        noted=noted.by_others(visit),
        blank_form=_blank_form(table) if visit.scoring and not table.sheet.over else None,
        sheet=_sheet(visit.pad, visit.link),
        chart=chart(visit.pad) if table.sheet.over else None,
        latest=history.tell(table, latest) if latest else "",
        latest_row=visit.pad.row(latest.target if latest.kind == "amend" else latest.revision) if latest else None,
        games_won=[sum(won) for won in zip(*(other.sheet.games_won for other in series), strict=True)],
        in_series=len(series) > 1 or len(visit.pad.blocks) > 1,
        rematch=visit.to(series[place + 1]).link if series[place + 1 :] else None,
        **more,
    )
    response = make_response(html, status)
    if request.method != "GET" or request.endpoint == "table.poll":
        response.set_etag(etag)
        response.cache_control.no_store = True
    return response


def _sheet(pad: Pad, link: str) -> Markup:
    """A pad belongs to one revision, so its sheet is drawn once however many phones are looking."""
    by_link = _sheets.setdefault(pad, {})
    if link not in by_link:
        by_link[link] = Markup(get_template_attribute(f"sheets/{pad.game.family.id}.html", "sheet")(pad, link))
    return by_link[link]


def _shape_of_form(table: Table) -> str:
    record = table.record
    return repr((record.kind, record.players, record.rules, {**(table.sheet.next or {}), "dealer": None}))


@cached(LRUCache(128), key=_shape_of_form, lock=threading.Lock())
def _blank_form(table: Table) -> Markup:
    """An empty form is the same from hand to hand, so it too is drawn once."""
    return Markup(get_template_attribute("entry/form.html", "questions")(hand_form(table, formdata=None)))
