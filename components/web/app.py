"""The Dash app, put together."""

from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component
from flask import Response

from ..paths import assets_folder
from . import shell
from .explore import callbacks, downloads
from .explore import page as explore
from .lessons import page as lessons
from .server import tickets, uploads
from .server.boundary import attempt
from .server.config import ServerConfig
from .server.guards import guard
from .server.static import PLOTLY_SCRIPT, serve_static
from .server.workspace import Workspace


def create_app(config: ServerConfig | None = None) -> Dash:
    config = config or ServerConfig.from_environment()
    prefix, workspace = config.prefix, Workspace(config)
    app = Dash(
        __name__,
        title="PCA Lab",
        update_title=None,
        index_string=shell.document(prefix),
        assets_folder=str(assets_folder()),
        assets_path_ignore=["vendor"],  # the document links Bootstrap itself, ahead of our styles
        url_base_pathname=prefix,
        external_scripts=[prefix + PLOTLY_SCRIPT],
        suppress_callback_exceptions=True,
        shared_storage=None,
        enable_mcp=False,
        add_log_handler=False,
    )
    app.layout = html.Div([dcc.Location("location"), html.Div(id="page"), shell.messages()])

    @app.callback(Output("page", "children"), Input("location", "pathname"))
    def route(pathname: str) -> list[Component]:
        section, _, rest = pathname.removeprefix(prefix).partition("/")
        return lessons.layout(config, rest.strip("/")) if section == "lessons" else explore.layout(config)

    def health() -> Response:
        fault = attempt(config.store.check)
        return Response(str(fault or "OK"), 503 if fault else 200, mimetype="text/plain")

    app.server.add_url_rule(f"{prefix}health", view_func=health)
    callbacks.register(app, workspace)
    lessons.register(app, workspace)
    for blueprint in (uploads.routes(workspace), downloads.routes(workspace), tickets.routes(config.store)):
        app.server.register_blueprint(blueprint, url_prefix=prefix.rstrip("/"))
    serve_static(app.server, prefix)
    guard(app, config.hosts)
    workspace.sweep_regularly()
    return app
