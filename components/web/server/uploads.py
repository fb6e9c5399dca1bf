"""Files stream to the store, never through a callback."""

from flask import Blueprint, Response, abort, jsonify, request

from ...messages import UserError
from .boundary import attempt
from .workspace import Workspace


def routes(workspace: Workspace) -> Blueprint:
    blueprint = Blueprint("uploads", __name__)

    @blueprint.post("/uploads")
    def upload() -> Response:
        size = request.content_length if request.content_length is not None else abort(411)
        name = request.args.get("name", "table")[:200]
        key = attempt(lambda: workspace.store.add(request.stream, name, size))
        return jsonify(refusal=str(key)) if isinstance(key, UserError) else jsonify(key=key)

    @blueprint.delete("/uploads/<key>")
    def remove(key: str) -> Response:
        workspace.remove(key)
        return Response(status=204)

    return blueprint
