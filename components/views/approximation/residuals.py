"""The table, its approximation and their difference, side by side as colors."""

from typing import Any

import numpy as np

from ...analysis import Analysis
from ...analysis.evidence import keep
from ...messages import Notice
from ...spec import Display
from ..drawing.axes import Box, figure, heading, panel_axes
from ..drawing.heatmaps import COLOR_KEY, MOST_CELLS, color_axis, heatmap, variables_shown
from ..drawing.marks import on_panel
from ..drawing.named_axes import Names, evenly, without_shared_parts
from ..view import Canvas, Panel, Trace

ALWAYS_DRAWN = 400, 25  # cases and variables; a table so small is drawn whole
FEW_NAMES = 8  # more stand upright, and take their room from the picture
EXTREME = 3  # standard deviations


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    pca, summary, k = analysis.pca, analysis.summary, analysis.k
    places, notes = variables_shown(analysis)
    count = len(analysis.rows)
    positions = evenly(
        count, count if count <= ALWAYS_DRAWN[0] and len(places) <= ALWAYS_DRAWN[1] else MOST_CELLS
    )
    if len(positions) < count:
        notes += (Notice(f"Drawing {len(positions)} of {count:,} cases, evenly spaced."),)
    scores = analysis.memo(("heatmap scores", k), lambda: pca.scores(analysis.values[positions], k))
    order = np.argsort(-scores[:, 0], kind="stable")
    positions, scores = positions[order], scores[order]
    rebuilt = scores @ (pca.leading(k)[places].T * pca.scale[places]) + pca.center[places]
    data, fitted = (
        (values - summary.mean[places]) / summary.sd[places]
        for values in (analysis.values[np.ix_(positions, places)], rebuilt)
    )
    if k == pca.rank:
        notes += (
            Notice("Every component is kept, so there is no residual.", keep(k - 1) if k > 1 else None),
        )
    terms = {"Data": data, f"= Rank {k}": fitted, "+ Residual": data - fitted}

    rows = Names(canvas, analysis.names(positions), canvas.width / 6)
    variables = [analysis.variables[place] for place in places]
    shared, variables = without_shared_parts(variables) if len(places) > FEW_NAMES else ("", variables)
    if shared:
        notes += (Notice(f"The names leave out “{shared}”."),)
    columns = Names(canvas, variables, canvas.height / 3, rows.width)
    left, gap, top = rows.width + 10, 10 * canvas.magnification, 20 * canvas.magnification
    pitch = (canvas.width - left - COLOR_KEY * canvas.magnification + gap) / len(terms)
    bottom = columns.depth(pitch - gap)
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": []}
    for panel, (title, values) in enumerate(terms.items()):
        box = Box(left + panel * pitch, bottom, pitch - gap, canvas.height - bottom - top)
        traces.append(heatmap(values, columns, rows, "%{y}, %{x}: %{z:.2f} sd") | on_panel(panel))
        frame = {"showline": True, "mirror": True}
        down = rows.down(box.height) | frame | {"showticklabels": not panel}
        layout |= panel_axes(canvas, box, ["", ""], panel=panel, x=columns.across(box.width) | frame, y=down)
        layout["annotations"].append(heading(canvas, box, title))
    caption = (
        f"The table is what rank {k} rebuilds, plus a residual. "
        "Colors are standard deviations from each variable's mean, and the cases are sorted by PC1."
    )
    return Panel(
        caption,
        figure(
            canvas, traces, coloraxis=color_axis(canvas, box, EXTREME, title="Standard deviations"), **layout
        ),
        notes=notes,
        description=caption,
    )
