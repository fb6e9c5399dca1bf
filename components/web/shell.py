"""What every page shares: the document, the header and the messages."""

from typing import Any, Literal

import dash_bootstrap_components as dbc
from dash import html
from dash.development.base_component import Component

from .server.static import BOOTSTRAP


def document(prefix: str) -> str:
    """The page around the app, with Dash's own placeholders."""
    links = f'<link rel="icon" href="{prefix}assets/icon.svg">'
    links += f'<link rel="stylesheet" href="{prefix}{BOOTSTRAP}">'
    for weight in ("Regular", "Bold"):  # plotly measures text as it draws, so the font must be there by then
        font = f"{prefix}assets/vendor/fonts/LiberationSans-{weight}.ttf"
        links += f'<link rel="preload" as="font" crossorigin href="{font}">'
    return (
        '<!DOCTYPE html><html lang="en"><head>{%metas%}<title>{%title%}</title>' + links + "{%css%}</head>"
        "<body>{%app_entry%}<div hidden>{%config%}{%scripts%}{%renderer%}</div></body></html>"
    )


def attributes(prefix: Literal["aria", "data"], **values: object) -> dict[str, Any]:
    """Keywords for an html component: `attributes("aria", label="Undo")` gives its aria-label."""
    return {f"{prefix}-{name}": value for name, value in values.items() if value is not None}


def tool(label: str, action: str, description: str | None = None, **props: Any) -> Component:
    """A button for what only the browser can do. It runs `pcaLab.actions[action]`."""
    props |= attributes("data", action=action) | attributes("aria", label=description)
    return html.Button(label, type="button", title=description, **{"className": "tool", **props})


def header(
    prefix: str, current: Literal["Explore", "Lessons"], tools: list[Component], motto: str = ""
) -> Component:
    # Plain links load the page afresh, which frees the WebGL contexts that plotly would leak.
    links = [
        html.A(name, href=prefix + path, **attributes("aria", current="page" if name == current else None))
        for name, path in (("Explore", ""), ("Lessons", "lessons"))
    ]
    theme = tool("", "theme", "Switch between light and dark")
    return html.Header(
        [html.H1("PCA Lab"), html.Nav(links), html.P(motto), html.Div([*tools, theme], className="tools")]
    )


def messages() -> Component:
    """One message of each kind, which `pcaLab.say` shows, and the progress of the newest long work."""
    alerts = [
        dbc.Alert(id=f"{kind}-message", color="light", is_open=False, dismissable=True, fade=False)
        for kind in ("refusal", "offline", "done")
    ]
    bar = html.Progress(id="progress-bar", **attributes("aria", label="Progress"))
    cancel = tool("Cancel", "cancel", className="link")
    progress = html.Div([html.Span(id="progress-task"), bar, cancel], id="progress", hidden=True)
    return html.Aside([*alerts, progress], id="messages", **attributes("aria", label="Messages"))
