"""The Dash app, put together."""

from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component

from .explore import page as explore
from .explore import routes
from .explore.ids import Id
from .lessons import page as lessons
from .server import tickets, uploads
from .server.config import ServerConfig
from .server.guards import guard
from .server.static import PLOTLY_SCRIPT, assets_folder, serve_static
from .server.workspace import Workspace
from .shell import document


def create_app(settings: ServerConfig | None = None) -> Dash:
    settings = settings or ServerConfig.from_environment()
    prefix, workspace = settings.prefix, Workspace(settings)
    app = Dash(
        __name__,
        title="PCA Lab",
        update_title=None,
        index_string=document(prefix),
        assets_folder=str(assets_folder()),
        url_base_pathname=prefix,
        external_scripts=[prefix + PLOTLY_SCRIPT],
        suppress_callback_exceptions=True,
        health_endpoint="health",
        shared_storage=None,
        enable_mcp=False,
        add_log_handler=False,
    )
    app.layout = html.Div([dcc.Location(Id.LOCATION), html.Div(id=Id.PAGE)])

    @app.callback(Output(Id.PAGE, "children"), Input(Id.LOCATION, "pathname"))
    def route(pathname: str) -> list[Component]:
        section, _, rest = pathname.removeprefix(prefix).partition("/")
        return lessons.layout(settings, rest.strip("/")) if section == "lessons" else explore.layout(settings)

    explore.register(app)
    lessons.register(app, workspace)
    for blueprint in (uploads.routes(workspace), routes.routes(workspace), tickets.routes(settings.store)):
        app.server.register_blueprint(blueprint, url_prefix=prefix.rstrip("/") + (blueprint.url_prefix or ""))
    serve_static(app.server, prefix)
    guard(app, settings.hosts)
    workspace.sweep_regularly()
    return app
