"""The views of the Scaling tab."""

from ..view import View
from . import clouds

CLOUDS = View("scaling", "Raw and standardized", clouds.draw, clouds.CONTROLS, axes=clouds.axes)

VIEWS = (CLOUDS,)
