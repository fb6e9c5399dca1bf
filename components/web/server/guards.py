"""Other sites may not use this server, and this page may not reach other sites."""

from urllib.parse import urlsplit

from dash import Dash, html
from flask import Flask, Response, request
from plotly.io.json import to_json_plotly

PROXY = "This server answers only its own pages. A proxy must pass the Host header on."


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
        if _is_foreign(request.origin):
            return _forbidden(PROXY)
        # A proxy that rewrites Host lets the page load, and stops only its callbacks. Say so in its place.
        if request.path.endswith("/_dash-layout") and _is_foreign(request.referrer):
            return Response(
                to_json_plotly(html.P(PROXY, role="alert", className="m-4")), mimetype="application/json"
            )
        return None

    @server.after_request
    def restrict(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response


def _is_foreign(address: str | None) -> bool:
    return bool(address) and urlsplit(address).netloc.lower() != request.headers.get("Host", "").lower()


def _forbidden(reason: str) -> Response:
    return Response(reason, 403, mimetype="text/plain")
