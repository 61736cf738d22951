"""The rulebook's pages. Opened from a table, they show that table's numbers."""

from flask import Blueprint, abort, render_template, request
from markupsafe import Markup

from scoring import games, rulebook
from scoring.web.places import ANYWHERE, Place, anywhere

blueprint = Blueprint("rules", __name__)


@blueprint.app_template_global()
def rule_page(rule_id: str, place: Place | None) -> rulebook.Page:
    return rulebook.page(rule_id, place.game if place else None)


@blueprint.app_template_filter()
def linked_from(html: Markup, place: Place | None) -> Markup:
    """Keep a rule's links to other rules at the same table."""
    return html.replace(Markup('href="/rules/'), Markup('href="{}/rules/').format(place.link)) if place else html


@blueprint.get("/rules")
@blueprint.get(f"{ANYWHERE}/rules")
def book(scope: str = "", name: str = "") -> str:
    place = anywhere(scope, name) if scope else None
    if query := request.args.get("q", "").strip():
        found = rulebook.search(query, place.game if place else None)
        weak = found and not rulebook.covers(found[0], query)
        return render_template("rules/search.html", place=place, query=query, found=found, weak=weak)
    if place:
        return render_template("rules/book.html", place=place, contents=rulebook.contents(place.game))
    return render_template("rules/games.html", title="Rules", page="rules", families=games.FAMILIES)


@blueprint.get("/rules/<rule_id>")
@blueprint.get(f"{ANYWHERE}/rules/<rule_id>")
def rule(rule_id: str, scope: str = "", name: str = "") -> str:
    place = anywhere(scope, name) if scope else None
    found = rulebook.find(rule_id) or abort(404, "There is no such rule. Try searching the rulebook.")
    return render_template("rules/rule.html", place=place, rule=found)
