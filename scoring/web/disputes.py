"""Settling a dispute: what happened, a question or two, and the ruling. The same pages serve every law."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scoring import games
from scoring.paper.layout import Pad
from scoring.rulebook.disputes import Question, Verdict, disputes_in
from scoring.store import Change, Table
from scoring.web import entering
from scoring.web.forms.entry import Ask
from scoring.web.places import ANYWHERE, Visit, anywhere, pad_of, scoring

blueprint = Blueprint("disputes", __name__)


@dataclass(frozen=True)
class Landing:
    """One way for a ruling to go on the sheet: in the deal in progress, or in the deal at `slot`."""

    remedy: str
    ruling: dict[str, Any]
    slot: int | None
    replaces: bool  # a ruling that ends a deal takes the place of the hand entered for it
    after: Pad


@blueprint.get("/disputes")
def choose_game() -> str:
    return render_template("rules/games.html", title="Settle a dispute", page="disputes", families=games.FAMILIES)


@blueprint.get(f"{ANYWHERE}/disputes")
def what_happened(scope: str, name: str) -> str:
    place = anywhere(scope, name)
    return render_template("disputes/list.html", place=place, disputes=disputes_in(place.game).values())


@blueprint.route(f"{ANYWHERE}/disputes/<law>", methods=["GET", "POST"])
def hear(scope: str, name: str, law: str) -> ResponseReturnValue:
    place = scoring(name) if request.method == "POST" else anywhere(scope, name)
    dispute = disputes_in(place.game).get(law) or abort(404, "That dispute does not arise in this game.")
    answers = request.args.getlist("a", type=int)
    said, step = dispute.hear(place.game, answers, named=isinstance(place, Visit))
    context = {"place": place, "dispute": dispute, "said": said, "answers": answers[: len(said)]}
    if isinstance(step, Question):
        return render_template("disputes/hearing.html", question=step, **context)
    if isinstance(place, Visit) and request.method == "POST":
        return _put_on_sheet(place, step)
    landings = _landings(place.table, step) if isinstance(place, Visit) else []
    return render_template("disputes/hearing.html", verdict=step, landings=landings, **context)


def _landings(table: Table, verdict: Verdict) -> list[Landing]:
    """The deal the players named; or else this deal, and the last one if the ruling would change its score."""
    named = request.args.get("deal", type=int)
    if named in table.rows or table.sheet.over:
        return _landings_in(table, verdict, named if named in table.rows else table.last_deal)
    late = _landings_in(table, verdict, table.last_deal) if table.last_deal else []
    matters = any(landing.replaces or landing.after.finals != pad_of(table).finals for landing in late)
    return _landings_in(table, verdict, None) + (late if matters else [])


def _landings_in(table: Table, verdict: Verdict, slot: int | None) -> list[Landing]:
    landings = []
    for remedy, ruling in verdict.rulings.items():
        after = table.after(Change("add", slot, ruling))
        replaces = slot is not None and after.rows[after.revision].ends_deal
        if replaces:
            after = table.after(Change("amend", slot, ruling))
        landings.append(Landing(remedy, ruling, slot, replaces, Pad(after.record, after.sheet)))
    return landings


def _put_on_sheet(visit: Visit, verdict: Verdict) -> ResponseReturnValue:
    landings = _landings_in(visit.table, verdict, request.form.get("slot", type=int))
    landing = next((one for one in landings if one.remedy == request.form.get("remedy", "")), None)
    if landing is None:
        abort(422, "There is nothing here to put on the sheet.")
    before, amending = (None, landing.slot) if landing.replaces else (landing.slot, None)
    try:
        if request.form.get("action") != "drop":
            entering.save(visit, landing.ruling, before=before, amending=amending)
    except Ask as ask:
        return render_template("question.html", place=visit, ask=ask), 409
    return redirect(visit.link, 303)
