"""Cells that stand for no value: sentinels, infinities, stray words and results below detection."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Action, Notice, counted, listed
from ..arrays import Floats, Indices, among, column_chunks, matches, nulled, sampled, strings
from ..profile import Profile
from ..reading import Reading
from .draft import Draft, Spots
from .numerals import parse
from .rows import excerpt

_NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(5)]
SENTINELS = np.array(
    [*_NINES, *np.negative(_NINES), -9, -888, -8888, -777, -7777, -999.25, -32768, -1e30, 1e30]
)
# Fewer than among numbers, since ND is a state, Na an element and - a test result.
_TEXT_MARKS = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "?")


def blank_numbers(draft: Draft, reading: Reading) -> Profile:
    """Make infinities, the user's numeric marks and sentinels missing, and describe what is left."""
    numbers, profile = draft.numbers, Profile.of(draft.numbers)
    for value in (np.inf, -np.inf, *map(_number_in, reading.missing_marks)):
        _erase(draft, profile, value, np.flatnonzero((profile.low <= value) & (value <= profile.high)))
    if not reading.keep_sentinels and (found := _sentinels(numbers, profile)):
        count = sum(_erase(draft, profile, value, np.array(slots)) for value, slots in found.items())
        values = listed([f"{value:.15g}" for value in found])
        text = f"{values} read as missing in {counted(count, 'cell')}, being far outside the other values."
        draft.notices.append(Notice(text, Action("Keep as numbers", {"keep_sentinels": True})))
    return profile


def _number_in(mark: str) -> float:
    """Under either decimal mark; NaN for a word."""
    point, comma = (float(parse(strings([mark.strip()]), decimal).values[0]) for decimal in (".", ","))
    return comma if np.isnan(point) else point


def _erase(draft: Draft, profile: Profile, value: float, slots: Indices) -> int:
    before = profile.count.sum()
    for columns in column_chunks(draft.numbers) if len(slots) else ():
        chosen = np.isin(np.arange(len(profile.count))[columns], slots)
        if chosen.any() and (hits := (draft.numbers[:, columns] == value) & chosen).any():
            draft.numbers[:, columns][hits], draft.plain = np.nan, False
            profile.update(draft.numbers, columns)
    return int(before - profile.count.sum())


def _sentinels(numbers: Floats, profile: Profile) -> dict[float, list[int]]:
    """Each sentinel, with its columns. One that is plain in some columns needs less proof in the others."""
    suspects: dict[float, list[int]] = {}
    proof = Counter[float]()
    lows, sharing = np.unique(profile.low, return_counts=True)
    shared = (lows <= -99) & (sharing >= max(3, len(profile.low) / 4))  # a file's own code, such as -200
    codes = np.r_[SENTINELS, lows[shared]]
    ends = np.isin(profile.low, codes[codes < 0]) | np.isin(profile.high, codes[codes > 0])
    for slot in np.flatnonzero(ends).tolist():
        column = numbers[:, slot]
        suspect = np.isin(column, codes[(profile.low[slot] <= codes) & (codes <= profile.high[slot])])
        others = column[~suspect & ~np.isnan(column)]
        for value, count in zip(*np.unique(column[suspect], return_counts=True), strict=True):
            if (evidence := _evidence(value, int(count), others)) is not None:
                proof[value] += evidence
                suspects.setdefault(float(value), []).append(slot)
    extremes = np.r_[profile.low, profile.high]

    def ordinary(value: float) -> bool:
        """Among thousands of columns of counts, some peak at 999 as others do at 998."""
        near = (np.abs(extremes - value) < abs(value) / 10) & ~np.isin(extremes, codes)
        return bool(near.sum() > 2 * len(suspects[value]))

    return {value: slots for value, slots in suspects.items() if proof[value] >= 2 and not ordinary(value)}


def _evidence(value: float, count: int, others: Floats) -> int | None:
    """How many cells prove `value` a sentinel in one column. None if it is too near the other values."""
    if not len(others):
        return 0
    low, high = others.min(), others.max()
    gap, span = low - value if value < 0 else value - high, high - low
    only_negative = value <= -99 and low >= 0  # far off even among incomes
    if not only_negative and gap <= (2 * others.std() if value <= -99 else span):
        return None
    if value < 0:
        if gap <= span and not only_negative:
            return 0
        glaring = value <= -999 and gap > 10 * span and len(others) > 4
        return count + 1 if glaring else count
    return count if gap > 3 * span > 0 and (value > 99 or count > 1 or low > 0) else 0


def fill_below_detection(draft: Draft) -> tuple[Indices, Indices, Floats]:
    """Half the stated limit, else half the variable's smallest positive value."""
    below, numbers = draft.below, draft.numbers
    fills = below.values / 2
    if (unstated := np.isnan(fills)).any():
        chunks = (numbers[:, columns] for columns in column_chunks(numbers))
        smallest = np.concatenate([np.fmin.reduce(np.where(chunk > 0, chunk, np.nan)) for chunk in chunks])
        fills[unstated] = smallest[below.slots[unstated]] / 2
    known = ~np.isnan(fills)
    if known.any():
        ways = {"the stated limit": ~unstated, "the variable's smallest positive value": unstated & known}
        how = ", else half ".join(way for way, where in ways.items() if where.any())
        draft.notices.append(
            Notice(f"{counted(known.sum(), 'value')} below detection filled with half {how}.")
        )
    return below.rows[known], below.slots[known], fills[known]


def stray_notices(strays: Spots, names: Sequence[str]) -> list[Notice]:
    if not len(strays.rows):
        return []
    firsts = dict(zip(strays.values[:1000][::-1], strays.slots[:1000][::-1], strict=True))
    examples = [f"{excerpt(word)} in {names[slot]}" for word, slot in reversed(firsts.items())]
    count = counted(len(strays.rows), "cell")
    return [Notice(f"{count} of text among numbers read as missing: {listed(examples, 3)}.")]


def blank_texts(draft: Draft, reading: Reading) -> None:
    """Make text null where it is missing. Among codes such as EU and AS, NA is one of them."""
    for place, texts in draft.texts.items():
        if texts.type != pa.string():
            continue
        absent = among(texts, (*_TEXT_MARKS, *reading.missing_marks))
        if absent.any() and "NA" not in reading.missing_marks:
            sample = pc.drop_null(sampled(nulled(texts, absent)))
            if len(sample) and np.mean(matches(sample, "(?-i:[A-Z]{2})")) > 0.5:
                absent = absent & ~among(texts, ["NA"])
        draft.texts[place] = nulled(texts, absent)
