"""Cells that may stand for no value: sentinels, codes, dashes, stray words and results below detection."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import counted, listed
from ..arrays import Floats, Indices, among, column_chunks, matches, nulled, sampled, strings
from ..profile import Profile
from .draft import Draft, Spots, excerpt
from .numerals import parse
from .scales import NON_ANSWER

_NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(5)]
SENTINELS = np.array(
    [*_NINES, *np.negative(_NINES), -9, -888, -8888, -777, -7777, -999.25, -32768, -1e30, 1e30]
)
# Surveys number their reasons for a gap: -1, -2... or 7, 8, 9 with as many digits as the answers need.
_SHORT = [
    8,
    9,
    66,
    77,
    88,
    666,
    777,
    888,
    *range(96, 100),
    *range(996, 1000),
    6666,
    7777,
    8888,
    *range(9996, 10000),
]
_RUNS = [digit * length for digit in "789" for length in range(4, 9)]
HIGH_CODES = np.array(
    _SHORT + [int(code) for run in _RUNS for end in "6789" for code in (run + end, end + run)]
)
LOW_CODES = np.r_[-np.arange(1, 10), -HIGH_CODES]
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
    codes = {} if draft.reading.codes_mean == "values" else _codes(draft, profile, list(sentinels))
    if codes:
        names = np.array(draft.names, object)[draft.numeric][sorted(set().union(*codes.values()))]
        where = listed([excerpt(name) for name in names], 3) if all(names) else counted(len(names), "column")
        text = (
            f"In {where}, {_listed(codes)} {'lie' if len(codes) > 1 else 'lies'} off the scale of "
            "the other values. Is that a code for missing?"
        )
        # A 9 in just one column that starts at 0 is as likely to be a large count.
        lone = set(codes) <= {8, 9} and len(names) == 1 and profile.low[max(codes.values())[0]] == 0
        answers = {"It means missing": "missing", "It is a real value": "values"}
        if draft.ask(text, "codes_mean", answers, "values" if lone else "missing") == "values":
            codes = {}
    for found, undo in ((sentinels, {"keep_sentinels": True}), (codes, {"codes_mean": "values"})):
        if count := sum(_erase(draft, profile, value, np.array(slots)) for value, slots in found.items()):
            text = (
                f"{_listed(found)} read as missing in {counted(count, 'cell')}, being far outside "
                "the other values."
            )
            draft.say(text, "Keep as numbers", **undo)
    return [*sentinels, *codes]


def _listed(codes: dict[float, list[int]]) -> str:
    return listed([f"{value:.15g}" for value in sorted(codes, key=abs)])


def _codes(draft: Draft, profile: Profile, sentinels: list[float]) -> dict[float, list[int]]:
    """Each code that lies off the scale of a column of whole numbers, or is labelled as no answer."""
    found: dict[float, list[int]] = {}
    for place, labels in draft.value_labels.items():
        for code, label in labels.items():
            if NON_ANSWER.fullmatch(label.lower()) and (draft.numbers[:, draft.slot(place)] == code).any():
                found.setdefault(code, []).append(draft.slot(place))
    for ends, codes, rule in (
        (profile.low, LOW_CODES, below_the_scale),
        (profile.high, HIGH_CODES, above_the_scale),
    ):
        coded = np.isin(ends, codes) & (profile.whole | (ends > 900) | (ends < 0)) & (profile.count >= 8)
        for end in np.unique(ends[coded]).tolist():
            slots = np.flatnonzero(coded & (ends == end))
            near = ends[~coded][np.abs(ends[~coded] - end) <= abs(end) / 4]
            if len(near) > 2 * len(slots) and (np.abs(near) > abs(end)).sum() > len(slots) / 2:
                continue  # among many columns, some end at 99 as others do at 95 and 104
            on_scales = (
                profile.whole & np.isin(profile.high, (*range(2, 8), *HIGH_CODES))
            ).sum() > 0.7 * profile.whole.sum()
            two_poles = ((profile.low < -1) & (profile.low == -profile.high)).any()
            sharing = len(slots) if (on_scales if end > 0 else not two_poles) else 0
            tallies = {slot: _tally(draft.numbers[:, slot], sentinels) for slot in slots.tolist()}
            proved = {s: rule(*tally, sharing) for s, tally in tallies.items() if len(tally[0]) > 2}
            for slot, (levels, _) in tallies.items() if any(map(len, proved.values())) else ():
                # Proved in one column, a code needs only to stand alone in another.
                alone = len(levels) > 1 and (levels[1] >= 0 if end < 0 else levels[-2] < 0.8 * end)
                for code in {*proved.get(slot, ()), *([end] if alone and end in levels else [])}:
                    found.setdefault(float(code), []).append(slot)
    return found


def _tally(values: Floats, without: list[float]) -> tuple[Floats, Indices]:
    return np.unique(values[~np.isnan(values) & ~np.isin(values, without)], return_counts=True)


def below_the_scale(levels: Floats, counts: Indices, sharing: int) -> Floats:
    """A few negatives under a scale that stops short of them, or that many columns share with no others."""
    codes: Floats = levels[levels < 0]
    scale = levels[levels >= 0]
    if (
        len(scale) < 2
        or not len(codes)
        or not np.isin(codes, LOW_CODES).all()
        or counts[levels < 0].sum() > counts.sum() / 2
    ):
        return np.empty(0)
    gap, step = scale[0] - codes[-1], np.diff(scale).max()
    rare = counts[levels < 0].sum() < counts.sum() / 4
    stops_short = (
        (gap > step or (gap > 1 and rare))
        and (scale[0] > 0 or gap > 2)
        and (len(scale) <= 12 or gap > 3 * step)
    )
    lopsided = (
        sharing >= 3 and rare and step <= 2 and (2 if codes[0] == -1 else -4 * codes[0]) <= scale[-1] <= 10
    )
    return codes if stops_short or lopsided else np.empty(0)


def above_the_scale(levels: Floats, counts: Indices, sharing: int) -> Floats:
    """9 over a short scale without gaps, 99 over a longer one, or 888888 far over anything."""
    codes: Floats = levels[np.isin(levels, HIGH_CODES) & (levels >= 0.66 * levels[-1])]
    scale = levels[~np.isin(levels, codes) & (levels >= 0)]
    if len(scale) < 2 or not len(codes) or codes[0] < scale[-1]:
        return np.empty(0)
    gap, span, top = codes[0] - scale[-1], np.ptp(scale), counts[levels == scale[-1]][0]
    if codes[-1] < 10:  # counts thin out toward their highest, and a scale does not
        full = span == len(scale) - 1 and scale[0] <= 1 and codes[-1] == 9
        usual = counts.sum() / len(scale)
        fewest = usual / 10 if gap > 3 and (scale[0] or gap > 5) else usual / 2
        off = full and gap >= (2 if sharing > 1 and len(codes) == 1 and scale[0] else 3 if sharing else 4)
        off = off and top >= max(2, fewest)
    else:
        off = gap > 3 * span and (
            codes[-1] > 9000 or len(scale) <= 12 or counts[-1] > 1 or scale[0] > span / 10
        )
    return codes if off else np.empty(0)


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
        draft.say(f"{counted(known.sum(), 'value')} below detection filled with half {how}.")
    return below.rows[known], below.slots[known], fills[known]


def tell_of_strays(draft: Draft, names: list[str]) -> None:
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
