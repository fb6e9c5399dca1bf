"""What assets/js/explore/glide.js must know to move a figure's marks from one drawing to the next."""

import zlib
from typing import Any

import numpy as np

from pca_core import Array

from ...analysis import Analysis
from .named_axes import evenly

LANDMARKS = 60


def gliding(
    analysis: Analysis, subject: object, state: object, lead: str = "", scores: Array | None = None
) -> dict[str, Any]:
    """A layout's `meta`. The marks glide when the `state` changes, if the table and the `subject` do not.

    `lead` names the x axis of the panel in use, whose marks set out from the panel that was in use before.
    A few of the `scores`, if given, let the browser tell whether a component has changed its sign.
    """
    facts = repr((analysis.table.name, analysis.summary.n_cases, subject))
    landmarks = [] if scores is None else [*map(_unit, scores[evenly(len(scores), LANDMARKS)].T)]
    glide = {"subject": zlib.crc32(facts.encode()), "state": str(state), "lead": lead, "landmarks": landmarks}
    return {"glide": glide}


def _unit(values: Array) -> list[float]:
    """Centered and of length 1, so that the product of two such is their correlation."""
    centered = values - values.mean()
    return [round(value, 3) for value in (centered / (np.linalg.norm(centered) or 1)).tolist()]
