"""A request for a step, and its reply: on an example, on the user's table, or for a room."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from pydantic import TypeAdapter

from ...lessons import LessonStep, find
from ...lessons.engine.data import StepData
from ...lessons.engine.document import guess_document, scene_document, step_document
from ...lessons.engine.own import choose_columns, own_data
from ...lessons.engine.widgets import Widgets
from ...lessons.room.questions import Question
from ...lessons.room.rooms import Closed, Room, Rooms
from ...messages import UserError
from ...spec import Spec
from ...views import Canvas
from ...views.drawing.theme import DARK, LIGHT
from ..server.boundary import attempt
from ..server.workspace import Workspace

Reply = dict[str, Any]


@dataclass(frozen=True)
class OwnTable:
    spec: Any = None  # Explore's, which says what the table is
    few: tuple[str, ...] = ()  # the columns for steps that have an axis for each variable
    many: tuple[str, ...] = ()  # and for the others
    standardize: bool | None = None


@dataclass(frozen=True)
class Seat:
    """An instructor has the room's secret, and a student a random name that their browser made up."""

    code: str
    secret: str = ""
    student: str = ""


@dataclass(frozen=True)
class StepRequest:
    slug: str = ""
    step: str = "1"
    positions: dict[str, list[float]] = field(default_factory=dict)  # of the widgets that were moved
    ticket: str = ""
    table: OwnTable | None = None  # "Use my table"
    seat: Seat | None = None
    share: bool = False  # the table, with the room

    # For a step that shows one of Explore's figures.
    dark: bool = False
    font_size: int = Canvas.font_size
    plot_size: tuple[int, int] = (Canvas.width, Canvas.height)

    def canvas(self) -> Canvas:
        width, height = self.plot_size
        theme = DARK if self.dark else LIGHT
        return Canvas(width=max(width, 160), height=max(height, 120), theme=theme, font_size=self.font_size)


OWN_TABLE = TypeAdapter(OwnTable)


def own_reply(asked: StepRequest, workspace: Workspace, rooms: Rooms) -> Reply:
    """A refusal keeps whatever came before it, so that the words and the choice of columns still show."""
    reply: Reply = {}

    def fill() -> None:
        lesson, place = find(asked.slug, asked.step)
        step = lesson.steps[place]
        reply["words"] = step_document(step)
        question = _steer(asked, step, rooms)
        if question:
            reply["room"] = question.state()
        if asked.table and question and question.guess and not asked.share:
            with suppress(UserError):  # only the choice of columns is wanted
                _data(reply, asked.table, step, workspace)
            reply["notes"] = ["The room guesses on the example, since your table is not shared with it."]
            data = step.example()
        else:
            data = _data(reply, asked.table, step, workspace)
        _draw(reply, asked, step, data, question)

    error = attempt(fill)
    return reply | {"refusal": str(error) if error else None}


def student_reply(asked: StepRequest, workspace: Workspace, rooms: Rooms, room: Room) -> Reply:
    """The room's step, whichever was asked for. Of the table, only what the step draws goes out."""
    question = Question(rooms, room)
    reply: Reply = {"room": question.state(), "refusal": None}
    if (step := question.step) is None:
        return reply | {"refusal": "The lesson has not begun yet."}
    reply["words"] = step_document(step)
    if room.stage == "asking" or room.stage == "showing":
        reply["words"]["answer"] = ""
    if (asked.slug, asked.step) != (room.slug, room.step):
        asked = replace(asked, positions={})

    def fill() -> None:
        shared = rooms.shared_table(room)
        data = _data(reply, OWN_TABLE.validate_json(shared) if shared else None, step, workspace, tell=False)
        _draw(reply, asked, step, data, question)

    if attempt(fill):
        reply["refusal"] = "This step cannot be drawn on the instructor’s table."
    reply.pop("chooser", None)
    return reply


def _steer(asked: StepRequest, step: LessonStep, rooms: Rooms) -> Question | None:
    """The room goes wherever the instructor's page goes."""
    if asked.seat is None:
        return None
    shared = orjson.dumps(asked.table).decode() if asked.table and asked.share and step.needs else None
    try:
        room = rooms.steer(
            asked.seat.code, asked.seat.secret, asked.slug, asked.step, shared, bool(step.guess)
        )
    except Closed:  # the lesson goes on, and the page hears of it when it next polls
        return None
    return Question(rooms, room)


def _draw(
    reply: Reply, asked: StepRequest, step: LessonStep, data: StepData, question: Question | None
) -> None:
    widgets = Widgets(asked.positions, asked.canvas())
    if question and (guess := question.guess):
        guesses = question.guesses(guess)
        reply["words"] = guess_document(guess, data, guesses)
        scene = guess.draw(data, widgets, guesses)
    else:
        scene = step.draw(data, widgets)
    reply["scene"] = scene_document(scene, widgets)


def _data(
    reply: Reply, table: OwnTable | None, step: LessonStep, workspace: Workspace, tell: bool = True
) -> StepData:
    """`tell` adds Explore's notices, which can name columns and cases that the step does not draw."""
    needs = step.needs
    if table is None:
        return step.example()
    if needs is None:
        reply["notes"] = ["This step is built around its example, so it does not use your table."]
        return step.example()
    try:
        analysis = workspace.analysis(
            Spec.from_document(table.spec) if table.spec else workspace.config.start
        )
    except UserError as error:
        raise UserError(f"Your table cannot be used yet; see to it in Explore. {error}") from None
    if not analysis.has_cases:
        raise UserError(
            "The lessons draw cases, and your table is a matrix of correlations or covariances. "
            "Untick “Use my table”, or load the cases in Explore."
        )
    choice = choose_columns(analysis, needs, table.few if needs.spatial else table.many, table.standardize)
    reply["chooser"] = {
        "name": analysis.table.name,
        "variables": analysis.variables,
        "columns": choice.columns,
        "standardize": choice.standardize,
        "spatial": needs.spatial,
        "scales_itself": needs.scales_itself,
        "least": needs.least_variables,
        "most": needs.most_variables,
    }
    data, reply["notes"] = own_data(analysis if tell else replace(analysis, notices=()), needs, choice)
    return data
