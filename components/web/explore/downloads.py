"""Files go out by plain routes, since a callback would pass them through the page's memory as text."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, jsonify, request, send_file

from ... import exports
from ...analysis import Analysis
from ...exports import paper
from ...messages import UserError
from ...spec import Spec
from ...views import view_named
from ..server.boundary import attempt
from ..server.tickets import tracked
from ..server.workspace import Workspace
from .request import Request, parse_request

Files = dict[str, bytes]


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("downloads", __name__)

    def respond(make: Callable[[Request, Spec, Analysis], Files]) -> Response:
        asked = parse_request(request.get_json())

        def work() -> Files:
            opened = workspace.open(Spec.from_document(asked.spec))
            return make(asked, opened.spec, workspace.analyse(opened))

        files: Files | UserError = UserError("Cancelled.")
        with tracked(workspace.store, asked.ticket):
            files = attempt(work)
        return jsonify(refusal=str(files)) if isinstance(files, UserError) else _attachment(files)

    @blueprint.post("/downloads/figure")
    def figure() -> Response:
        def make(asked: Request, spec: Spec, analysis: Analysis) -> Files:
            sheet = paper.compose(analysis, spec.display, paper.views_named(asked.view))
            kind = spec.display.figure_format
            return {f"{asked.view}.{kind}": sheet.file(kind)[0]}

        return respond(make)

    @blueprint.post("/downloads/table")
    def table() -> Response:
        def make(asked: Request, spec: Spec, analysis: Analysis) -> Files:
            whole = replace(spec.display, expanded=asked.view)  # a card may show only part of its table
            frame = view_named(asked.view).panel(analysis, whole, asked.canvas(asked.view)).table
            if frame is None:
                raise UserError("This view has no table to save.")
            return {f"{asked.view}.csv": exports.table_csv(frame)}

        return respond(make)

    @blueprint.post("/downloads/export/<name>")
    def export(name: str) -> Response:
        def make(asked: Request, spec: Spec, analysis: Analysis) -> Files:
            source = None if workspace.came_from_a_file(spec) else ""
            return exports.export(analysis, spec.display, name, source)

        return respond(make)

    return blueprint


def _attachment(files: Files) -> Response:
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
