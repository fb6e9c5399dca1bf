"""The Lessons pages' plain routes: recorded steps, a room's state to poll, and data to download."""

import time
from dataclasses import replace
from functools import cache
from typing import Any

import orjson
from flask import Blueprint, Response, abort, redirect, request
from pydantic import TypeAdapter, ValidationError
from werkzeug import Response as Redirection

from ...lessons import LESSONS
from ...lessons.engine.document import scene_document
from ...lessons.engine.widgets import Widgets
from ...lessons.room.questions import Question
from ...lessons.room.rooms import Closed, Rooms
from ...memo import Cache
from ..server.tickets import tracked
from ..server.workspace import Workspace
from . import handout
from .steps import Seat, StepRequest, own_reply, student_reply

REUSE_SECONDS = 5


def routes(workspace: Workspace, rooms: Rooms) -> Blueprint:
    blueprint = Blueprint("lessons", __name__)
    parse, replies = TypeAdapter(StepRequest).validate_json, Cache(16 << 20)

    def for_student(asked: StepRequest, seat: Seat) -> bytes:
        """A whole room asks for a new step in the same second, so it is drawn once."""
        room = rooms.look(seat.code)
        rooms.join(seat.code, seat.student)
        key = (room, repr(replace(asked, seat=None, ticket="")), time.monotonic() // REUSE_SECONDS)
        return replies.get(key, lambda: orjson.dumps(student_reply(asked, workspace, rooms, room)))

    @blueprint.post("/scenes/step")
    def step() -> Response:
        try:
            asked = parse(request.get_data())
        except ValidationError:
            abort(400, "This is not a request for a step of a lesson.")
        if asked.seat and not asked.seat.secret:
            try:
                return _json(for_student(asked, asked.seat))
            except Closed as closed:
                return _json({"refusal": str(closed)})
        reply = {"refusal": "Cancelled. Press Reset to try again."}
        with tracked(workspace.store, asked.ticket):
            reply = own_reply(asked, workspace, rooms)
        return _json(reply)

    @blueprint.post("/scenes/covers")
    def covers() -> Response:
        return _json(_covers())

    @blueprint.post("/scenes/handout/<slug>")
    def handout_steps(slug: str) -> Response:
        return _json(handout.steps(LESSONS.get(slug) or abort(404)))

    @blueprint.get("/lesson-data/<slug>/<name>")
    def data(slug: str, name: str) -> Response:
        tables = handout.tables(LESSONS.get(slug) or abort(404))
        response = Response(handout.csv(tables.get(name) or abort(404)), mimetype="text/csv")
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    @blueprint.get("/rooms/<code>")
    def state(code: str) -> Response:
        try:
            room = rooms.look(code)
        except Closed as closed:
            return _json({"closed": str(closed)})
        return _json(Question(rooms, room).state() | (rooms.counts(room) if "counts" in request.args else {}))

    @blueprint.get("/r/<code>")
    def short_address(code: str) -> Redirection:
        return redirect(f"{workspace.config.prefix}lessons/room/{code.upper()}")

    return blueprint


def _json(content: Any) -> Response:
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, mimetype="application/json", headers={"Cache-Control": "no-store"})


@cache
def _covers() -> bytes:
    scenes = {}
    for slug, lesson in LESSONS.items():
        step_place, diagram_place = lesson.cover
        step, widgets = lesson.steps[step_place], Widgets({})
        scene = step.draw(step.example(), widgets)
        cover = replace(scene, diagrams=[scene.diagrams[diagram_place]], readouts=[])
        scenes[slug] = scene_document(cover, widgets)
    return orjson.dumps(scenes)
