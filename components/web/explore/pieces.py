"""A pane is drawn in pieces, and the page is sent only what it does not show already."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import orjson

from .ids import Slot, Updates


@dataclass(frozen=True)
class Piece:
    """Some slots that are filled together, such as a card's."""

    name: str
    fill: Callable[[], Updates]
    key: str | None = None  # stands for all that it depends on; without one it is filled every time


class Shown:
    """What the page shows of one pane. The page keeps this record, so any worker can go on from it."""

    def __init__(self, places: Mapping[Slot, int], record: dict[str, Any] | None) -> None:
        self._places = places
        self.record = record or {"keys": {}, "digests": [None for _ in places]}

    def changes(self, pieces: Iterable[Piece]) -> dict[int, orjson.Fragment]:
        """The values to send, by their slots' places. They count as shown from here on."""
        keys, digests, changed = self.record["keys"], self.record["digests"], {}
        for piece in pieces:
            if piece.key and keys.get(piece.name) == piece.key:
                continue
            keys[piece.name] = piece.key
            for slot, value in piece.fill().items():
                place, content = self._places[slot], encoded(value)
                if digests[place] != (digest := zlib.crc32(content)):
                    digests[place], changed[place] = digest, orjson.Fragment(content)
        return changed


def encoded(value: object) -> bytes:
    """As Dash would, but many times faster where there are components."""
    return orjson.dumps(value, lambda part: part.to_plotly_json(), orjson.OPT_SERIALIZE_NUMPY)
