"""The Lessons pages."""

from dash import Dash
from dash.development.base_component import Component

from .settings import Settings
from .shell import header
from .workspace import Workspace


def layout(settings: Settings, slug: str) -> list[Component]:
    return [header(settings.prefix, "Lessons", [])]


def register(app: Dash, workspace: Workspace) -> None:
    pass
