"""Progress and cancelling. Both go through the store, as any worker may get the next request."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import orjson
from flask import Blueprint, Response, abort

from ...data.store import KEY, Store
from ...progress import Cancelled, watching

SECONDS_BETWEEN = 0.2  # quicker work leaves nothing in the store
HEARTBEAT_SECONDS, SECONDS_TO_DEAD = 0.5, 5  # a worker that is killed leaves its progress behind

_under_way: dict[Path, float] = {}  # the files of this worker's tickets, and when each began


@contextmanager
def tracked(store: Store, ticket: str) -> Iterator[None]:
    """Publish the progress of the work inside, and end it quietly if its ticket is cancelled."""
    state, cancel = _files(store, ticket)
    last = began = _under_way[state] = time.monotonic()
    _start_heartbeat()

    def watch(task: str, fraction: float) -> None:
        nonlocal last
        if time.monotonic() - last > SECONDS_BETWEEN:
            last = time.monotonic()
            if cancel.exists():
                raise Cancelled
            with suppress(OSError):  # a full disk need not stop the work
                state.write_bytes(orjson.dumps({"task": task, "fraction": float(fraction)}))

    try:
        with watching(watch), suppress(Cancelled):
            yield
    finally:
        _under_way.pop(state, None)
        if time.monotonic() - began > SECONDS_BETWEEN:
            for path in (state, cancel):
                with suppress(OSError):  # Windows will not delete a file that another thread is reading
                    path.unlink()


@cache
def _start_heartbeat() -> None:
    def beat() -> None:
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            for state, began in _under_way.copy().items():
                if time.monotonic() - began > SECONDS_BETWEEN:
                    with suppress(OSError):
                        state.touch()

    threading.Thread(target=beat, name="tickets", daemon=True).start()


def routes(store: Store) -> Blueprint:
    blueprint = Blueprint("tickets", __name__)

    @blueprint.get("/tickets/<ticket>")
    def progress(ticket: str) -> Response:
        """null for work that is not under way, and {} for work that has not reported yet."""
        path, state = _files(store, ticket)[0], b"null"
        with suppress(OSError):
            if time.time() - path.stat().st_mtime < SECONDS_TO_DEAD:
                state = path.read_bytes() or b"{}"
        return Response(state, mimetype="application/json")

    @blueprint.delete("/tickets/<ticket>")
    def cancel(ticket: str) -> Response:
        with suppress(OSError):
            _files(store, ticket)[1].touch()
        return Response(status=204)

    return blueprint


def _files(store: Store, ticket: str) -> tuple[Path, Path]:
    if not KEY.fullmatch(ticket):
        abort(400, "A ticket is 32 hexadecimal digits.")
    return store.scratch / f"{ticket}.progress", store.scratch / f"{ticket}.cancel"
