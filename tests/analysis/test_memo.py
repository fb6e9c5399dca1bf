import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from components.memo import Cache


def test_the_cache_is_bounded_in_bytes():
    cache = Cache(8 << 20)
    for key in range(20):
        cache.get((key,), lambda: np.zeros(1 << 17))
    kept = [key for key in reversed(range(20)) if cache.get((key,), lambda: None) is not None]
    assert kept == list(range(19, 12, -1))


def test_threads_share_one_computation_and_hold_up_no_other():
    cache, started, release, calls = Cache(), threading.Event(), threading.Event(), []

    def slow():
        calls.append(started.set())
        release.wait()
        return "slow"

    with ThreadPoolExecutor() as pool:
        waiting = [pool.submit(cache.get, ("slow",), slow) for _ in range(4)]
        started.wait()
        assert cache.get(("quick",), lambda: "quick") == "quick"
        release.set()
    assert [future.result() for future in waiting] == ["slow"] * 4
    assert len(calls) == 1


def test_a_failure_is_not_remembered():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.get(("key",), lambda: 1 / 0)
    assert cache.get(("key",), lambda: 1) == 1
