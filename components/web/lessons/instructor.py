"""The instructor's side of a room: the invitation, the count, and the buttons that show and reveal."""

from typing import Any
from urllib.parse import urljoin

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, ctx, dcc, html, no_update
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate

from ...lessons.room.questions import Question
from ...lessons.room.rooms import IDLE_HOURS, MOST_STUDENTS, Closed, Rooms, Stage
from ...messages import UserError
from ..server.boundary import attempt
from ..server.config import ServerConfig
from .tally import tally

NEXT_STAGE: dict[Stage, Stage] = {"asking": "showing", "showing": "revealed"}


def _button(name: str, label: str = "", **props: Any) -> Component:
    return html.Button(label, f"room-{name}", type="button", **{"className": "tool", **props})


def invite_button() -> Component:
    return _button("invite", "Invite the room")


def panel() -> list[Component]:
    buttons = [
        _button("forward", className="tool main"),
        _button("figure", "Go on to the figure"),
        _button("again", "Ask again"),
        _button("address", title="Show the invitation"),
    ]
    return [
        html.Ol(id="room-options", className="tally"),
        html.Div([html.B(id="room-count", role="status"), *buttons], id="room-controls"),
    ]


def dialog() -> list[Component]:
    footer = [
        _button("close", "Close the room", className="tool danger", hidden=True),
        _button("begin", "Back to the lesson"),
    ]
    parts = [
        dbc.ModalHeader(dbc.ModalTitle("Join the lesson", id="invitation-title")),
        dbc.ModalBody(id="invitation-body"),
        dbc.ModalFooter([html.B(id="invitation-count"), *footer]),
    ]
    modal = dbc.Modal(
        parts, id="invitation", size="xl", centered=True, fade=False, labelledby="invitation-title"
    )
    return [modal, dcc.Store("room-moved")]


def _invitation(address: str) -> list[Component]:
    import segno

    picture = segno.make_qr(address, error="m").svg_data_uri(light="white", omitsize=True)
    words = [
        html.P("Scan the code, or go to"),
        html.P(_short(address), id="invitation-address"),
        html.P(
            f"No account or name is needed. Up to {MOST_STUDENTS} students can answer. The room closes "
            f"{IDLE_HOURS} hours after the last step.",
            className="small-print",
        ),
    ]
    return [html.Img(src=picture, alt=f"A QR code for {address}"), html.Div(words)]


def _short(address: str) -> str:
    """Browsers supply http:// themselves."""
    return address.removeprefix("http://")


def _how_to_open(address: str) -> Component:
    words = [
        html.P(html.B("Phones cannot reach this server yet: it answers only on this computer.")),
        html.P("Join the network that the students are on. Then stop PCA Lab, and start it again with"),
        html.Pre("pca-lab serve --host 0.0.0.0"),
        html.P(
            "This room will still be open. If the server is on a network already, open this page "
            "by its name there."
        ),
        html.P(["To try the room here, open ", html.A(_short(address), href=address, target="_blank"), "."]),
    ]
    return html.Div(words)


def register(app: Dash, config: ServerConfig, rooms: Rooms) -> None:
    def seat_or_new(seat: dict[str, str] | None) -> dict[str, str]:
        if seat and not isinstance(attempt(lambda: rooms.look(seat["code"])), Closed):
            return seat
        return dict(zip(("code", "secret"), rooms.open(), strict=True))

    @app.callback(
        Output("room-seat", "data"),
        Output("invitation", "is_open"),
        Output("invitation-body", "children"),
        Output("room-close", "hidden"),
        Input("room-invite", "n_clicks"),
        Input("room-address", "n_clicks"),
        Input("room-begin", "n_clicks"),
        Input("room-close", "n_clicks"),
        State("room-seat", "data"),
        State("location", "href"),
        prevent_initial_call=True,
    )
    def invite(*arguments: Any) -> tuple[Any, bool, Any, Any]:
        seat, page = arguments[-2:]
        if ctx.triggered_id == "room-begin":
            return no_update, False, None, no_update
        if ctx.triggered_id == "room-close":
            error = attempt(lambda: rooms.close(seat["code"], seat["secret"]))
            if error and not isinstance(error, Closed):
                return no_update, True, html.P(str(error)), no_update
            return None, False, None, True
        opened = attempt(lambda: seat_or_new(seat))
        if isinstance(opened, UserError):
            return no_update, True, html.P(str(opened)), True
        path, origin = f"{config.prefix}r/{opened['code']}", config.shared_origin(page)
        body = _invitation(origin + path) if origin else _how_to_open(urljoin(page, path))
        return no_update if opened == seat else opened, True, body, False

    @app.callback(
        Output("room-moved", "data"),
        Input("room-forward", "n_clicks"),
        Input("room-figure", "n_clicks"),
        Input("room-again", "n_clicks"),
        State("room-seat", "data"),
        State("room-state", "data"),
        prevent_initial_call=True,
    )
    def move(*arguments: Any) -> dict[str, str | None]:
        """From the stage that the page showed, so that a double click does not reveal the answer."""
        seat, state = arguments[-2:]
        question = (seat["code"], seat["secret"], state["question"])
        if ctx.triggered_id == "room-again":
            error = attempt(lambda: rooms.ask_again(*question))
        else:
            stage = (
                NEXT_STAGE.get(state["stage"], "revealed") if ctx.triggered_id == "room-forward" else "figure"
            )
            error = attempt(lambda: rooms.set_stage(*question, stage))
        return {"refusal": str(error) if error else None}

    @app.callback(
        output={
            "options": Output("room-options", "children"),
            "count": Output("room-count", "children"),
            "joined": Output("invitation-count", "children"),
            "address": Output("room-address", "children"),
            "forward": Output("room-forward", "children"),
            "revealed": Output("room-forward", "disabled"),  # it stays, or a second click would hit the next
            "hidden": {name: Output(f"room-{name}", "hidden") for name in ("forward", "figure", "again")},
        },
        inputs=[Input("room-state", "data"), State("location", "href")],
        prevent_initial_call=True,
    )
    def draw(state: dict[str, Any], page: str) -> dict[str, Any]:
        room = attempt(lambda: rooms.look(state["code"]))
        if isinstance(room, UserError):
            raise PreventUpdate
        question, counts, origin = Question(rooms, room), rooms.counts(room), config.shared_origin(page)
        show = "Show the guesses" if question.guess else "Show the votes"
        return {
            "options": tally(question),
            "count": "{answered} of {joined} answered".format(**counts),
            "joined": f"{counts['joined']} joined",
            "address": _short(f"{origin}{config.prefix}r/{room.code}") if origin else "Invitation",
            "forward": show if room.stage == "asking" else "Reveal the answer",
            "revealed": room.stage == "revealed",
            "hidden": {
                "forward": room.stage == "figure",
                "figure": not question.guess,
                "again": room.stage == "asking",
            },
        }
