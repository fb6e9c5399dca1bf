"""A student's side of a room: a vote to cast or a guess to send, and how it went."""

from functools import partial
from string import ascii_uppercase
from typing import Any

import dash_bootstrap_components as dbc
from dash import Dash, Input, Output, State, ctx, dcc, html
from dash.development.base_component import Component
from dash.exceptions import PreventUpdate
from pydantic import TypeAdapter

from ...lessons.room.questions import Question
from ...lessons.room.rooms import Rooms
from ...messages import UserError
from ..server.boundary import attempt
from ..shell import attributes, tool
from .tally import lettered, tally

ANSWER = TypeAdapter(tuple[int, list[float]])  # the question's number, and what Question.answer takes


def panel() -> list[Component]:
    vote = dbc.RadioItems(id="room-vote", options=[])
    return [
        html.Div(vote, role="group", **attributes("aria", labelledby="room-question")),
        html.Ol(id="room-results", className="tally"),
        tool("Send my guess", "roomSend", id="room-send", className="tool main", hidden=True),
        html.P(id="room-status", role="status"),
        dcc.Store("room-guess"),
    ]


def _status(question: Question, mine: list[float] | None) -> str:
    asking = question.room.stage == "asking"
    if mine is None:
        return "" if asking or question.room.stage == "figure" else "You sent no answer to this one."
    if not question.ballot:
        return "Your guess is in. You can move it and send it again." if asking else ""
    letter, right = ascii_uppercase[int(mine[0])], question.right_option()
    if asking:
        return f"Your vote for {letter} is in. You can still change it."
    return f"You voted {letter}, which is right." if mine[0] == right else f"You voted {letter}."


def register(app: Dash, rooms: Rooms) -> None:
    @app.callback(
        output={
            "options": Output("room-vote", "options"),
            "vote": Output("room-vote", "value"),
            "results": Output("room-results", "children"),
            "cannot_send": Output("room-send", "hidden"),
            "status": Output("room-status", "children"),
        },
        inputs=[
            Input("room-state", "data"),
            Input("room-vote", "value"),
            Input("room-guess", "data"),
            State("room-seat", "data"),
        ],
        prevent_initial_call=True,
    )
    def take_part(
        _state: object, vote: str | None, guess: dict[str, Any] | None, seat: dict[str, str]
    ) -> dict[str, Any]:
        """Each answer carries its question's number, so that a late one cannot count for the next."""
        room = attempt(lambda: rooms.look(seat["code"]))
        if isinstance(room, UserError):
            raise PreventUpdate
        question, student, error = Question(rooms, room), seat["student"], None
        for name, answer in (("room-vote", vote), ("room-guess", guess and guess["answer"])):
            if answer and name in ctx.triggered_prop_ids.values():
                error = attempt(partial(question.answer, student, *ANSWER.validate_json(answer)))
        mine, asking = rooms.answer_of(room, student), room.stage == "asking"
        values = [f"[{room.question}, [{place}]]" for place in range(len(question.ballot))]
        options = [
            {"label": label, "value": value} for label, value in zip(lettered(question), values, strict=True)
        ]
        return {
            "options": options if asking else [],
            "vote": values[int(mine[0])] if mine and values else None,
            "results": [] if asking else tally(question),
            "cannot_send": not (asking and question.guess),
            "status": str(error) if error else _status(question, mine),
        }
