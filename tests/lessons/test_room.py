"""A live room, through the routes and callbacks that its pages use."""

import io
import time
from collections import Counter
from contextlib import closing
from sqlite3 import connect

import numpy as np
import pytest
import segno

from components.data.store import Store
from components.lessons.engine.lesson import Guesses
from components.lessons.engine.widgets import Widgets
from components.lessons.room import rooms
from components.spec import Spec
from components.web import ServerConfig, create_app
from tests.lessons.attending import Instructor, Student
from tests.lessons.playing import STEPS, at
from tests.web.visitor import find, text

GUESSED = [name for name, step in STEPS.items() if step.guess]


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path)


def worker(store, **config):
    client = create_app(ServerConfig(store, **config)).server.test_client()

    def send(path, body):
        return client.open(
            path, method="POST" if body else "GET", data=body, content_type="application/json"
        ).data

    return send


@pytest.fixture
def send(store, caplog):
    yield worker(store)
    assert [record for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
def instructor(send):
    instructor = Instructor(send)
    instructor.press("invite")
    instructor.step("projection", 1)
    return instructor


def joined(send, instructor, count=1):
    students = [Student(send, instructor.seat["code"]) for _ in range(count)]
    for student in students:
        student.follow()
    return students


def shown(attendee, name):
    attendee.refresh()
    return text(attendee.props[f"{name}.children"])


def test_the_invitation_gives_the_networks_address_as_text_and_as_a_qr_code(store):
    instructor = Instructor(worker(store, network_origin="http://192.0.2.7:8050"))
    instructor.press("invite")
    body, address = (
        instructor.props["invitation-body.children"],
        f"192.0.2.7:8050/r/{instructor.seat['code']}",
    )
    assert address in text(body)
    wanted = segno.make_qr(f"http://{address}", error="m").svg_data_uri(light="white", omitsize=True)
    assert find(body, "Img")[0]["props"]["src"] == wanted
    instructor.props["location.href"] = "https://stats.example/lessons/svd"
    instructor.press("address")
    assert f"https://stats.example/r/{instructor.seat['code']}" in text(
        instructor.props["invitation-body.children"]
    )


def test_on_a_loopback_only_server_the_invitation_says_how_to_open_it(instructor):
    body = instructor.props["invitation-body.children"]
    assert "pca-lab serve --host 0.0.0.0" in text(body)
    assert not find(body, "Img")


def test_the_short_address_leads_to_the_room_in_any_case_and_under_a_prefix(store):
    client = create_app(ServerConfig(store, prefix="/class/")).server.test_client()
    assert client.get("/class/r/bcdfgh").location == "/class/lessons/room/BCDFGH"


def test_votes_are_counted_once_each_then_shown_then_revealed(send, instructor):
    step, (first, second, silent) = STEPS["projection 1"], joined(send, instructor, 3)
    right = step.ballot.index(step.options[0])
    wrong = (right + 1) % 3
    first.vote(wrong)
    assert "is in" in first.vote(right)
    second.vote(wrong)
    assert shown(instructor, "room-count") == "2 of 3 answered"
    assert "%" not in shown(instructor, "room-options")
    instructor.press("forward")
    assert shown(instructor, "room-options").count("1 (50%)") == 2
    assert "no longer open" in silent.vote(right)
    assert first.follow()["words"]["answer"] == ""
    assert "Right" not in shown(first, "room-results")
    instructor.press("forward")
    assert f"Right: {'ABC'[right]}. {step.options[0]}" in shown(first, "room-results")
    assert first.follow()["words"]["answer"]
    assert ["right" in shown(student, "room-status") for student in (first, second)] == [True, False]


def test_a_step_keeps_its_answers_until_it_is_asked_again_and_a_late_one_counts_nowhere(send, instructor):
    early, late = joined(send, instructor, 2)
    early.vote(0)
    instructor.step("projection", 2)
    assert "no longer open" in late.vote(0)
    assert shown(instructor, "room-count") == "0 of 2 answered"
    instructor.step("projection", 1)
    assert shown(instructor, "room-count") == "1 of 2 answered"
    instructor.press("again")
    assert shown(instructor, "room-count") == "0 of 2 answered"


def test_guesses_stay_hidden_until_shown_and_the_verdict_says_how_near_they_came(send, instructor):
    instructor.step("first-direction", 2)
    points, students = STEPS["first-direction 2"].example().points, joined(send, instructor, 3)
    best = float(np.degrees(np.arctan2(*np.linalg.svd(points)[2][0][::-1])) % 180)
    for student, off in zip(students, (4, 180 - 20, 50), strict=True):
        assert "is in" in student.guess(best + off)
    for bad in ([], [1, 2], [1e9]):
        assert "no answer" in students[0].guess(*bad)

    def marks():
        return {mark["name"] for mark in students[0].follow()["scene"]["diagrams"][0]["marks"]}

    assert not {"guesses", "answer"} & marks()
    instructor.press("forward")
    assert {"guesses", "answer"} & marks() == {"guesses"}
    instructor.press("forward")
    assert {"guesses", "answer"} <= marks()
    verdict = instructor.step("first-direction", 2)["words"]["task"]
    assert f"lies at {best:.0f}°" in verdict
    assert "middle guess was 20° away and the best 4°; 1 of 3 came within 10°" in verdict
    instructor.press("figure")
    assert "shadow" in marks()


def test_the_plane_that_a_student_sees_is_the_one_that_is_judged():
    step = STEPS["low-rank 2"]
    data, positions = step.example(), {"my_tilt": [25.0], "my_roll": [-10.0]}
    scene = step.guess.draw(data, Widgets(positions), Guesses())
    cases, stars = (at(scene, name) * [1, 1, data.radius] for name in ("cases", "stars"))
    drawn, best = (np.linalg.svd(points)[2][2] for points in (stars, cases))
    off = np.degrees(np.arccos(abs(drawn @ best)))
    assert f"the best {off:.0f}°" in step.guess.verdict(data, np.array([[25.0, -10]]))


def test_the_number_of_components_is_the_first_to_reach_ninety_percent():
    step = STEPS["variance-explained 2"]
    squares = np.linalg.svd(step.example().points, compute_uv=False) ** 2
    enough = int(np.argmax(squares.cumsum() >= 0.9 * squares.sum())) + 1
    verdict = step.guess.verdict(step.example(), np.array([[3.0], [5], [enough], [40]]))
    assert f"It takes {enough} components" in verdict
    assert "Too few: 2. Right: 1. Too many: 1." in verdict


@pytest.mark.parametrize("name", GUESSED)
def test_a_guess_is_drawn_at_every_stage_even_if_nobody_answers(instructor, name):
    for _ in range(3):
        reply = instructor.step(*name.split())
        assert (reply["refusal"], set(reply["words"])) == (None, {"title", "task"})
        instructor.press("forward")


def test_every_step_has_a_guess_or_a_vote_and_the_right_option_has_no_fixed_place():
    assert all(bool(step.guess) != (len(set(step.options)) == 3) for step in STEPS.values())
    places = Counter(step.ballot.index(step.options[0]) for step in STEPS.values() if step.options)
    assert min(places[place] for place in range(3)) >= 5


def test_only_the_instructor_steers_or_closes(send, instructor):
    (student,) = joined(send, instructor)
    student.step("svd", 1)
    other = Instructor(send, {"code": instructor.seat["code"], "secret": "0" * 32})
    assert "Only the browser" in other.step("svd", 1)["refusal"]
    for button in ("forward", "again", "close"):
        other.press(button)
    assert student.poll() == student.props["room-state.data"]
    assert instructor.seat["secret"].encode() not in b"".join(student.heard + other.heard)
    instructor.press("close")
    assert instructor.seat is None
    assert "closed" in student.poll()
    assert "closed" in student.step()["refusal"]


def test_the_instructors_table_is_seen_only_while_shared_and_its_key_never(store, send, instructor):
    rows = np.random.default_rng(0).normal(size=(20, 4)).round(2)
    rows[:, 3] = 1.5  # so that a notice names the column
    content = "\n".join(["apples,pears,plums,salary", *(",".join(map(str, row)) for row in rows)]).encode()
    key = store.add(io.BytesIO(content), "private.csv", len(content))
    table, (student,) = {"spec": Spec(key).to_document()}, joined(send, instructor)

    def axis(reply):
        return reply["scene"]["diagrams"][0]["across"]["title"]

    assert axis(instructor.step("projection", 1, table=table)) == "apples"
    assert axis(student.follow()) == "x₁"
    # A guess is on what the room can see, on the projector too.
    assert axis(instructor.step("first-direction", 2, table=table)) == "x₁"
    student.follow()
    student.guess(10)
    assert b"apples" not in b"".join(student.heard)
    instructor.step("first-direction", 2, table=table, share=True)
    assert axis(student.follow()) == "apples"
    assert shown(instructor, "room-count") == "0 of 1 answered"
    instructor.step("projection", 1, table=table)
    assert axis(student.follow()) == "x₁"
    store.remove(key)
    instructor.step("projection", 1, table=table, share=True)
    assert "scene" not in student.follow()
    for private in (key, "private.csv", "salary"):
        assert private.encode() not in b"".join(student.heard)


def test_a_room_works_across_workers_and_outlasts_them(store, instructor):
    (student,) = joined(worker(store), instructor)
    student.vote(1)
    restarted = Instructor(worker(store), instructor.seat)
    assert shown(restarted, "room-count") == "1 of 1 answered"
    restarted.step("donut", 2)
    assert student.follow()["room"]["slug"] == "donut"


def test_an_idle_room_closes_and_is_deleted_and_the_lesson_goes_on(store, send, instructor, monkeypatch):
    (student,) = joined(send, instructor)
    student.vote(0)
    later = time.time() + rooms.IDLE_HOURS * 3600 + 1
    monkeypatch.setattr(rooms.time, "time", lambda: later)
    assert "closed" in student.poll()
    with closing(connect(store.root / "rooms.sqlite")) as database:
        for name in ("rooms", "questions", "students", "answers"):
            assert database.execute(f"SELECT count(*) FROM {name}").fetchone() == (0,)
    assert "scene" in instructor.step("donut", 1)
    instructor.set("room-invite.n_clicks", 2)
    assert instructor.seat["code"] != student.seat["code"]


def test_the_limits_are_kept_and_named(send, instructor, monkeypatch):
    for name, limit in {"MOST_ROOMS": 1, "MOST_STUDENTS": 1, "MOST_QUESTIONS": 2}.items():
        monkeypatch.setattr(rooms, name, limit)
    other = Instructor(send)
    other.press("invite")
    assert other.seat is None
    assert "its limit" in text(other.props["invitation-body.children"])
    first, extra = joined(send, instructor, 2)
    assert "is in" in first.vote(0)
    assert "is full" in extra.vote(0)
    assert "scene" in extra.follow()
    for step in (("donut", 1), ("donut", 2), ("projection", 1)):
        instructor.step(*step)
    assert shown(instructor, "room-count") == "0 of 1 answered"
