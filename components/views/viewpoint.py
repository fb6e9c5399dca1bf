"""The user's zoom of a figure, which lasts while its axes mean the same."""

import zlib
from collections.abc import Mapping
from typing import Any

import orjson

from ..analysis import Analysis
from ..setting import STAGES
from ..spec import SETTINGS, Display

Window = tuple[float, float, float, float]  # x from, x to, y from, y to
AxesMeaning = Mapping[str, Any]  # as JSON holds it, such as the scaling and the components shown

# The stages that change the values before they are scaled. Choosing cases moves no axis.
PREPARATION = STAGES[STAGES.index("subset") + 1 : STAGES.index("scale")]


def axes_token(analysis: Analysis, meaning: AxesMeaning) -> str:
    """A short text that changes when the axes come to mean something else.

    Links hold it, so it must be the same in every process, and after a release has added a setting.
    """
    preparation = {
        name: value
        for name, setting in SETTINGS.items()
        if setting.stage in PREPARATION and (value := getattr(analysis.recipe, name)) != setting.default
    }
    facts = orjson.dumps([analysis.named("active"), preparation, meaning], option=orjson.OPT_SORT_KEYS)
    return f"{zlib.crc32(facts):08x}"


def saved_windows(display: Display, slug: str, token: str) -> dict[str, Window]:
    """The view's zoomed panels, by x axis, if the zoom was made on the axes that `token` stands for."""
    zoom = display.zoom.get(slug)
    if not token or zoom is None or zoom["axes"] != token:
        return {}
    return {  # a reversed axis reports its higher end first
        name: (min(x0, x1), max(x0, x1), min(y0, y1), max(y0, y1))
        for name, (x0, x1, y0, y1) in zoom["windows"].items()
        if x0 != x1 and y0 != y1
    }


def with_viewpoint(layout: dict[str, Any], token: str, windows: Mapping[str, Window]) -> dict[str, Any]:
    """`layout`, ready for the page. A figure with no `token` has no zoom or lasso."""
    zoomed = any(f"xaxis{name.removeprefix('x')}" in layout for name in windows)
    layout = layout | {"meta": {**layout.get("meta", {}), "axes": token, "zoomed": zoomed}}
    return layout if "scene" in layout else layout | {"dragmode": "lasso" if token else False}
