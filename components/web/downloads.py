"""What the page takes away. Each route gets the same Request that drew the screen."""

import io
import zipfile
from collections.abc import Callable

import orjson
from flask import Blueprint, Response, jsonify, request, send_file

from .. import exports
from ..analysis import Analysis, Spec
from ..messages import UserError
from ..views import Panel, view_named
from .boundary import attempt
from .request import Request, parse_request
from .tickets import tracked
from .workspace import Workspace


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("downloads", __name__, url_prefix="/downloads")

    def respond(make: Callable[[Request, Spec], Response]) -> Response:
        asked = parse_request(request.get_json())
        with tracked(workspace.store, asked.ticket):
            made = attempt(lambda: make(asked, Spec.from_document(asked.spec)))
            return jsonify(refusal=str(made)) if isinstance(made, UserError) else made
        return jsonify(refusal="Cancelled.")

    def panel(asked: Request, spec: Spec) -> Panel:
        analysis: Analysis = workspace.analysis(spec)
        return view_named(asked.view).draw(analysis, spec.display, asked.canvas(asked.view))

    @blueprint.post("/link")
    def link() -> Response:
        return respond(lambda asked, spec: jsonify(text=spec.to_link()))

    @blueprint.post("/methods")
    def methods() -> Response:
        return respond(lambda asked, spec: jsonify(text=exports.methods(workspace.analysis(spec))))

    @blueprint.post("/figure")
    def figure() -> Response:
        return respond(
            lambda asked, spec: Response(orjson.dumps(panel(asked, spec).figure), mimetype="application/json")
        )

    @blueprint.post("/table")
    def table() -> Response:
        def make(asked: Request, spec: Spec) -> Response:
            if (frame := panel(asked, spec).table) is None:
                raise UserError("This view has no table to save.")
            return _attachment({f"{asked.view}.csv": exports.table_csv(frame)})

        return respond(make)

    @blueprint.post("/export/<name>")
    def export(name: str) -> Response:
        return respond(
            lambda asked, spec: _attachment(exports.export(workspace.analysis(spec), spec.display, name))
        )

    return blueprint


def _attachment(files: dict[str, bytes]) -> Response:
    """One file as it is; several, such as a script and its table, in a zip."""
    name, content = next(iter(files.items()))
    buffer = io.BytesIO(content if len(files) == 1 else b"")
    if len(files) > 1:
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for member, content in files.items():
                archive.writestr(member, content)
        name += ".zip"
        buffer.seek(0)
    return send_file(buffer, "application/octet-stream", as_attachment=True, download_name=name)
