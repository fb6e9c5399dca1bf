"""What resampling says: which components beat noise, and how far each would move with other cases."""

from dataclasses import replace

import numpy as np

from ...analysis import Analysis, tables, trust
from ...analysis.evidence import require_centering
from ...analysis.wording.shares import percent
from ...analysis.wording.trust import advice, statement
from ...messages import Notice
from ...spec import Display
from ..control import Control
from ..drawing.axes import boxes, figure, legend_above, panel_axes
from ..drawing.marks import encode, line, whiskers
from ..drawing.theme import translucent
from ..overview.scree import scree_figure
from ..variables import loadings
from ..view import Canvas, Panel

LEAST_COMPARED = 15


def _widened_note(analysis: Analysis) -> tuple[Notice, ...]:
    if analysis.filled is None:
        return ()
    cause = "Filling moves the variances in a way that resampling cannot see"
    return (Notice(f"{cause}, so the intervals are widened for it."),)


def _chosen(analysis: Analysis, display: Display) -> int:
    return display.component - 1 if display.component <= trust.resampled_count(analysis) else 0


LOADING_CONTROLS = (
    Control(
        "component",
        options=lambda analysis: dict(enumerate(tables.component_names(trust.resampled_count(analysis)), 1)),
        value=lambda analysis, display: _chosen(analysis, display) + 1,
    ),
)


def what_to_trust(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    return Panel("", notes=statement(analysis))


def parallel(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    require_centering(analysis, "Parallel analysis")
    pca, theme, found = analysis.pca, canvas.theme, trust.suggestion(analysis)
    count = min(pca.rank, max(LEAST_COMPARED, int(1.5 * found.components) + 2, analysis.k + 2))
    noise = np.column_stack([np.arange(1, count + 1), 100 * found.noise[:count]])
    hover = "Noise, PC%{x}: %{y:.3~g}%<extra></extra>"
    overlays = [
        line(noise, theme.palette_color(5), 2, name="noise, 95% limit", showlegend=True, hovertemplate=hover)
        | {"mode": "lines+markers", "marker": {"size": 5 if count <= 30 else 2}}
    ]
    if pca.scaling == "standardized":
        average = np.array([[0.4, count + 0.6], [100 / len(analysis.variables)] * 2]).T
        overlays.append(line(average, theme.muted, 1.2, "dash", name="Kaiser: variance 1", showlegend=True))
    picture = scree_figure(canvas, pca, analysis.k, display.log_scale, overlays, 40, count, cumulative=False)
    picture["layout"]["legend"] = legend_above(canvas)
    return Panel("Bars above the solid line beat noise.", picture, notes=(advice(analysis),))


def variances(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, theme, verdicts = trust.stability(analysis), canvas.theme, trust.verdicts(analysis)
    count = len(verdicts)
    numbers, sizes = np.arange(1, count + 1), analysis.pca.variances[:count]
    (box,) = boxes(canvas)
    extra = canvas.font_size  # the ticks take three lines, and there is no title
    box = replace(box, bottom=box.bottom + extra, height=box.height - extra)
    lines = [(f"PC{j + 1}", f"{found.angles[j]:.0f}°", verdicts[j]) for j in range(count)]
    room = box.width / count / canvas.font_size
    if room > 4.2:
        ticks = ["<br>".join(words) for words in lines]
    elif room >= 2.8:
        ticks = [f"{name}<br>{angle}" for name, angle, _ in lines]
    else:
        ticks = [f"{name.removeprefix('PC')}<br>{angle}" for name, angle, _ in lines]
    bars = {
        "type": "bar",
        "x": encode(numbers),
        "y": encode(sizes),
        "width": min(0.7, 70 * count / box.width),
        "marker": {
            "color": [translucent(theme.accent if v == "trusted" else theme.rule, 0.6) for v in verdicts]
        },
        "error_y": whiskers(sizes, found.variance_low, found.variance_high, theme.ink),
        "hovertext": [
            f"{name}: {percent(share)}, wobble {angle}, {verdict}"
            for (name, angle, verdict), share in zip(lines, analysis.pca.proportion, strict=False)
        ],
        "hoverinfo": "text",
    }
    across = {"tickvals": numbers.tolist(), "ticktext": ticks, "tickangle": 0, "showgrid": False}
    axes = panel_axes(
        canvas, box, ["", analysis.spread_name.capitalize()], x=across, y={"rangemode": "tozero"}
    )
    caption = (
        f"95% intervals from {found.draws} resamples of the cases. Under each component is its wobble: "
        "the typical angle between its direction and a resample's."
    )
    return Panel(caption, figure(canvas, [bars], **axes), notes=_widened_note(analysis))


def loading_intervals(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, component = trust.stability(analysis), _chosen(analysis, display)
    interval = found.loading_low[:, component], found.loading_high[:, component]
    clear = np.count_nonzero((interval[0] > 0) | (interval[1] < 0))
    caption = f"95% intervals for PC{component + 1}'s loadings"
    # Resamples are turned to match the fit, which keeps even a chance direction's largest loadings off 0.
    if (verdict := trust.verdicts(analysis)[component]) in ("unstable", "tied"):
        caption += f". It is {verdict}, so even those clear of 0 may be chance."
    else:
        caption += f": {clear:,} of {len(interval[0]):,} stay clear of 0. Across 0, the sign is in doubt."
    if analysis.filled is not None:
        caption += " They show sampling error alone, and filling can move a loading further."
    if loadings.as_curves(analysis, display):
        return Panel(caption, loadings.curves(analysis, canvas, range(component, component + 1), interval))
    picture, notes = loadings.bars(analysis, canvas, component, interval)
    return Panel(caption, picture, notes=notes)


def stability(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = (
        f"Unstable: a wobble over {trust.STEADY_DEGREES}°. Tied: too close in size to a neighbor to have a "
        "direction of its own. Steady: neither. Trusted: steady, and larger than noise."
    )
    frame = tables.stability(analysis)
    frame.insert(0, "verdict", frame.pop("verdict"))  # where a narrow card still shows it
    return Panel(caption, table=frame, notes=_widened_note(analysis))
