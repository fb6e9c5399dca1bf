"""What every page shares: the document and the header."""

from typing import Any, Literal

from dash import html
from dash.development.base_component import Component


def document(prefix: str) -> str:
    """The page around the app, with Dash's own placeholders."""
    icon = f'<link rel="icon" href="{prefix}assets/icon.svg">'
    return (
        '<!DOCTYPE html><html lang="en"><head>{%metas%}<title>{%title%}</title>' + icon + "{%css%}</head>"
        "<body>{%app_entry%}<div hidden>{%config%}{%scripts%}{%renderer%}</div></body></html>"
    )


def tool(label: str, action: str, description: str | None = None) -> Component:
    """A button that runs `pcaLab.actions[action]` in the browser."""
    data: dict[str, Any] = {"data-action": action, **({"aria-label": description} if description else {})}
    return html.Button(label, type="button", className="tool", title=description, **data)


def header(prefix: str, current: Literal["Explore", "Lessons"], tools: list[Component]) -> Component:
    # Plain links load the page afresh, which frees the WebGL contexts that plotly would leak.
    links = []
    for name, path in (("Explore", ""), ("Lessons", "lessons")):
        marked: dict[str, Any] = {"aria-current": "page"} if name == current else {}
        links.append(html.A(name, href=prefix + path, **marked))
    theme = tool("◐", "theme", "Switch between light and dark")
    return html.Header([html.H1("PCA Lab"), html.Nav(links), html.Div([*tools, theme], className="tools")])
