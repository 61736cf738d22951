"""The referees' pages."""

from flask import Blueprint

blueprint = Blueprint("referees", __name__)


@blueprint.app_template_global()
def referee_title(name: str) -> str:
    return name
