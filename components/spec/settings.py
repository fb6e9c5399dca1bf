"""Every setting by name, as Reading, Recipe and Display declare them."""

from collections.abc import Mapping

from ..setting import Setting, settings_of
from .display import Display
from .recipe import Missing as Missing
from .recipe import Recipe as Recipe
from .recipe import Transform as Transform

RECIPE = settings_of(Recipe)
DISPLAY = settings_of(Display)
SETTINGS: Mapping[str, Setting] = RECIPE | DISPLAY
