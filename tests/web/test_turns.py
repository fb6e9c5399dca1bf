import threading
import time
from concurrent.futures import ThreadPoolExecutor

from components.web.server import turns


def test_short_work_runs_one_piece_at_a_time(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    queue, events = turns.Turns(), []

    def work(_):
        with queue.taken():
            events.append("start")
            time.sleep(0.005)
            events.append("end")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert events == ["start", "end"] * 6


def test_long_work_does_not_hold_up_the_next():
    queue, finished = turns.Turns(), threading.Event()

    def work():
        with queue.taken():
            finished.set()

    with queue.taken():
        threading.Thread(target=work).start()
        assert finished.wait(30)
