"""Cells that may stand for no value: sentinels, codes, dashes, stray words and results below detection."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import counted, listed
from ..arrays import Floats, Indices, among, column_chunks, matches, nulled, one_of, sampled, strings
from ..profile import Profile
from .draft import Draft, Spots, excerpt
from .numerals import parse
from .off_scale import Codes, codes_for_missing

_NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(5)]
# What NetCDF and GIS programs fill gaps with, in single and double precision.
_FILLS = [
    1e20,
    1e30,
    1e35,
    1e36,
    9.96921e36,
    3.4028235e38,
    *np.array([1e20, 9.96921e36, 3.4028235e38], "f").tolist(),
]
SENTINELS = np.r_[_NINES, _FILLS, np.negative(_NINES + _FILLS), -9, -888, -8888, -777, -7777, -999.25, -32768]
# Fewer than among numbers, since ND is a state, Na an element and - a test result.
_TEXT_MARKS = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "<NA>", "NULL", "?")


def blank_numbers(draft: Draft, profile: Profile) -> list[float]:
    """Make infinities, the user's marks, sentinels and codes missing. Gives the last two."""

    def everywhere(value: float) -> int:
        return _erase(draft, profile, value, np.flatnonzero((profile.low <= value) & (value <= profile.high)))

    if infinite := everywhere(np.inf) + everywhere(-np.inf):
        draft.say(f"{counted(infinite, 'infinite value')} read as missing.")
    for mark in draft.reading.missing_marks:
        everywhere(_number_in(mark))
    if draft.reading.keep_sentinels and not draft.reading.codes_mean:
        return []
    sentinels = {} if draft.reading.keep_sentinels else _sentinels(draft.numbers, profile)
    codes: Codes = {}
    if draft.reading.codes_mean != "values":
        likely, doubtful = codes_for_missing(draft, profile, list(sentinels))
        codes = likely or doubtful
    if codes:
        names = np.array(draft.names, object)[draft.numeric][sorted(set().union(*codes.values()))]
        where = listed([excerpt(name) for name in names], 3) if all(names) else counted(len(names), "column")
        text = (
            f"In {where}, {_listed(codes)} {'lie' if len(codes) > 1 else 'lies'} off the scale of "
            "the other values. Is that a code for missing?"
        )
        answers = {"It means missing": "missing", "It is a real value": "values"}
        if draft.ask(text, "codes_mean", answers, "missing" if likely else "values") == "values":
            codes = {}
    _blank(draft, profile, codes, codes_mean="values")
    if codes and sentinels:  # a 98 may have hidden the 99 beside it
        sentinels |= _sentinels(draft.numbers, profile)
    _blank(draft, profile, sentinels, keep_sentinels=True)
    return [*sentinels, *codes]


def _blank(draft: Draft, profile: Profile, codes: Codes, **undo: object) -> None:
    if count := sum(_erase(draft, profile, value, np.array(slots)) for value, slots in codes.items()):
        text = f"{_listed(codes)} read as missing in {counted(count, 'cell')}"
        draft.say(f"{text}, being far outside the other values.", "Keep as numbers", **undo)


def _listed(codes: Codes) -> str:
    return listed([f"{value:.15g}" for value in sorted(codes, key=abs)])


def read_dashes(draft: Draft, profile: Profile) -> None:
    """A dash may mean zero where numbers come close to zero, and yet no 0 is written."""
    dashes = draft.doubtful.where(draft.doubtful.values == 1)
    if not len(slots := np.unique(dashes.slots)):
        return
    low, mean, high = profile.low[slots], profile.mean[slots], profile.high[slots]
    near = (low > 0) & (low <= np.fmax(1, profile.spread[slots] / 2))
    if near.any() and not (low == 0).any():
        counts = near & profile.whole[slots] & (mean - low < 0.45 * (high - low))  # as answers would not
        text = "Some cells hold a dash, in columns where no 0 is written. What does a dash mean?"
        likelier = "zero" if counts.sum() >= near.sum() / 2 else "missing"
        draft.ask(text, "dashes_mean", {"It means zero": "zero", "It means missing": "missing"}, likelier)
    if draft.reading.dashes_mean == "zero":
        amounts = ~(low > high / 2) | (profile.count[slots] < 8)  # unlike a rating near 7
        zeros = dashes.where(np.isin(dashes.slots, slots[amounts | near] if near.any() else slots))
        draft.numbers[zeros.rows, zeros.slots], draft.plain = 0, False
        for columns in column_chunks(draft.numbers):
            profile.update(draft.numbers, columns)
        text = f"A dash was read as 0 in {counted(len(zeros.rows), 'cell')}."
        draft.say(text, "Take as missing", dashes_mean="missing")


def read_not_detected(draft: Draft, profile: Profile, dated: bool) -> None:
    """ND means no data where it fills the rows of holidays, or stands among negative numbers."""
    cells = draft.doubtful.where(draft.doubtful.values == 0)
    if not len(cells.rows):
        return
    absent = np.isnan(draft.numbers[np.unique(cells.rows)[:2000]]).all(axis=1)
    if not (dated and absent.sum() > 1) and not (profile.low[cells.slots] < 0).any():
        text = "Some cells say ND. Does that mean too little to detect, or that there is no data?"
        answers = {"Not detected": "not_detected", "No data": "missing"}
        draft.ask(text, "nd_means", answers, "not_detected" if absent.mean() < 0.5 else "missing")
    if draft.reading.nd_means == "not_detected":
        unstated = Spots(cells.rows, cells.slots, np.full(len(cells.rows), np.nan))
        draft.below, draft.plain = Spots.joined([draft.below, unstated]), False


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


def _sentinels(numbers: Floats, profile: Profile) -> Codes:
    """Each sentinel, with its columns. One that is plain in some columns needs less proof in the others."""
    suspects: Codes = {}
    proof = Counter[float]()
    lows, sharing = np.unique(profile.low[profile.low <= -99], return_counts=True)
    shared = sharing >= max(3, len(profile.low) / 4)  # a file's own code, such as -200
    codes = np.concatenate([SENTINELS, lows[shared]])
    ends = one_of(profile.low, codes[codes < 0]) | one_of(profile.high, codes[codes > 0])
    for slot in np.flatnonzero(ends).tolist():
        column = numbers[:, slot]
        suspect = np.isin(column, codes[(profile.low[slot] <= codes) & (codes <= profile.high[slot])])
        others = column[~suspect & ~np.isnan(column)]
        for value, count in zip(*np.unique(column[suspect], return_counts=True), strict=True):
            if (evidence := _evidence(value, int(count), others)) is not None:
                proof[value] += evidence
                suspects.setdefault(float(value), []).append(slot)
    extremes = np.concatenate([profile.low, profile.high])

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
        draft.say(f"{counted(known.sum(), 'value')} below detection filled with half {how}.")
    return below.rows[known], below.slots[known], fills[known]


def tell_of_strays(draft: Draft, names: Sequence[str]) -> None:
    if not len((strays := draft.strays).rows):
        return
    names = np.array(names, object)[draft.numeric].tolist()
    firsts = dict(zip(strays.values[:1000][::-1], strays.slots[:1000][::-1], strict=True))
    examples = [f"{excerpt(word)} in {names[slot]}" for word, slot in reversed(firsts.items())]
    count = counted(len(strays.rows), "cell")
    draft.say(f"{count} of text among numbers read as missing: {listed(examples, 3)}.")


def blank_texts(draft: Draft) -> None:
    """Make text null where it is missing. Among codes such as EU and AS, NA is one of them."""
    for place, texts in draft.texts.items():
        if texts.type != pa.string():
            continue
        absent = among(texts, (*_TEXT_MARKS, *draft.reading.missing_marks))
        if absent.any() and "NA" not in draft.reading.missing_marks:
            sample = pc.drop_null(sampled(nulled(texts, absent)))
            if len(sample) and np.mean(matches(sample, "(?-i:[A-Z]{2})")) > 0.5:
                absent = absent & ~among(texts, ["NA"])
        draft.texts[place] = nulled(texts, absent)
