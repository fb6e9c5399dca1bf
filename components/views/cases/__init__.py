"""The views of the Cases tab."""

from ..overview import BIPLOT
from ..view import View
from . import case_tables, clusters, in_time, inspector, new_cases, outliers, score_matrix

ONE_CASE = (
    "Each variable's value is drawn beside what the components kept would make of it. Where the two are far "
    "apart, the case breaks the pattern that the others follow, and that value is worth checking."
)
ITS_VALUES = (
    "“Rebuilt” is what the components kept make of each value. The percentages share out the case's T² and "
    "Q among the variables. One wrong value spills into the others' shares, so “% of oddness” is the best "
    "guide to a typing error: it goes by how much more ordinary the case would be if that one value were "
    "corrected."
)

VIEWS = (
    BIPLOT,
    View(
        "outliers",
        "Unusual cases",
        outliers.draw,
        axes=outliers.axes,
        explanation="T² says how far a case lies from the center along the components kept, and Q how much "
        "of it they miss. A high T² is an extreme case of the usual kind, and a high Q is a different kind "
        "of case, or a typing error. By chance alone, one case in a hundred passes each 99% limit.",
        lesson="projection",
    ),
    in_time.VIEW,
    View(
        "selection",
        "What sets the selection apart",
        case_tables.selection,
        kind="table",
        wide=True,
        present=case_tables.has_selection,
        explanation="Each variable's mean among the cases that you selected, beside its mean in the rest. "
        "The largest differences come first, measured in standard deviations. A v-test is that difference "
        "as a z score, against a random selection of the same size.",
        lesson="biplot",
    ),
    View(
        "new_cases",
        "New cases",
        new_cases.table,
        kind="table",
        wide=True,
        present=new_cases.present,
        explanation="New cases take no part in the fit. Each is prepared and scaled as the fitted cases "
        "were, and projected onto the same components. One that lacks a value is not placed, and has no "
        "scores.",
        lesson="projection",
    ),
    View(
        "new_case",
        "One new case",
        new_cases.draw_one,
        new_cases.CONTROLS,
        wide=True,
        present=new_cases.present,
        explanation=ONE_CASE,
        lesson="low-rank",
    ),
    View(
        "new_case_table",
        "The new case's values",
        new_cases.values_of_one,
        kind="table",
        wide=True,
        present=new_cases.present,
        explanation=ITS_VALUES,
        lesson="low-rank",
    ),
    View("case", "One case", inspector.draw, inspector.CONTROLS, explanation=ONE_CASE, lesson="low-rank"),
    View(
        "case_table", "Its values", inspector.table, kind="table", explanation=ITS_VALUES, lesson="low-rank"
    ),
    View(
        "scatter_matrix",
        "Pairs of components",
        score_matrix.draw,
        axes=score_matrix.axes,
        explanation="Each small plot shows the cases on two components. A group or an outlier that PC1 and "
        "PC2 hide may stand apart on a later component.",
        lesson="next-directions",
    ),
    clusters.VIEW,
    clusters.PROFILES,
    View(
        "scores",
        "Every case",
        case_tables.scores,
        case_tables.CONTROLS,
        kind="table",
        wide=True,
        explanation="A case's scores are its coordinates on the components, with 0 at the center. Sort by a "
        "column to find the cases at either end of a component.",
        lesson="projection",
    ),
)
