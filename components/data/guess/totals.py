"""Columns that are the sum or the mean of other columns, and so would count those twice."""

import re

import numpy as np

from ..arrays import Floats, Indices, Mask, spaced
from .codes import NumericColumns, Odds
from .summaries import MEAN_WORDS, SUM_WORDS

ROWS, FEWEST_ROWS, MOST_NAMED = 40, 5, 50
# How far rounding may take a total from the sum, as a share of its standard deviation.
NAMED_SLACK, UNNAMED_SLACK = 0.03, 0.002
_WORDS = (*SUM_WORDS, *MEAN_WORDS, "tot", "score")
_NAMED = re.compile(rf"(?<![a-z])(sub|row|grand)?({'|'.join(_WORDS)})(?![a-z])")


def find_totals(c: NumericColumns, among: Mask) -> dict[int, Odds]:
    """A column named as a total may sum up any run of its neighbors; one at either end, all the others."""
    slots, found = np.flatnonzero(among), dict[int, Odds]()
    for slot in _named(c.names, among):
        at = int(np.searchsorted(slots, slot))
        if any(_sums_up(c, slot, side, NAMED_SLACK).any() for side in (slots[:at][::-1], slots[at + 1 :])):
            found[slot], slots = Odds.LIKELY, np.delete(slots, at)  # a grand total leaves out the subtotals
    for slot, others in ((slots[-1], slots[:-1]), (slots[0], slots[1:])) if len(slots) > 3 else ():
        excess = abs(c.profile.mean[slot] - c.profile.mean[others].sum())
        if excess <= c.profile.spread[slot] and _sums_up(c, slot, others, UNNAMED_SLACK)[0, -1]:
            return found | {int(slot): Odds.UNLIKELY}
    return found


def _named(names: list[str], among: Mask) -> list[int]:
    everything = " ".join(names).lower()
    words = [word for word in _WORDS if word in everything]  # usually none, which spares a look at each name
    slots = sorted({slot for word in words for slot, name in enumerate(names) if word in name.lower()})
    if len(slots) > MOST_NAMED:  # then the word is part of how the variables are named
        slots = [slots[0], slots[-1]]
    apart = {slot: re.sub("(?<=[a-z])(?=[A-Z])", " ", names[slot]).lower() for slot in slots}
    return [slot for slot, name in apart.items() if among[slot] and _NAMED.search(name)]


def _sums_up(c: NumericColumns, slot: int, parts: Indices, slack: float) -> Mask:
    """Whether a column is the sum (first row) or the mean (second) of the first 2, 3, 4... of `parts`."""
    rows = spaced(len(c.numbers), ROWS)
    rows = rows[np.isfinite(c.numbers[rows, slot])]
    total: Floats = c.numbers[rows, slot, None]
    if len(rows) < FEWEST_ROWS or len(np.unique(total)) < 3:
        return np.zeros((2, len(parts)), bool)
    values = c.numbers[np.ix_(rows, parts)]
    sums, counts = np.nancumsum(values, axis=1), np.cumsum(~np.isnan(values), axis=1)
    close = np.abs(np.array([sums, sums / counts]) - total) <= slack * total.std()
    return np.asarray(close.mean(axis=1) >= 0.9)[:, 1:]
