"""The sidebar holds only what changes every view."""

from dash import html
from dash.development.base_component import Component

from ...analysis import Analysis
from ...data.examples import EXAMPLES, Example
from ...data.store import Store
from ...messages import Action, counted
from ...views import Control
from ...views.drawing.coloring import color_name, color_options, shape_name, shape_options
from ..shell import attributes
from . import actions, library, prepare
from .controls import Field
from .ids import Slot, Updates
from .outcome import Outcome

MOST_CHECKED = 100
MOST_KEPT = 50

SHEET = Field("sidebar", Control("sheet"))
SCALING = Field(
    "sidebar",
    Control("scaling", options={"raw": "Raw", "centered": "Centered", "standardized": "Standardized"}),
)
MAIN = [
    Field("sidebar", control)
    for control in (
        Control(
            "sample_size",
            applies=lambda analysis, display: not analysis.has_cases,
            value=lambda analysis, display: analysis.recipe.sample_size,
        ),
        Control(
            "color",
            options=color_options,
            value=color_name,
            applies=lambda analysis, display: analysis.has_cases,
        ),
        Control(
            "shape",
            options=shape_options,
            value=shape_name,
            applies=lambda analysis, display: bool(analysis.named("group")),
        ),
        Control(
            "components",
            value=lambda analysis, display: analysis.k,
            maximum=lambda analysis: min(analysis.pca.rank, max(MOST_KEPT, analysis.k + 10)),
        ),
    )
]
FIELDS = [SHEET, SCALING, *MAIN]
SLOTS: list[Slot] = [
    ("library", "label"),
    ("about", "children"),
    ("source", "children"),
    ("scaling-note", "children"),
    ("variables", "children"),
    *(slot for field in FIELDS for slot in field.slots),
]


def layout(store: Store) -> Component:
    invitation = [html.Strong("Drop a table here"), html.Span("or choose a file, or paste cells")]
    return html.Aside(
        [
            html.Label(invitation, id="drop", **attributes("data", limit=store.limits.file_bytes)),
            html.Div([library.layout(), SHEET.component(), html.P(id="about")], id="data-choice"),
            SCALING.component(),
            html.P(id="scaling-note"),
            *(field.component() for field in MAIN),
            html.Details([html.Summary("Choose variables"), html.Div(id="variables")]),
            prepare.opener(),
            html.Div(id="notices", role="status"),
            html.Div(id="source"),
        ],
        id="sidebar",
    )


def fill(outcome: Outcome) -> Updates:
    table, example = outcome.table, EXAMPLES.get(outcome.spec.dataset)
    updates: Updates = {
        ("library", "label"): example.title if example else table.name if table else "Your file",
        ("about", "children"): _size(outcome.analysis) if outcome.analysis else "",
        ("source", "children"): _source(example) if example else [],
        ("variables", "children"): _variables(outcome),
        ("scaling-note", "children"): prepare.scaling_note(outcome),
        **SHEET.hide(),
    }
    if table and len(table.sheets) > 1:
        updates |= SHEET.offer({sheet: sheet for sheet in table.sheets}, table.reading.sheet, outcome)
    for field in (SCALING, *MAIN):
        updates |= field.fill(outcome)
    return updates


def _size(analysis: Analysis) -> str:
    variables = counted(len(analysis.variables), "variable")
    if not analysis.has_cases:
        return f"A {analysis.table.matrix} matrix of {variables}"
    return f"{counted(len(analysis.rows), 'case')}, {variables}"


def _source(example: Example) -> list[Component]:
    return [html.P(example.context), html.Small(f"{example.source}. Licence: {example.licence}.")]


def _variables(outcome: Outcome) -> list[Component]:
    columns = [column for column in outcome.table.columns if column.slot is not None] if outcome.table else []
    if len(columns) > MOST_CHECKED:
        elsewhere = Action("Choose them in the Data tab", {"tab": "data", "expanded": None})
        return [actions.button("variables", elsewhere)]
    return [
        actions.button(
            f"variable {place}",
            Action(column.name, {"toggle_variable": column.name}),
            "tick",
            role="checkbox",
            **attributes("aria", checked=str(outcome.roles[column.name] == "active").lower()),
        )
        for place, column in enumerate(columns)
    ]
