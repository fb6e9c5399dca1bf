"""What the user has chosen: the settings, and the links and files that hold them."""

from .cases import label_of
from .display import Display, Paging, Tab
from .fitting import own_roles, read_any_sheet, read_for
from .recipe import Recipe
from .settings import SETTINGS
from .spec import Spec

__all__ = [
    "SETTINGS",
    "Display",
    "Paging",
    "Recipe",
    "Spec",
    "Tab",
    "label_of",
    "own_roles",
    "read_any_sheet",
    "read_for",
]
