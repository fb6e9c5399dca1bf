"""What assets/js/explore/glide.js must know to move a figure's marks from one drawing to the next."""

import zlib
from typing import Any

from ...analysis import Analysis


def gliding(analysis: Analysis, subject: object, state: object, lead: str = "") -> dict[str, Any]:
    """A layout's `meta`. The marks glide when the `state` changes, if the table and the `subject` do not.

    `lead` names the x axis of the panel in use, whose marks set out from the panel that was in use before.
    """
    facts = repr((analysis.table.name, analysis.summary.n_cases, subject))
    return {"glide": {"subject": zlib.crc32(facts.encode()), "state": str(state), "lead": lead}}
