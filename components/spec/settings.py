"""Every setting by name, as Reading, Recipe and Display declare them."""

from collections.abc import Mapping

from ..setting import Setting, settings_of
from .display import Display
from .recipe import Recipe

RECIPE = settings_of(Recipe)
DISPLAY = settings_of(Display)
SETTINGS: Mapping[str, Setting] = RECIPE | DISPLAY
