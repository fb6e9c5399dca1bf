"""Which case is under the pointer, where the cases are an image and the browser cannot tell."""

from typing import Any

import numpy as np

from ...analysis import Analysis
from ...messages import UserError
from ...views import view_named
from ..server.boundary import attempt
from ..server.workspace import Workspace
from .outcome import outcome_of
from .request import Request


def nearest_case(workspace: Workspace, request: Request) -> dict[str, Any]:
    """The request's change has the `axis`, the pointer's `place`, and its `reach` along x and y."""
    outcome = outcome_of(workspace, request)
    if (analysis := outcome.analysis) is None:
        return {}

    def look() -> dict[str, Any]:
        view, pointer = view_named(request.view), request.change
        panel = view.panel(analysis, outcome.spec.display, request.canvas(view.slug))
        if panel.coordinates is None:
            return {}
        return _nearest(analysis, panel.coordinates(pointer["axis"]), pointer["place"], pointer["reach"])

    found = attempt(look)
    return {} if isinstance(found, UserError) else found


def _nearest(analysis: Analysis, points: Any, place: list[float], reach: list[float]) -> dict[str, Any]:
    near = np.flatnonzero(np.abs(points[:, 0] - place[0]) <= reach[0])
    distances = np.hypot(*((points[near] - place) / reach).T)
    if not (distances <= 1).any():
        return {}
    best = near[[distances.argmin()]]
    return {
        "row": int(analysis.rows[best[0]]),
        "name": analysis.names(best)[0],
        "at": points[best[0]].tolist(),
    }
