"""The referees' pages. What has been said so far is in the query string, so each tap is just another GET."""

from flask import Blueprint, abort, render_template, request

from scoring.engine.game import AnyGame
from scoring.web.places import ANYWHERE, anywhere
from scoring.web.referees.canasta import MeldInquiry, PileInquiry
from scoring.web.referees.faces import face
from scoring.web.referees.gin import HandInquiry, ShowdownInquiry
from scoring.web.referees.inquiry import Inquiry
from scoring.web.referees.taps import after_tap
from scoring.web.referees.tricks import FollowInquiry, TrickInquiry

blueprint = Blueprint("referees", __name__)
blueprint.add_app_template_global(face)

INQUIRIES: dict[str, type[Inquiry]] = {
    kind.referee: kind for kind in (TrickInquiry, FollowInquiry, HandInquiry, ShowdownInquiry, MeldInquiry, PileInquiry)
}


@blueprint.app_template_global()
def inquiries(game: AnyGame, rule_id: str = "") -> list[type[Inquiry]]:
    """The game's referees, or only those that bear on one rule."""
    kinds = [INQUIRIES[name] for name in game.referees]
    return [kind for kind in kinds if not rule_id or rule_id.partition(".")[2] in kind.topics]


@blueprint.get(f"{ANYWHERE}/referee/<referee>")
def inquire(scope: str, name: str, referee: str) -> str:
    place = anywhere(scope, name)
    if referee not in place.game.referees:
        abort(404, "This game has no such referee.")
    inquiry = after_tap(INQUIRIES[referee](place, request.args.to_dict(flat=False)), request.args)
    return render_template(f"referees/{referee}.html", place=place, inquiry=inquiry, answer=inquiry.answer)
