"""The rotated components as tables, in the form that journals print."""

import pandas as pd

from ...analysis import Analysis, adequacy, rotation, tables
from ...analysis.wording.shares import percent
from ...messages import Action, Notice, listed
from ...spec import SETTINGS, Display
from ..control import Control
from ..formatting import shown_to
from ..view import Canvas, Panel

CONTROLS = (
    Control("rotation", kind="menu", value=lambda analysis, display: rotation.method_of(analysis)),
    Control("hide_below"),
)


def loadings(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, method = rotation.rotated(analysis), SETTINGS["rotation"].choices[rotation.method_of(analysis)]
    values = tables.rotated_loadings(analysis).iloc[found.grouped]
    values = values.mask(values.abs() < display.hide_below)
    shared = tables.communalities(analysis)["communality"].to_numpy()[found.grouped]
    frame = tables.with_labels(analysis, values.assign(communality=shared))
    kind = "pattern loadings" if rotation.is_oblique(analysis) else "loadings"
    hidden = f" Those under {display.hide_below:g} are blank." if display.hide_below else ""
    sums = listed([f"{size:.3f}" for size in found.sums_of_squares], rotation.MOST_ROTATED)
    caption = (
        f"{method} {kind} on the scale of correlations, with the variables grouped by component.{hidden} "
        f"The sums of squares are {sums}, and the components hold "
        f"{percent(analysis.pca.cumulative[analysis.k - 1])} of the variance, as before."
    )
    buttons = [Action("Draw them", {"expanded": "varimax"})]
    if not rotation.is_chosen(analysis):
        buttons.append(Action("Name it in the methods", {"rotation": "varimax"}))
    return Panel(
        caption,
        table=shown_to(frame, 2),
        shading=values.clip(-1, 1).reindex(columns=frame.columns),
        notes=(Notice(adequacy.brief(analysis)),) if analysis.recipe.scaling == "standardized" else (),
        buttons=tuple(buttons),
    )


def components_correlate(analysis: Analysis, display: Display) -> bool:
    return rotation.is_oblique(analysis) and rotation.can_rotate(analysis)


def structure(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = "Each variable's correlation with each rotated component."
    if rotation.is_oblique(analysis):
        caption += " Unlike a pattern loading, it includes what the component shares with the others."
    return _shaded(caption, tables.rotated_structure(analysis))


def correlations(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    caption = (
        "The correlations among the rotated components. If all are near 0, varimax is as good, and simpler."
    )
    return _shaded(caption, tables.component_correlations(analysis))


def _shaded(caption: str, frame: pd.DataFrame) -> Panel:
    return Panel(caption, table=shown_to(frame, 2), shading=frame.clip(-1, 1))
