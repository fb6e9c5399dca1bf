"""A cache bounded in bytes. A miss only recomputes, so workers need not share it."""

import dataclasses
import hashlib
import io
import pickle
import threading
from collections.abc import Callable, Hashable
from mmap import mmap
from operator import itemgetter
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache

T = TypeVar("T")
Key = tuple[Hashable, ...]

# A mapped array holds no memory, but it does hold a file handle, and those are limited too.
MAPPED_WEIGHT = 4 << 20
ENTRY_WEIGHT = 16 << 10


def fingerprint(settings: Hashable) -> bytes:
    """A short key for settings that may list a million rows. `hash` would confuse -1 with -2."""
    stream = io.BytesIO()
    pickler = pickle.Pickler(stream)
    pickler.fast = True  # or else the bytes would depend on which equal strings are the same object
    pickler.dump(settings)
    return hashlib.sha256(stream.getbuffer()).digest()


def weigh(value: Any) -> int:
    """Roughly the bytes that `value` keeps alive."""
    if isinstance(value, np.ndarray) and value.base is not None:
        return MAPPED_WEIGHT if isinstance(value.base, mmap) else weigh(value.base)
    if isinstance(value, bytes):
        return len(value)
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if dataclasses.is_dataclass(value):
        return sum(weigh(getattr(value, field.name)) for field in dataclasses.fields(value))
    if isinstance(value, tuple):
        return sum(map(weigh, value)) if len(value) < 16 else len(value) * weigh(value[0])
    return 64


class Cache:
    def __init__(self, capacity: int = 1 << 30) -> None:
        self._values: LRUCache[Key, tuple[int, Any]] = LRUCache(capacity, getsizeof=itemgetter(0))
        self._guard = threading.Lock()
        self._computing: WeakValueDictionary[Key, threading.Lock] = WeakValueDictionary()

    def get(self, key: Key, compute: Callable[[], T], overhead: int = ENTRY_WEIGHT) -> T:
        """Threads that want the same value wait for the first, and no others do."""
        with self._guard:
            turn = self._computing.setdefault(key, threading.Lock())
        with turn:
            with self._guard:
                if key in self._values:
                    return cast(T, self._values[key][1])
            value = compute()
            # An array over the capacity must still be kept, or every click would compute it again.
            weight = min(overhead + weigh(value), int(self._values.maxsize) // 4)
            with self._guard:
                self._values[key] = weight, value
            return value

    def forget(self, gone: Callable[[Key], bool]) -> None:
        with self._guard:
            keys = list(self._values)
        for key in filter(gone, keys):
            with self._guard:
                self._values.pop(key, None)


@dataclasses.dataclass(frozen=True)
class Memo:
    """The part of a cache that belongs to one table, or to one step of its analysis."""

    cache: Cache = dataclasses.field(default_factory=Cache)
    prefix: Key = ()

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T:
        return self.cache.get((*self.prefix, key), compute)

    def within(self, *key: Hashable) -> "Memo":
        return Memo(self.cache, (*self.prefix, *key))
