"""Where the metadata comes from, and by which of its columns it is joined."""

from dash import html
from dash.development.base_component import Component

from ....data import Table
from ....data.metadata import MOST_KEYS, WITHOUT_METADATA, likeliest_key
from ....messages import Action, UserError
from ....spec import SETTINGS, label_of
from ...server.boundary import attempt
from ...shell import tool
from .. import actions
from ..ids import Slot, Updates
from ..outcome import Outcome

SLOTS: list[Slot] = [("metadata-choices", "children")]


def layout() -> Component:
    join = tool("Join a file of case metadata…", "metadata", className="link")
    return html.Div([html.Div(id="metadata-choices"), join], id="metadata")


def fill(outcome: Outcome, table: Table | None) -> Updates:
    return {SLOTS[0]: _choices(outcome, table) if table else []}


def _choices(outcome: Outcome, table: Table) -> list[Component]:
    spec = outcome.chosen
    found = attempt(lambda: outcome.workspace.metadata(spec, table))
    others = [name for name in table.sheets if name != table.reading.sheet]
    if found is None:
        return [_sheet_menu(others, "None")] if others else []
    remove = actions.button("metadata remove", Action("Remove the metadata", WITHOUT_METADATA))
    if isinstance(found, UserError):
        return [remove]

    parts: list[Component] = [html.Span(f"Metadata from {found.name}")] if spec.metadata else []
    if found.sheets[1:]:
        parts.append(_sheet_menu(list(found.sheets) if spec.metadata else others, found.reading.sheet or ""))
    if label := label_of(table, spec.recipe.roles):
        key = spec.recipe.metadata_key or likeliest_key(table, found, label)
        keys = [Action(column.name, {"metadata_key": column.name}) for column in found.columns[:MOST_KEYS]]
        parts.append(actions.menu("metadata key", SETTINGS["metadata_key"].label, key, keys))
    return [*parts, remove]


def _sheet_menu(names: list[str], in_use: str) -> Component:
    sheets = [Action(name, {"metadata_sheet": name, "metadata_key": None}) for name in names]
    return actions.menu("metadata sheet", SETTINGS["metadata_sheet"].label, in_use, sheets)
