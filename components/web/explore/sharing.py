"""The Export menu, and the dialog that offers a link or the methods paragraph to copy."""

import dash_bootstrap_components as dbc
import flask
from dash import html
from dash.development.base_component import Component

from ... import exports
from ...spec import Spec
from ..server.workspace import Workspace
from ..shell import tool
from .request import Request

EXPORTS = {
    "Report (.html)": "pca.html",
    "Workbook (.xlsx)": "pca.xlsx",
    "Your table with scores (.csv)": "pca.csv",
    "Python script (.py)": "pca.py",
    "R script (.R)": "pca.R",
    "Save settings (.json)": "pca.json",
}


def tools() -> list[Component]:
    entries = {
        "Methods paragraph": "share methods",
        **{label: f"export {name}" for label, name in EXPORTS.items()},
        "Load settings…": "settings",
    }
    items = [tool(label, action, className="dropdown-item") for label, action in entries.items()]
    menu = dbc.DropdownMenu(
        items, id="export", label="Export", color="link", align_end=True, toggleClassName="tool"
    )
    return [tool("Copy link", "share link"), menu]


def dialog() -> Component:
    text = html.Label(
        [
            html.Span("The text to copy", className="visually-hidden"),
            dbc.Textarea(id="share-text", readonly=True, rows=8),
        ],
        className="w-100",
    )
    body = [html.P(id="share-explanation"), text, html.P(id="share-status", role="status")]
    parts = [dbc.ModalHeader(dbc.ModalTitle(id="share-title")), dbc.ModalBody(body)]
    modal: Component = dbc.Modal(
        parts, id="share", size="lg", centered=True, fade=False, labelledby="share-title"
    )
    return modal


def offer(workspace: Workspace, request: Request) -> dict[str, str | None]:
    spec = Spec.from_document(request.spec)
    if request.view == "methods":
        explanation = "All that was done to the data, ready to paste."
        text = exports.methods(workspace.analysis(spec))
        return {"title": "Methods paragraph", "explanation": explanation, "text": text}
    explanation = "Anyone with this link can see this data on this server, until it expires or you remove it."
    origin = workspace.config.shared_origin(flask.request.origin or flask.request.host_url)
    link = spec.pinned(workspace.table(spec)).to_link()
    return {"title": "Link to this view", "explanation": explanation, "link": link, "origin": origin}
