"""Settling a dispute: what happened, a question or two, and the ruling. The same pages serve every law."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scoring import games
from scoring.engine import fold
from scoring.paper.layout import Pad
from scoring.rulebook.disputes import Question, Verdict, disputes_in
from scoring.store import Change, Table
from scoring.web import entering
from scoring.web.forms.entry import Ask
from scoring.web.places import ANYWHERE, Visit, anywhere, scoring

blueprint = Blueprint("disputes", __name__)
blueprint.add_app_template_global(disputes_in)


@dataclass(frozen=True)
class Landing:
    """One way for a ruling to go on the sheet, and the sheet that it would leave."""

    remedy: str
    ruling: dict[str, Any]
    replaces: bool  # a ruling that ends a deal takes the place of the hand entered for it
    after: Pad


@blueprint.get("/disputes")
def choose_game() -> str:
    return render_template("rules/games.html", title="Settle a dispute", page="disputes", families=games.FAMILIES)


@blueprint.get(f"{ANYWHERE}/disputes")
def what_happened(scope: str, name: str) -> str:
    return render_template("disputes/list.html", place=anywhere(scope, name))


@blueprint.route(f"{ANYWHERE}/disputes/<law>", methods=["GET", "POST"])
def hear(scope: str, name: str, law: str) -> ResponseReturnValue:
    place = scoring(name) if request.method == "POST" else anywhere(scope, name)
    dispute = disputes_in(place.game).get(law) or abort(404, "That dispute does not arise in this game.")
    answers, visit = request.args.getlist("a", type=int), place if isinstance(place, Visit) else None
    slot = _deal_in_dispute(visit.table) if visit else None
    entered = visit.table.entry(slot) if visit and slot else None
    game = fold.played(visit.table.record_before(slot)) if visit else place.game
    said, step = dispute.hear(game, answers, named=bool(visit), entered=entered)
    context = {"place": place, "dispute": dispute, "said": said, "answers": answers[: len(said)], "slot": slot}
    if isinstance(step, Question):
        return render_template("disputes/hearing.html", question=step, **context)
    if not visit:
        return render_template("disputes/hearing.html", verdict=step, **context)
    landings = _landings(visit.table, step, slot)
    if request.method == "POST":
        return _put_on_sheet(visit, landings, slot)
    deals = _deals_on_offer(visit, step, slot)
    return render_template("disputes/hearing.html", verdict=step, landings=landings, deals=deals, **context)


def _deal_in_dispute(table: Table) -> int | None:
    """The slot of a deal already entered, or None for the deal being played."""
    named = request.args.get("deal", type=int)
    return named if named in table.rows else table.last_deal if table.sheet.over else None


def _deals_on_offer(visit: Visit, verdict: Verdict, slot: int | None) -> list[int | None]:
    """An offence may be proved just after its hand was entered. That is worth asking only if it costs something."""
    entered = slot or visit.table.last_deal
    return [None, entered] if entered and verdict.cost and verdict.rulings and not visit.table.sheet.over else []


def _landings(table: Table, verdict: Verdict, slot: int | None) -> list[Landing]:
    landings = []
    for remedy, ruling in verdict.rulings.items():
        after = table.after(Change("add", slot, ruling))
        replaces = slot is not None and after.rows[after.revision].ends_deal
        if replaces:
            after = table.after(Change("amend", slot, ruling))
        landings.append(Landing(remedy, ruling, replaces, Pad(after.record, after.sheet)))
    return landings


def _put_on_sheet(visit: Visit, landings: list[Landing], slot: int | None) -> ResponseReturnValue:
    landing = next((one for one in landings if one.remedy == request.form.get("remedy", "")), None)
    if landing is None:
        abort(422, "There is nothing here to put on the sheet.")
    before, amending = (None, slot) if landing.replaces else (slot, None)
    try:
        if request.form.get("action") != "drop":
            entering.save(visit, landing.ruling, before=before, amending=amending)
    except Ask as ask:
        return render_template("question.html", place=visit, ask=ask), 409
    return redirect(visit.link, 303)
