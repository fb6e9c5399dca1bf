"""Numbers such as -1, 9 or 888888 that lie off a column's scale, and so may be codes for missing."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Indices, one_of, spaced
from ..profile import SAMPLE_ROWS, Profile
from .draft import Draft
from .scales import NON_ANSWER

Codes = dict[float, list[int]]  # each with the slots of its columns

# Surveys number their reasons for a gap: -1, -2... or 7, 8, 9 with as many digits as the answers need.
_RUNS = [digit * length for digit in "789" for length in range(4, 9)]
_LONG = [int(code) for run in _RUNS for end in "6789" for code in (run + end, end + run)]
HIGH_CODES = np.r_[8, 9, 66, 77, 88, 96:100, 666, 777, 888, 996:1000, 6666, 7777, 8888, 9996:10000, _LONG]
LOW_CODES = np.r_[-np.arange(1, 10), -HIGH_CODES]
# An empty stretch that should hold so many values is no accident.
PLAIN_GAP = 20


class Tally(NamedTuple):
    levels: Floats
    counts: Indices

    def expected_between(self, codes: Floats) -> float:
        """How many values would lie between the scale and the codes, if the scale went on."""
        scale = np.flatnonzero(~np.isin(self.levels, codes))
        edge = scale[0] if codes[0] < 0 else scale[-1]
        usual = min(self.counts[edge], self.counts[scale].mean())
        return float((np.abs(codes - self.levels[edge]).min() - 1) * usual)


def codes_for_missing(draft: Draft, profile: Profile, sentinels: list[float]) -> tuple[Codes, Codes]:
    """Those that probably mean missing, and those that are as likely to be values."""
    likely: Codes = {}
    doubtful: Codes = {}
    for place, labels in draft.value_labels.items():
        for code, label in labels.items():
            if NON_ANSWER.fullmatch(label.lower()) and (draft.numbers[:, draft.slot(place)] == code).any():
                likely.setdefault(code, []).append(draft.slot(place))
    for ends, codes in ((profile.low, LOW_CODES), (profile.high, HIGH_CODES)):
        tallies = {s: _tally(draft.numbers[:, s], sentinels) for s in _ending_in_codes(profile, ends, codes)}
        if not tallies:
            continue
        proved = _proved(profile, ends, tallies)
        found = doubtful if ends is profile.high and _like_counts(proved, tallies) else likely
        proved_ends = set(ends[list(proved)].tolist())
        for slot, (levels, _) in tallies.items():
            end = ends[slot]
            # Proved in one column, a code needs only to stand alone in another.
            alone = (
                len(levels) > 1 and end in levels and (levels[1] >= 0 if end < 0 else levels[-2] < 0.8 * end)
            )
            borrowed = [end] if alone and end in proved_ends else []
            for code in proved.get(slot, borrowed):
                found.setdefault(float(code), []).append(slot)
    if not any(code < 0 for code in likely):
        for found, more in zip((likely, doubtful), _next_to_zero(draft, profile), strict=True):
            found |= more
    return likely, doubtful


def _ending_in_codes(profile: Profile, ends: Floats, codes: Floats) -> list[int]:
    """But among many columns, some end at 99 as others do at 95 and 104."""
    coded = one_of(ends, codes) & (profile.whole | (ends > 900) | (ends < 0)) & (profile.count >= 8)
    slots = []
    for end in np.unique(ends[coded]).tolist():
        own = np.flatnonzero(coded & (ends == end))
        near = ends[~coded][np.abs(ends[~coded] - end) <= abs(end) / 4]
        if len(near) <= 2 * len(own) or (np.abs(near) > abs(end)).sum() <= len(own) / 2:
            slots += own.tolist()
    return slots


def _proved(profile: Profile, ends: Floats, tallies: dict[int, Tally]) -> dict[int, Floats]:
    """Each column's codes. A narrow gap is chance if other columns reach as far without one."""
    tops = profile.high[profile.whole]
    on_scales = one_of(tops, np.r_[2:8, HIGH_CODES]).sum() > 0.7 * len(tops)
    proved, shared = {}, Counter(ends[list(tallies)].tolist())
    for slot, tally in tallies.items():
        sharing = shared[ends[slot]] if on_scales else 0
        if len(codes := below_the_scale(*tally) if ends[slot] < 0 else above_the_scale(*tally, sharing)):
            proved[slot] = codes
    gaps = {slot: tallies[slot].expected_between(proved[slot]) for slot in proved if abs(ends[slot]) < 10}
    reaching = profile.whole & (np.abs(ends) < 20) & (ends < 0 if ends is profile.low else ends >= 8)
    reaching[list(proved)] = False
    outnumbered = reaching.sum() >= len(gaps) and max(gaps.values(), default=0) < PLAIN_GAP
    if outnumbered or (reaching.any() and sum(gaps.values()) < PLAIN_GAP / 2):
        return {slot: codes for slot, codes in proved.items() if slot not in gaps}
    return proved


def _like_counts(proved: dict[int, Floats], tallies: dict[int, Tally]) -> bool:
    """A 9 or a 99 in a column or two may be a large count, if the values under it thin out."""
    if not 0 < len(proved) <= 2 or max(codes[-1] for codes in proved.values()) > 99:
        return False

    def counting(levels: Floats, counts: Indices) -> bool:
        thin = counts[-2] < max(2, counts[:-1].max() / 3)
        return bool(levels[0] <= 1 and (thin or (len(proved) == 1 and levels[0] == 0)))

    return all(counting(*tallies[slot]) for slot in proved)


def _next_to_zero(draft: Draft, profile: Profile) -> tuple[Codes, Codes]:
    """-1 under a scale from 0 leaves no gap, so it shows only in all such columns together."""
    short = profile.whole & (profile.high <= 10)
    slots = np.flatnonzero(short & (profile.low < 0) & (profile.low >= -2))
    if len(slots) < 3 or (short & (profile.low < -2)).any():
        return {}, {}
    some = np.ix_(spaced(len(draft.numbers), SAMPLE_ROWS), slots[spaced(len(slots), 100)])
    levels, counts = _tally(draft.numbers[some], [])
    codes, coded, scale = levels[levels < 0], counts[levels < 0].sum(), counts[levels >= 0]
    if len(scale) < 3 or not len(codes) or coded > counts.sum() / 4 or (codes[0] < -1 and levels[-1] < 8):
        return {}, {}
    if scale[0] < 0.75 * scale.max() and scale[-1] < scale.max() / 3 and len(scale) > 3:
        return {}, {}  # both ends thin out, as those of a measurement do
    found = dict.fromkeys(codes.tolist(), slots.tolist())
    rare = coded < scale.mean() / 2 or len(scale) in (3, 11)  # genotypes and ratings to 10 have no -1
    return (found, {}) if rare and counts.sum() > 10 * len(scale) else ({}, found)


def _tally(values: Floats, without: list[float]) -> Tally:
    return Tally(*np.unique(values[~np.isnan(values) & ~np.isin(values, without)], return_counts=True))


def below_the_scale(levels: Floats, counts: Indices) -> Floats:
    """A few negatives under a scale that stops short of them."""
    codes: Floats = levels[levels < 0]
    scale, share = levels[levels >= 0], counts[levels < 0].sum() / max(counts.sum(), 1)
    if len(scale) < 2 or not len(codes) or not np.isin(codes, LOW_CODES).all() or share > 0.5:
        return np.empty(0)
    gap, step = scale[0] - codes[-1], np.diff(scale).max()
    apart = (gap > step or (gap > 1 and share < 0.25)) and (scale[0] > 0 or gap > 2)
    return codes if apart and (len(scale) <= 12 or gap > 3 * step) else np.empty(0)


def above_the_scale(levels: Floats, counts: Indices, sharing: int) -> Floats:
    """9 over a short scale without gaps, 99 over a longer one, or 888888 far over anything."""
    codes: Floats = levels[np.isin(levels, HIGH_CODES) & (levels >= 0.66 * levels.max(initial=0))]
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
