"""The page replaces a choice that does not fit the table. In code, that would hide a typing error."""

from collections.abc import Mapping, Sequence
from typing import Any

from .analysis import Analysis
from .messages import UserError
from .spec import Display
from .views import View
from .views.drawing.coloring import color_name, shape_name


def require_honored(
    analysis: Analysis, views: Sequence[View], display: Display, choices: Mapping[str, Any]
) -> None:
    """Refuse those of `choices`, which `display` holds, that any of `views` would not follow."""
    shown = [
        (control.setting, control.value(analysis, display))
        for view in views
        for control in view.controls
        if control.value and control.setting in choices
    ]
    shown += [("color", color_name(analysis, display)), ("shape", shape_name(analysis, display))]
    for name, value in shown:
        if choices.get(name) is not None and value != getattr(display, name):
            hint = f" One that can is {value!r}." if value else ""
            raise UserError(f"{name} cannot be {choices[name]!r} in this analysis.{hint}")
