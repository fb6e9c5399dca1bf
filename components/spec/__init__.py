"""What the user has chosen: the settings, and the links and files that hold them."""

from .display import Display, Tab
from .recipe import Recipe
from .settings import SETTINGS
from .spec import Spec

__all__ = ["SETTINGS", "Display", "Recipe", "Spec", "Tab"]
