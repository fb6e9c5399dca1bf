"""Dates as people write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .arrays import Strings, matches, sampled, to_numpy

# Where day and month could be either way round, the first that reads every cell wins.
_DAYS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%y", "%d.%m.%Y", "%m/%d/%y", "%m/%d/%Y", "%d/%m/%y", "%d/%m/%Y")
_OTHERS = ("%d-%b-%y", "%d-%b-%Y", "%d-%m-%Y", "%d %b %Y", "%b %d, %Y", "%b-%y", "%b %Y", "%Y-%m", "%Y/%m")
_FORMATS = (*(day + time for day in _DAYS for time in ("", " %H:%M:%S", " %H:%M")), *_OTHERS)
_REWRITES = (
    (r"(\d)T(\d)", r"\1 \2"),
    (r"(:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)?$", r"\1"),
    (r"^((?:1[6-9]|2[01])\d\d)(\d\d)(\d\d)$", r"\1-\2-\3"),
    (r"^((?:1[6-9]|2[01])\d\d)[-/ ]?[Mm]?(\d\d)$", r"\1-\2-01"),
    (r"^((?:1[6-9]|2[01])\d\d)$", r"\1-01-01"),
    *((rf"^(\d{{4}})[-/ ]?[Qq]{quarter}$", rf"\1-{3 * quarter - 2:02}-01") for quarter in (1, 2, 3, 4)),
)


def as_dates(texts: Strings) -> NDArray[np.datetime64] | None:
    """NaT where missing. None unless one format reads nearly every cell."""
    sample = pc.drop_null(sampled(texts))
    if not len(sample) or not matches(sample, r".*\d.*\d.*").any():
        return None
    midnight = [(r"^([^:]+)$", r"\1 00:00:00")] if matches(sample, r".*:\d\d:.*").any() else []
    for pattern, replacement in (*_REWRITES, *midnight):
        if to_numpy(pc.match_substring_regex(sample, pattern)).any():
            sample = pc.replace_substring_regex(sample, pattern, replacement)
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    readings = [_read(sample, form) for form in _FORMATS]
    # Of two that read as many, as 01/02 and 01/03 are read, dates that move in order are the likelier.
    merits = [(np.isfinite(dates).sum(), _steadiness(dates)) for dates in readings]
    best = merits.index(max(merits))
    return _read(texts, _FORMATS[best]) if merits[best][0] >= 0.9 * len(sample) else None


def _read(texts: Strings, form: str) -> NDArray[np.datetime64]:
    times = pc.strptime(texts, form, "s", error_is_null=True).cast(pa.int64())
    dates = to_numpy(times, null=np.iinfo(np.int64).min).astype("datetime64[s]")
    dates[dates < np.datetime64("1000")] = np.datetime64("NaT")  # %Y would take 12 for a year
    return dates


def _steadiness(dates: NDArray[np.datetime64]) -> int:
    """Higher where steps from one date to the next keep one direction and one length."""
    days = np.diff(dates[np.isfinite(dates)]).astype("timedelta64[D]").astype(float)
    return -int(np.abs(days - np.median(days)).sum() / max(abs(np.median(days)), 1)) if len(days) else 0
