"""Moving values between Python, numpy and Arrow.

`pyarrow.array`, `pyarrow.scalar` and `to_numpy` import pandas, which takes longer than a whole
small analysis. These go through buffers instead.
"""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Strings: TypeAlias = Any  # an Arrow array of text, whole or in chunks

EXACT_INTEGERS = 2.0**53  # a float holds every whole number below this


def strings(texts: Iterable[str]) -> Strings:
    encoded = [text.encode("utf-8", "replace") for text in texts]
    offsets = np.fromiter(accumulate(map(len, encoded), initial=0), np.int32, len(encoded) + 1)
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded)))


def to_arrow(values: NDArray[Any]) -> Any:
    if values.dtype == bool:
        kind, data = pa.bool_(), np.packbits(values, bitorder="little")
    else:
        kind, data = pa.from_numpy_dtype(values.dtype), np.ascontiguousarray(values)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])


def to_numpy(array: Any, null: float = 0) -> NDArray[Any]:
    """Numbers or booleans, with `null` for the absent ones. The result may be read-only."""
    if isinstance(array, pa.ChunkedArray):
        array = pa.concat_arrays(array.chunks or [pa.nulls(0, array.type)])
    if array.type == pa.bool_():
        return to_numpy(array.cast(pa.uint8()), null).view(bool)
    if array.null_count:
        array = pc.coalesce(array, to_arrow(np.array([null])).cast(array.type)[0])
    return np.from_dlpack(array)


def take(array: Any, rows: NDArray[Any]) -> Any:
    return array.take(to_arrow(rows))


def nulled(texts: Strings, mask: Mask) -> Strings:
    return pc.if_else(to_arrow(mask), pa.nulls(1, texts.type)[0], texts) if mask.any() else texts


def matches(texts: Strings, pattern: str) -> Mask:
    """Which texts match `pattern` from end to end, in either case."""
    if texts.null_count == len(texts):
        return np.zeros(len(texts), bool)  # Arrow would compile the pattern even so
    return to_numpy(pc.match_substring_regex(texts, f"(?is)^(?:{pattern})$"))


def among(texts: Strings, choices: Iterable[str]) -> Mask:
    return to_numpy(pc.is_in(texts, value_set=strings(choices)))


def trimmed(texts: Strings) -> Strings:
    """One array, without white space around its cells. Its bytes show far sooner that there is none."""
    letters = np.frombuffer(texts.buffers()[2] or b"", np.int8)  # those beyond ASCII are negative
    return texts if letters.min(initial=127) > ord(" ") else pc.utf8_trim_whitespace(texts)


def mask_of(length: int, places: Iterable[int]) -> Mask:
    mask = np.zeros(length, bool)
    mask[list(places)] = True
    return mask


def one_of(values: Floats, choices: Floats) -> Mask:
    """As `np.isin`, which would sort the values too."""
    ranked = np.sort(choices)
    return np.asarray(ranked.take(ranked.searchsorted(values), mode="clip") == values)


def spelled(values: Floats) -> Strings:
    """The shortest text that reads back as each value: 2020.0 is "2020", and NaN is null."""
    whole = (values == np.rint(values)) & (np.abs(values) < EXACT_INTEGERS)
    integers = to_arrow(np.where(whole, values, 0).astype(np.int64)).cast(pa.string())
    return nulled(pc.if_else(to_arrow(whole), integers, to_arrow(values).cast(pa.string())), np.isnan(values))


def spaced(count: int, most: int) -> Indices:
    """Up to `most` positions out of `count`, in order. They are drawn, since a stride can hit a period."""
    if count <= most:
        return np.arange(count)
    golden = (5**0.5 - 1) / 2
    return ((np.arange(most) + np.arange(most) * golden % 1) * (count / most)).astype(np.intp)


def column_chunks(matrix: NDArray[Any], most_cells: int = 2**17) -> list[slice]:
    """Runs of columns small enough to work on in the cache, so that no step copies the whole matrix."""
    step = max(most_cells // max(len(matrix), 1), 1)
    return [slice(start, start + step) for start in range(0, matrix.shape[1], step)]


def ordered(values: Floats) -> bool:
    """Whether the values only rise, or only fall."""
    steps = np.diff(values)
    return bool((steps > 0).all() or (steps < 0).all())


def sampled(texts: Any, most: int = 500) -> Strings:
    """About `most` cells from end to end, as one array."""
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    if len(chunks) == 1 and len(texts) <= most:
        return chunks[0]
    share = most / max(len(texts), 1)
    picks = [take(chunk, spaced(len(chunk), int(len(chunk) * share) + 1)) for chunk in chunks]
    return pa.concat_arrays(picks or [pa.nulls(0, texts.type)])
