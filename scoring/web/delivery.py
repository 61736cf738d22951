"""Getting pages to a phone: small, cached where they can be, and allowed to load nothing from elsewhere."""

import gzip
import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request
from rcssmin import cssmin
from rjsmin import jsmin

from scoring import assets, games

blueprint = Blueprint("delivery", __name__)

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_TYPES = {"js": "text/javascript", "webmanifest": "application/manifest+json"}
_MINIFIERS = {".css": cssmin, ".js": jsmin}
_COMPRESSIBLE = ("text/", "application/json", "application/manifest+json", "image/svg")


@cache
def _files() -> dict[str, bytes]:
    """The static files that browsers use. Those under print/ are for WeasyPrint alone."""
    paths = {path.relative_to(assets.STATIC).as_posix(): path for path in assets.STATIC.rglob("*.*")}
    return {name: _trimmed(path) for name, path in sorted(paths.items()) if not name.startswith("print/")}


def _trimmed(path: Path) -> bytes:
    """Spacing and comments are for reading the source, and a quarter of its compressed size."""
    return bytes(_MINIFIERS.get(path.suffix, bytes)(path.read_bytes()))


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_files().values())).hexdigest()[:8]


@cache
def _zipped(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


@blueprint.app_template_global()
def static(name: str) -> str:
    """The version is a folder, so that one module's import of another is versioned too."""
    return f"/static/{_version()}/{name}"


@blueprint.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0]
    response = Response(_files()[name], mimetype=kind)
    response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == _version() else "no-cache"
    if _wants_gzip(response):
        _send_zipped(response, _zipped(name))
    return response


@blueprint.get("/worker.js")
def service_worker() -> Response:
    pages = ["/", "/rules", *(f"/g/{game}/rules" for game in games.GAMES)]
    script = render_template("worker.js", version=_version(), kept=[*map(static, _files()), *pages])
    return Response(script, mimetype="text/javascript")


@blueprint.after_app_request
def finish(response: Response) -> Response:
    if response.status_code == 304:
        return response
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if response.mimetype == "text/html":
        response.headers["Content-Security-Policy"] = POLICY
        response.headers["Referrer-Policy"] = "same-origin"  # keeps table keys from other sites
    if _wants_gzip(response):
        _send_zipped(response, gzip.compress(response.get_data(), compresslevel=6, mtime=0))
    return response


def _wants_gzip(response: Response) -> bool:
    return (
        (response.mimetype or "").startswith(_COMPRESSIBLE)
        and not response.content_encoding
        and (response.content_length or 0) > 300
        and request.accept_encodings["gzip"] > 0
    )


def _send_zipped(response: Response, body: bytes) -> None:
    response.set_data(body)
    response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")


def unchanged(etag: str) -> Response | None:
    """A 304, if the client already has this version."""
    if request.if_none_match.contains_weak(etag):
        return Response(status=304, headers={"ETag": f'"{etag}"'})
    return None
