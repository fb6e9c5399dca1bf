"""Files stream to the store, never through a callback."""

from hmac import compare_digest

from flask import Blueprint, Response, abort, jsonify, request

from ...data.limits import MEGABYTE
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
        if not isinstance(key, UserError):
            return jsonify(key=key, token=workspace.store.owner_token(key))
        # A browser that is still sending takes an early answer for a cut connection.
        while size <= workspace.store.limits.file_bytes and request.stream.read(MEGABYTE):
            pass
        return jsonify(refusal=str(key))

    @blueprint.delete("/uploads/<key>")
    def remove(key: str) -> Response:
        token = workspace.store.owner_token(key)
        if token and not compare_digest(token.encode(), request.headers.get("X-Owner", "").encode()):
            return jsonify(refusal="Only the browser that uploaded a table can delete it.")
        if workspace.remove(key):
            return jsonify({})
        if workspace.store.holds(key):
            return jsonify(refusal="The server could not delete it, so your data is still there.")
        return jsonify(delayed="No link opens it now. Some of its files are in use, and go when that ends.")

    return blueprint
