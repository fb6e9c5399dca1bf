"""PCA Lab: `analyze` a table in Python, or `show` it in the dashboard."""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import VERSION

__version__ = VERSION
__all__ = ["Result", "UserError", "analyze", "show"]

if TYPE_CHECKING:
    from .api import analyze, show
    from .messages import UserError
    from .result import Result
else:
    # numpy and the rest load on first use, so that importing the package costs nothing.
    _MODULES = {"Result": ".result", "UserError": ".messages", "analyze": ".api", "show": ".api"}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)

    def __dir__():
        return [*globals(), *__all__]
