"""The tables of the Variables tab."""

import pandas as pd

from ...analysis import Analysis, rotation, tables
from ...analysis.wording.equations import constant_combinations, equation
from ...analysis.wording.shares import percent
from ...messages import UserError, listed
from ...spec import Display
from ..control import Control
from ..view import Canvas, Panel

MEASURES = {
    "loadings": (
        tables.loadings,
        "Each variable's weight in each component: the entries of V. A column's squares add up to 1.",
    ),
    "correlations": (
        tables.correlations,
        "Each variable's correlation with each component's scores. FactoMineR and SPSS report these.",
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
    tabulate, caption = MEASURES[display.variable_measure]
    return Panel(caption, table=tabulate(analysis))


def rotated(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    shares = listed([percent(share) for share in rotation.rotated(analysis).proportion])
    caption = (
        f"Each variable's correlation with the rotated components, which hold {shares} of the variance: "
        f"together {percent(analysis.pca.cumulative[analysis.k - 1])}, as before."
    )
    return Panel(caption, table=tables.rotated_structure(analysis))


def has_supplements(analysis: Analysis, display: Display) -> bool:
    return bool(analysis.named("supplementary") or analysis.named("group"))


def supplements(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if not has_supplements(analysis, display):
        raise UserError(
            "This needs a supplementary or group column. Give a column that role in the Data tab."
        )
    caption = "These columns took no part in the fit."
    if analysis.named("group"):
        caption += " eta² is the share of a component's variance that lies between the groups."
        caption += (
            " v-tests need centering."
            if analysis.recipe.scaling == "raw"
            else " A v-test past ±2 puts a group's mean further from the center than chance often would."
        )
    return Panel(caption, table=tables.supplements(analysis))


def equations(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    relations = constant_combinations(analysis, display.squares)
    if not relations:
        terms = "the variables, their squares and their products" if display.squares else "the variables"
        return Panel(f"No combination of {terms} is constant, or nearly.")
    holds = pd.Index(["exactly" if relation.exact else "nearly" for relation in relations], name="holds")
    caption = (
        "Combinations that hardly vary from case to case, in the variables' own units: "
        "what the smallest components say. “Give or take” is one standard deviation."
    )
    lines = [(len(relation.terms), equation(analysis, relation)) for relation in relations]
    return Panel(caption, table=pd.DataFrame(lines, holds, ["terms", "equation"]))
