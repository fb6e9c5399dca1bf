"""Scripts and styles are compressed once and cached for good, since their addresses carry their versions."""

import gzip
import mimetypes
from importlib.metadata import version
from importlib.resources import files

from flask import Flask, Response, request

from ...memo import Cache

PLOTLY_SCRIPT = f"vendor/plotly-{version('plotly')}.min.js"
BOOTSTRAP = "assets/vendor/bootstrap-5.3.9/bootstrap.min.css"
YEAR = 365 * 24 * 3600


def serve_static(server: Flask, prefix: str) -> None:
    # Some Windows registries call these plain text, which a browser then refuses to run.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(kind, suffix)
    compressed = Cache(64 << 20)
    folders = tuple(f"{prefix}{folder}/" for folder in ("assets", "vendor", "_dash-component-suites"))

    @server.get(prefix + PLOTLY_SCRIPT)
    def plotly_script() -> Response:
        script = files("plotly").joinpath("package_data/plotly.min.js")
        response = Response(compressed.get(("plotly",), script.read_bytes), mimetype="text/javascript")
        response.cache_control.max_age = YEAR
        return response

    @server.after_request
    def compress(response: Response) -> Response:
        if response.status_code != 200 or not request.path.startswith(folders):
            return response
        if "m" in request.args or "/vendor/" in request.path:  # "m" is Dash's mark of a time of change
            response.cache_control.no_cache, response.cache_control.max_age = None, YEAR
        if request.accept_encodings.quality("gzip"):
            response.direct_passthrough = False
            content = response.get_data()
            response.set_data(
                compressed.get(
                    (request.path, hash(content[:65536]), len(content)), lambda: gzip.compress(content, 6)
                )
            )
            response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")
        return response
