"""Other sites may not use this server, and this page may not reach other sites."""

from urllib.parse import urlsplit

from dash import Dash
from flask import Flask, Response, request


def guard(app: Dash, hosts: tuple[str, ...]) -> None:
    server: Flask = app.server
    policy = "; ".join(
        [
            "default-src 'self'",
            # plotly builds its WebGL code at run time.
            f"script-src 'self' 'unsafe-eval' {' '.join(app.csp_hashes())}",
            "style-src 'self' 'unsafe-inline'",
            "img-src 'self' data: blob:",
            "font-src 'self' data:",
            "base-uri 'none'",
        ]
    )

    @server.before_request
    def refuse_strangers() -> Response | None:
        # A foreign Host is how a hostile page reaches a local server, by pointing its own name at it.
        if "*" not in hosts and urlsplit(f"//{request.host}").hostname not in hosts:
            return _forbidden("This server does not answer to that host name. Add it to PCA_LAB_HOSTS.")
        if (
            request.origin
            and request.origin.partition("://")[2].lower() != request.headers.get("Host", "").lower()
        ):
            return _forbidden("This server answers only its own pages. A proxy must pass the Host header on.")
        return None

    @server.after_request
    def restrict(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response


def _forbidden(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
