"""The dashboard: the only Dash and Flask code."""

from .app import create_app
from .server.config import ServerConfig

__all__ = ["ServerConfig", "create_app"]
