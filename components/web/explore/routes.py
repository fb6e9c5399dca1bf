"""What the Explore page asks of the server. Every route gets the same Request.

These are plain routes because a Dash callback and its stores add about 20 ms to every click.
"""

import io
import zipfile
from collections.abc import Callable
from typing import Any

import orjson
from flask import Blueprint, Response, abort, request, send_file
from pydantic import ValidationError

from ... import exports
from ...messages import UserError
from ...spec import Spec
from ...views import Panel, view_named
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace
from .answers import answer, answer_slowly
from .request import Request, parse_request


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("explore", __name__, url_prefix="/explore")

    def respond(make: Callable[[Request], Response | dict[str, Any] | None]) -> Response:
        try:
            asked = parse_request(request.get_json())
        except ValidationError:
            abort(400, "This is no request of the Explore page. Reload the page.")
        made: object = UserError("Cancelled.")
        with tracked(workspace.store, asked.ticket):
            made = attempt(lambda: make(asked))
        if isinstance(made, Response):
            return made
        content = {"refusal": str(made)} if isinstance(made, UserError) else made
        options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
        return Response(orjson.dumps(content, option=options), mimetype="application/json")

    def panel(asked: Request) -> Panel:
        spec = Spec.from_document(asked.spec)
        return view_named(asked.view).draw(workspace.analysis(spec), spec.display, asked.canvas(asked.view))

    @blueprint.post("/screen")
    def screen() -> Response:
        return respond(lambda asked: answer(workspace, asked))

    @blueprint.post("/slow")
    def slow() -> Response:
        return respond(lambda asked: answer_slowly(workspace, asked))

    @blueprint.post("/link")
    def link() -> Response:
        return respond(lambda asked: {"text": Spec.from_document(asked.spec).to_link()})

    @blueprint.post("/methods")
    def methods() -> Response:
        return respond(
            lambda asked: {"text": exports.methods(workspace.analysis(Spec.from_document(asked.spec)))}
        )

    @blueprint.post("/figure")
    def figure() -> Response:
        return respond(lambda asked: panel(asked).figure)

    @blueprint.post("/table")
    def table() -> Response:
        def make(asked: Request) -> Response:
            if (frame := panel(asked).table) is None:
                raise UserError("This view has no table to save.")
            return _attachment({f"{asked.view}.csv": exports.table_csv(frame)})

        return respond(make)

    @blueprint.post("/export/<name>")
    def export(name: str) -> Response:
        def make(asked: Request) -> Response:
            spec = Spec.from_document(asked.spec)
            analysis = workspace.analysis(spec)
            source = None if workspace.came_from_a_file(spec) else ""
            return _attachment(exports.export(analysis, spec.display, name, source))

        return respond(make)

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
