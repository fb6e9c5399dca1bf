"""The tables of the Variables tab."""

import numpy as np
import pandas as pd

from ...analysis import Analysis, adequacy, tables
from ...analysis.wording.equations import constant_combinations, equation
from ...messages import UserError, counted
from ...spec import Display
from ..control import Control
from ..formatting import shown_to
from ..view import Canvas, Panel

FEW_COMPONENTS = 6  # as many as a card has room for
MEASURES = {
    "loadings": (
        tables.loadings,
        "Each variable's weight in each component. What SPSS calls loadings is under “Correlations” here.",
    ),
    "correlations": (
        tables.correlations,
        "Each variable's correlation with each component. SPSS and psych call these the loadings.",
    ),
    "cos2": (
        tables.cos2,
        "The share of each variable that each component carries. Over all components, a row adds up to 1.",
    ),
    "contributions": (
        tables.contributions,
        "The percentage of each component that each variable supplies. A column adds up to 100.",
    ),
}
CONTROLS = (Control("variable_measure"),)
EQUATION_CONTROLS = (Control("squares"),)


def measures(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if display.variable_measure == "adequacy":
        return _adequacy(analysis)
    tabulate, caption = MEASURES[display.variable_measure]
    frame = tabulate(analysis)
    if display.expanded != "variable_table" and frame.shape[1] > (room := max(FEW_COMPONENTS, analysis.k)):
        frame, caption = frame.iloc[:, :room], f"{caption} Expand the card for more components."
    if display.variable_measure in ("correlations", "cos2"):
        return Panel(caption, table=shown_to(frame, 2), shading=frame)
    # Among many variables every weight is small, so digits follow their number, and shades the largest.
    digits = int(np.ceil(np.log10(len(frame)) / 2))
    decimals = digits + 1 if display.variable_measure == "loadings" else max(1, 2 * digits - 1)
    return Panel(caption, table=shown_to(frame, decimals), shading=frame / np.abs(frame.to_numpy()).max())


def _adequacy(analysis: Analysis) -> Panel:
    frame = tables.communalities(analysis)
    caption = (
        f"A communality is the share of a variable that the {counted(analysis.k, 'component')} kept can "
        f"rebuild. A variable with a KMO under 0.5 has little in common with the rest. "
        f"{adequacy.brief(analysis)}"
    )
    return Panel(caption, table=shown_to(frame, 3), shading=frame / 2)


def has_supplements(analysis: Analysis, display: Display) -> bool:
    return analysis.has_cases and bool(analysis.named("supplementary") or tables.outside_groups(analysis))


def supplements(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if not has_supplements(analysis, display):
        raise UserError(
            "This needs a supplementary or group column. Give a column that role in the Data tab."
        )
    caption = "These columns took no part in the fit."
    if tables.outside_groups(analysis):
        caption += " Eta² is the share of a component's variance that lies between the groups."
        caption += (
            " Testing each group needs centering."
            if analysis.recipe.scaling == "raw"
            else " A v-test past ±2 puts a group's mean further from the center than chance often would."
        )
    frame = tables.supplements(analysis)
    values = frame.iloc[:, 2:].astype(float)
    strengths = values.mask((frame["measure"] == "v-test").to_numpy()[:, None] | values.isna())
    shading = strengths.reindex(columns=frame.columns)
    return Panel(caption, table=shown_to(frame, 2), shading=shading)


def shows_equations(analysis: Analysis, display: Display) -> bool:
    """Unasked, only where some combination is exactly constant."""
    exact = analysis.pca.rank < len(analysis.variables) < analysis.pca.n_cases - 1
    return exact or display.squares or display.expanded == "equations"


def equations(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    analysis.require_cases("Looking for constant combinations")
    relations = constant_combinations(analysis, display.squares)
    if not relations:
        terms = "the variables, their squares and their products" if display.squares else "the variables"
        return Panel(f"No combination of {terms} is constant, or nearly.")
    holds = pd.Index(["exactly" if relation.exact else "nearly" for relation in relations], name="holds")
    units = "the variables as prepared" if analysis.prepared.changes_values else "the variables' own units"
    caption = (
        f"These combinations hardly vary from case to case. They are written in {units}, and "
        "“give or take” is one standard deviation."
    )
    lines = [(len(relation.terms), equation(analysis, relation)) for relation in relations]
    return Panel(caption, table=pd.DataFrame(lines, holds, ["terms", "equation"]))
