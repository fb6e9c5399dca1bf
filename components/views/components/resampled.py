"""What resampling says: which components beat noise, and how far each would move with other cases."""

from dataclasses import replace

import numpy as np

from ...analysis import Analysis, tables, trust
from ...analysis.evidence import require_centering
from ...analysis.wording.shares import percent
from ...analysis.wording.trust import advice, meanings, statement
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
DOUBTS = {
    "unstable": "is unstable",
    "tied": "is tied with a neighbor",
    "one case": "rests on one case",
    "untested": "may only follow a trend",
}


def _widened_note(analysis: Analysis) -> tuple[Notice, ...]:
    if analysis.filled is None:
        return ()
    return (Notice("Filling in the missing values moves the variances, so their intervals are widened."),)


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
    require_centering(analysis, "Comparing the components with noise")
    theme, found = canvas.theme, trust.suggestion(analysis)
    own = found.scaling == analysis.recipe.scaling
    pca = analysis.pca if own else analysis.fit_as(found.scaling)
    count = min(pca.rank, max(LEAST_COMPARED, int(1.5 * found.components) + 2, analysis.k + 2))
    noise = np.column_stack([np.arange(1, len(found.noise) + 1), 100 * np.minimum(found.noise, 1)])
    hover = "Noise can reach %{y:.3~g}%<extra></extra>"
    overlays = [
        line(noise, theme.palette_color(5), 2, name="limit of noise", showlegend=True, hovertemplate=hover)
        | {"mode": "lines+markers", "marker": {"size": (7 if count <= 30 else 3) * canvas.magnification}}
    ]
    description = (
        f"Bars are the {'' if own else f'{found.scaling} '}components' shares of the variance. Points are "
        "the 98% limits of noise, given the components before, up to the first component that falls short."
    )
    if pca.scaling == "standardized":
        average = np.array([[0.4, count + 0.6], [100 / len(analysis.variables)] * 2]).T
        overlays.append(line(average, theme.muted, 1.2, "dash", name="one variable's share", showlegend=True))
        description += " The dashed line is one variable's share (Kaiser's rule)."
    k = min(analysis.k, pca.rank)
    picture = scree_figure(canvas, pca, k, display.log_scale, overlays, 40, count, cumulative=False)
    picture["layout"]["legend"] = legend_above(canvas)
    caption = "A bar that rises above its point is larger than noise."
    if not own:
        caption = f"A few variables dominate this fit, so these are the standardized components. {caption}"
    return Panel(caption, picture, notes=(advice(analysis),), description=description)


def variances(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, theme, verdicts = trust.stability(analysis), canvas.theme, trust.verdicts(analysis)
    count = len(verdicts)
    numbers, sizes = np.arange(1, count + 1), analysis.pca.variances[:count]
    (box,) = boxes(canvas)
    extra = 2.4 * canvas.font_size  # the ticks take three lines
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
        canvas,
        box,
        ["Component and its wobble", analysis.spread_name.capitalize()],
        x=across,
        y={"rangemode": "tozero"},
    )
    description = (
        f"Whiskers are 95% intervals from {found.draws} resamples of the cases. Colored bars are trusted "
        "components. Under each is its wobble: the typical angle by which resampling turns it."
    )
    picture = figure(canvas, [bars], **axes)
    return Panel(description, picture, notes=_widened_note(analysis), description=description)


def loading_intervals(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, component = trust.stability(analysis, loadings=True), _chosen(analysis, display)
    interval = found.loading_low[:, component], found.loading_high[:, component]
    clear = np.count_nonzero((interval[0] > 0) | (interval[1] < 0))
    caption = description = f"PC{component + 1}'s loadings, with 95% intervals from {found.draws} resamples."
    # Resamples are turned to match the fit, which keeps even a chance direction's largest loadings off 0.
    if (verdict := trust.verdicts(analysis)[component]) in DOUBTS:
        caption += f" It {DOUBTS[verdict]}, so even those clear of 0 may be chance."
    elif clear == len(interval[0]):
        caption += " All stay clear of 0, so their signs are sure."
    else:
        caption += f" The sign is sure for the {clear:,} of {len(interval[0]):,} that stay clear of 0."
    if analysis.filled is not None:
        caption += " Filling in the missing values can move a loading further than this."
    if loadings.as_curves(analysis, display):
        curves = loadings.curves(analysis, canvas, range(component, component + 1), interval)
        return Panel(caption, curves, description=description)
    picture, notes = loadings.bars(analysis, canvas, component, interval)
    description = " ".join([description, *(note.text for note in notes)])
    return Panel(caption, picture, notes=notes, description=description)


def stability(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    frame = tables.stability(analysis)
    frame.insert(0, "verdict", frame.pop("verdict"))  # where a narrow card still shows it
    frame.insert(1, "share", analysis.pca.proportion[: len(frame)])
    frame["reading"] = meanings(analysis)
    caption = "Wobble is the typical angle by which a component turns when the cases are drawn again."
    return Panel(caption, table=frame, notes=_widened_note(analysis))
