"""What the user has chosen: the settings, and the links and files that hold them."""

from .settings import Display, Recipe, Tab
from .spec import Spec

__all__ = ["Display", "Recipe", "Spec", "Tab"]
