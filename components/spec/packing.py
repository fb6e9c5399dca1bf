"""Long values as short text, for links and for the rows that travel with every click."""

import base64
import zlib
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PlainSerializer, ValidatorFunctionWrapHandler, WrapValidator

MOST_INFLATED = 1 << 27
MOST_LISTED = 1000  # a longer list is packed


def deflate(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def inflate(text: str) -> bytes:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MOST_INFLATED)
    except zlib.error as error:
        raise ValueError("it is damaged") from error
    if not inflater.eof:
        raise ValueError("it is cut short")
    return data


def _packed(rows: tuple[int, ...]) -> list[int] | str:
    return list(rows) if len(rows) <= MOST_LISTED else _deflated_rows(rows)


def _unpacked(rows: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    return _inflated_rows(rows) if isinstance(rows, str) else validate(rows)


# A lasso can hold millions of rows, and the same ones come with click after click.
@lru_cache(maxsize=4)
def _deflated_rows(rows: tuple[int, ...]) -> str:
    return deflate(np.diff(rows, prepend=0).astype("<i4").tobytes())


@lru_cache(maxsize=4)
def _inflated_rows(text: str) -> tuple[int, ...]:
    rows = np.frombuffer(inflate(text), "<i4").cumsum(dtype=np.int32)
    if (rows < 0).any():
        raise ValueError("a row is negative")
    return tuple(rows.tolist())


Row = Annotated[int, Field(ge=0, lt=1 << 31)]
Rows = Annotated[tuple[Row, ...], WrapValidator(_unpacked), PlainSerializer(_packed)]
