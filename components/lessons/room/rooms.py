"""The rooms of one server, in a database that all its workers share and that outlasts them."""

import hashlib
import re
import secrets
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import orjson

from ...messages import UserError

MOST_ROOMS = 100
MOST_STUDENTS = 500  # who can answer; any number can watch
MOST_QUESTIONS = 100  # a room forgets the answers to older ones
MOST_TABLE_BYTES = 1 << 20  # of the settings that say which table is shared
IDLE_HOURS = 12
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # they spell no word, and none looks like a digit
CODE_LENGTH = 6
STUDENT = re.compile(r"[0-9a-f]{32}")

# "figure" leaves a guess behind for the step's own figure.
Stage = Literal["asking", "showing", "revealed", "figure"]

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA foreign_keys = ON;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS rooms (
    code TEXT PRIMARY KEY, secret TEXT, steered REAL, question INTEGER, table_digest TEXT, shared_table TEXT
);
CREATE TABLE IF NOT EXISTS questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room TEXT REFERENCES rooms ON DELETE CASCADE,
    slug TEXT, step TEXT, table_digest TEXT, stage TEXT DEFAULT 'asking',
    UNIQUE (room, slug, step, table_digest)
);
CREATE TABLE IF NOT EXISTS students (
    room TEXT REFERENCES rooms ON DELETE CASCADE, id TEXT, PRIMARY KEY (room, id)
);
CREATE TABLE IF NOT EXISTS answers (
    question INTEGER REFERENCES questions ON DELETE CASCADE, student TEXT, numbers BLOB,
    PRIMARY KEY (question, student)
);
"""


class Closed(UserError):
    def __init__(self) -> None:
        super().__init__("This room is closed, or its address is mistyped.")


class TooLate(UserError):
    def __init__(self) -> None:
        super().__init__("That question is no longer open, so your answer was not counted.")


@dataclass(frozen=True)
class Room:
    """What anyone with the code may know."""

    code: str
    question: int
    slug: str
    step: str
    stage: Stage
    table: str  # a digest of the shared table's settings, or "" for the example


class Rooms:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()

    def open(self) -> tuple[str, str]:
        """A new room's code, and the secret that steers it."""
        secret = secrets.token_hex(16)
        with self._writing() as database:
            codes = {code for (code,) in database.execute("SELECT code FROM rooms")}
            if len(codes) >= MOST_ROOMS:
                raise UserError(f"This server has {MOST_ROOMS} rooms open, which is its limit. Try later.")
            while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))) in codes:
                pass
            database.execute(
                "INSERT INTO rooms VALUES (?, ?, ?, NULL, '', NULL)", (code, _digest(secret), time.time())
            )
            _ask(database, code, "", "", "")
        return code, secret

    def steer(
        self, code: str, secret: str, slug: str, step: str, table: str | None, about_table: bool
    ) -> Room:
        """Take the room to a step. A question `about_table` has its own answers for each table."""
        if table and len(table) > MOST_TABLE_BYTES:
            raise UserError("This table’s settings are too long to share. Leave out fewer single cases.")
        digest = _digest(table)[:16] if table else ""
        with self._steering(code, secret) as database:
            database.execute(
                "UPDATE rooms SET table_digest = ?, shared_table = ? WHERE code = ?", (digest, table, code)
            )
            _ask(database, code, slug, step, digest if about_table else "")
            return _look(database, code)

    def set_stage(self, code: str, secret: str, question: int, stage: Stage) -> None:
        with self._steering(code, secret) as database:
            database.execute(
                "UPDATE questions SET stage = ? WHERE id = ? AND room = ?", (stage, question, code)
            )

    def ask_again(self, code: str, secret: str, question: int) -> None:
        """The question gets a new number, so that an answer still on its way does not count."""
        with self._steering(code, secret) as database:
            if _look(database, code).question == question:
                query = "SELECT slug, step, table_digest FROM questions WHERE id = ?"
                topic = database.execute(query, (question,)).fetchone()
                database.execute("DELETE FROM questions WHERE id = ?", (question,))
                _ask(database, code, *topic)

    def close(self, code: str, secret: str) -> None:
        with self._steering(code, secret) as database:
            database.execute("DELETE FROM rooms WHERE code = ?", (code,))

    def look(self, code: str) -> Room:
        with self._lock:
            try:
                return _look(self._database, code)
            except Closed:
                _sweep(self._database)
                raise

    def shared_table(self, room: Room) -> str | None:
        """For the server alone, since it holds the table's key."""
        found = self._read(
            "SELECT shared_table FROM rooms WHERE code = ? AND table_digest = ?", room.code, room.table
        )
        return found[0] if found else None

    def join(self, code: str, student: str) -> bool:
        """Whether this student has a place in the room."""
        if not STUDENT.fullmatch(student):
            return False
        if self._read("SELECT 1 FROM students WHERE room = ? AND id = ?", code, student):
            return True
        with self._writing() as database:
            _look(database, code)
            (count,) = database.execute("SELECT count(*) FROM students WHERE room = ?", (code,)).fetchone()
            if count >= MOST_STUDENTS:
                return False
            database.execute("INSERT OR IGNORE INTO students VALUES (?, ?)", (code, student))
        return True

    def answer(self, code: str, student: str, question: int, numbers: Sequence[float]) -> None:
        if not self.join(code, student):
            raise UserError(f"This room takes answers from {MOST_STUDENTS} students, and is full.")
        with self._writing() as database:
            room = _look(database, code)
            if (room.question, room.stage) != (question, "asking"):
                raise TooLate
            database.execute(
                "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", (question, student, orjson.dumps(numbers))
            )

    def answer_of(self, room: Room, student: str) -> list[float] | None:
        found = self._read(
            "SELECT numbers FROM answers WHERE question = ? AND student = ?", room.question, student
        )
        return orjson.loads(found[0]) if found else None

    def answers(self, room: Room) -> list[list[float]]:
        found = self._read("SELECT numbers FROM answers WHERE question = ? ORDER BY numbers", room.question)
        return [orjson.loads(numbers) for numbers in found]

    def counts(self, room: Room) -> dict[str, int]:
        (joined,) = self._read("SELECT count(*) FROM students WHERE room = ?", room.code)
        (answered,) = self._read("SELECT count(*) FROM answers WHERE question = ?", room.question)
        return {"joined": joined, "answered": answered}

    @cached_property
    def _database(self) -> sqlite3.Connection:
        """One for each worker, made at first use: a connection must not cross a fork."""
        database = sqlite3.connect(self._path, timeout=10, isolation_level=None, check_same_thread=False)
        weakref.finalize(self, database.close)
        database.executescript(SCHEMA)
        _sweep(database)
        return database

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return [first for (first,) in self._database.execute(query, values)]

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._database as database:
            database.execute("BEGIN IMMEDIATE")
            _sweep(database)
            yield database

    @contextmanager
    def _steering(self, code: str, secret: str) -> Iterator[sqlite3.Connection]:
        with self._writing() as database:
            _look(database, code)
            update = "UPDATE rooms SET steered = ? WHERE code = ? AND secret = ?"
            if not database.execute(update, (time.time(), code, _digest(secret))).rowcount:
                raise UserError("Only the browser that opened this room can steer it.")
            yield database


def _look(database: sqlite3.Connection, code: str) -> Room:
    found = database.execute(
        "SELECT code, id, slug, step, stage, rooms.table_digest FROM rooms JOIN questions ON id = question "
        "WHERE code = ? AND steered > ?",
        (code, _oldest()),
    ).fetchone()
    if not found:
        raise Closed
    return Room(*found)


def _ask(database: sqlite3.Connection, code: str, slug: str, step: str, table_digest: str) -> None:
    """A question that the room comes back to is as it was left."""
    topic = (code, slug, step, table_digest)
    database.execute(
        "INSERT OR IGNORE INTO questions (room, slug, step, table_digest) VALUES (?, ?, ?, ?)", topic
    )
    database.execute(
        "UPDATE rooms SET question = (SELECT id FROM questions "
        "WHERE (room, slug, step, questions.table_digest) = (?, ?, ?, ?)) WHERE code = ?",
        (*topic, code),
    )
    database.execute(
        "DELETE FROM questions WHERE id IN (SELECT id FROM questions WHERE room = ? ORDER BY id DESC "
        "LIMIT -1 OFFSET ?)",
        (code, MOST_QUESTIONS),
    )


def _sweep(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM rooms WHERE steered <= ?", (_oldest(),))


def _oldest() -> float:
    return time.time() - IDLE_HOURS * 3600


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
