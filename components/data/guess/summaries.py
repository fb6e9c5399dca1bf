"""Rows that equal a statistic of the rows that they follow or head, whatever they are called."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import comb

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats, Indices, Mask, spaced
from .headers import shape_of

LONGEST_GROUP, LONGEST_BLOCK, COLUMNS = 500, 10, 6
_CHOICES = np.array([[comb(n, k) for k in range(COLUMNS + 1)] for n in range(COLUMNS + 1)])
# A name proves nothing. It only lowers the bar for the numbers, or raises a question.
SUM_WORDS = (
    *("total", "totals", "totaux", "totale", "totaal", "sum", "summe", "somme", "suma", "gesamt"),
    *("insgesamt", "合计", "合計", "итого"),
)
MEAN_WORDS = ("mean", "average", "avg", "overall", "moyenne", "mittelwert", "promedio")
_SUM, _MEAN = "|".join(SUM_WORDS), "|".join(MEAN_WORDS)
TOTAL = re.compile(rf"(?i)(.* )?(sub-?|column)?({_SUM})([ :].*)?")
_NAMED = re.compile(rf"(?i)(.*\W)?((sub)?({_SUM})|{_MEAN})\b.*")


@dataclass(frozen=True)
class Rows:
    """Some rows of a matrix, in the order in which they are searched. Positions count along `rows`."""

    numbers: Floats
    rows: Indices
    words: Callable[[int], Sequence[str]]  # the text in a row of the matrix
    namesakes: Callable[[int], Iterable[Mask]] = lambda _: ()  # the rows that share each of a row's labels

    def __len__(self) -> int:
        return len(self.rows)

    def cells(self, start: int, stop: int) -> Floats:
        return self.numbers[np.ix_(self.rows[start:stop], spaced(self.numbers.shape[1], COLUMNS))]

    def text(self, position: int) -> Sequence[str]:
        return self.words(int(self.rows[position]))

    def named(self, position: int) -> bool:
        return any(map(_NAMED.fullmatch, self.text(position)))

    def in_series(self, position: int, case: int) -> bool:
        """Whether a row is labelled like a case, as P17 is like P3, or only with its group."""
        pairs = list(zip(self.text(position), self.text(case), strict=True))
        same_group = any(self.text(case)) and all(own == other for own, other in pairs)
        return same_group or any(own != other and shape_of(own) == shape_of(other) for own, other in pairs)


@np.errstate(all="ignore")
def summary_rows(rows: Rows, everywhere: bool) -> list[int]:
    """Rows that head a group are found as those that follow one are, by searching from the bottom up."""
    searches = [(rule, step) for step in (1, -1) for rule in (under_each_group, under_all)]
    searches += [(under_one_label, 1), (under_one_label, -1), (of_groups_above, 1)]
    found: list[int] = []
    for _ in range(3):  # totals of totals show once the subtotals are gone
        before = len(found)
        for rule, step in searches if everywhere else [(under_all, 1)]:
            if len(rows) > 2 and (new := rows.rows[::step][rule(replace(rows, rows=rows.rows[::step]))]).size:
                found += new.tolist()
                rows = replace(rows, rows=rows.rows[~np.isin(rows.rows, new)])
        if len(found) == before:
            break
    return found


def under_each_group(rows: Rows) -> list[int]:
    """Group after group, each starting where the summaries of the last one end, or a row later."""
    found: list[int] = []
    while True:
        start = found[-1] + 1 if found else 0
        blocks = (
            _block(rows, first, stop, chained=bool(found))
            for longest in ((30, LONGEST_GROUP) if found else (LONGEST_GROUP,))
            for first in (start, start + 1)
            for stop in _likely_ends(rows.cells(first, first + longest + LONGEST_BLOCK), first)
        )
        if not (block := next(filter(None, blocks), None)):
            return found
        found += block


def under_one_label(rows: Rows) -> list[int]:
    """Groups of any size, if each ends in a row that is labelled as the last row is."""
    for same in rows.namesakes(int(rows.rows[-1])):
        stops = np.flatnonzero(same[rows.rows]) + 1
        if len(stops) < 2 or (sizes := np.diff(stops, prepend=0)).min() < 2:
            continue
        groups = [(int(stops[at] - sizes[at]), int(stops[at])) for at in np.argsort(-sizes)[:3]]
        for length in range(min(LONGEST_BLOCK, sizes.min() - 1), 0, -1):
            blocks = (_block(rows, start, stop - length, chained=True)[:length] for start, stop in groups)
            if all(len(block) == length and block[-1] + 1 in stops for block in blocks):
                return [row for stop in stops.tolist() for row in range(stop - length, stop)]
    return []


def of_groups_above(rows: Rows) -> list[int]:
    """A block at the foot, in which each row sums up the cases that share one of its labels."""
    found: list[int] = []
    while len(rows) > 4 and not rows.in_series(len(rows) - 1, len(rows) // 2):
        for same in rows.namesakes(int(rows.rows[-1])):
            group = np.flatnonzero(same[rows.rows])
            if len(group) > 3 and len(group) - 1 in under_each_group(replace(rows, rows=rows.rows[group])):
                break
        else:
            break
        found.append(len(rows) - 1)
        rows = replace(rows, rows=rows.rows[:-1])
    return found


def under_all(rows: Rows) -> list[int]:
    """The last rows, against all the others."""
    count = len(rows)
    if any(
        rows.in_series(count - 1, case)
        for case in spaced(count // 2, 6 if count > LONGEST_GROUP else 1) + count // 4
    ):
        return []
    stops: Iterator[int] = iter([count - 1])
    if count > LONGEST_GROUP:
        start = count - LONGEST_BLOCK - 1
        stops = _likely_ends(rows.cells(start, count), start, before=(rows, start))
    blocks = (_block(rows, 0, stop) for stop in stops if stop == count - 1 or any(rows.text(stop)))
    return next(filter(None, blocks), [])


@np.errstate(all="ignore")
def unproved(rows: Rows) -> dict[int, bool]:
    """Rows at either end that are named and sized like summaries. True if one outweighs all the others."""
    if len(rows) < 6:
        return {}
    ends = [at for at in (0, *range(len(rows) - 3, len(rows))) if rows.named(at)]
    ends = [at for at in ends if not any(rows.in_series(at, (at + step) % len(rows)) for step in (-1, 1))]
    found = {}
    for position in ends:
        others, row = np.delete(rows.cells(0, len(rows)), ends, axis=0), rows.cells(position, position + 1)[0]
        total, mean, spread, *_, highest = _statistics(others)
        if any(np.mean(sign) > 0.7 for sign in (row > highest, np.abs(row - mean) < spread / 4)):
            found[int(rows.rows[position])] = bool(np.mean((row > highest) & (row > 0.98 * total)) > 0.7)
    return found


def _likely_ends(cells: Floats, start: int, before: tuple[Rows, int] | None = None) -> Iterator[int]:
    """Where a running sum, mean or deviation is met by one of the next few rows, in most of its columns."""
    if len(cells) < 2:
        return
    cells = np.ascontiguousarray(cells.T)  # column, row
    known = ~np.isnan(cells)
    values = np.where(known, cells, 0)
    count, total, squares = np.cumsum([known, values, values**2], axis=2)[:, :, None, :-1]
    if before:
        rows, stop = before
        first, last = sorted(rows.rows[[0, stop - 1]])
        above = slice(first, last + 1) if last - first < stop else rows.rows[:stop]  # a slice copies nothing
        for index, column in enumerate(spaced(rows.numbers.shape[1], COLUMNS)):
            earlier = rows.numbers[:, column][above]
            if np.isnan(earlier_total := earlier.sum()):
                earlier = earlier[~np.isnan(earlier)]
                earlier_total = earlier.sum()
            count[index] += len(earlier)
            total[index] += earlier_total
            squares[index] += np.einsum("i,i", earlier, earlier)
    rounding, padded = _rounding(cells), np.full((3, len(cells), cells.shape[1] + LONGEST_BLOCK - 1), np.nan)
    padded[:, :, : cells.shape[1]] = cells, rounding, rounding + 1e-3 * np.abs(cells)
    # Each is by column, rows ahead, and end.
    ahead, room, room_in_sums = sliding_window_view(padded[:, :, 1:], cells.shape[1] - 1, axis=2)
    mean, deviation = total / count, np.sqrt((squares - total**2 / count) / (count - 1))
    summed = np.abs(ahead - total) <= room_in_sums
    averaged, spread = (np.abs(ahead - statistic) <= room for statistic in (mean, deviation))
    if (summed | averaged | spread).sum(axis=0, dtype=np.uint8).max() < 2:
        return
    telling = room < 0.1 * np.nan_to_num(np.fmax(deviation, np.abs(total - mean)), nan=np.inf)
    needed = np.maximum((~np.isnan(ahead)).sum(axis=0) // 2, 1)
    met = ((summed | averaged).sum(axis=0) > needed) & ((summed | (averaged & telling)).any(axis=0))
    met |= (spread & telling).sum(axis=0) > needed
    yield from (start + 1 + np.flatnonzero(met.any(axis=0))[:LONGEST_BLOCK]).tolist()


def _block(rows: Rows, start: int, stop: int, chained: bool = False) -> list[int]:
    """The rows from `stop` on that sum up those from `start`, if that is beyond chance."""
    cases, cells = rows.cells(start, stop), rows.cells(stop, stop + LONGEST_BLOCK)
    chances = _chances(cases, cells, fewest=1 if chained else 2)
    block: list[int] = []
    for position in (stop + np.flatnonzero(~np.isnan(chances))).tolist():
        if position > (block[-1] + 3 if block else stop + 2) or any(
            rows.in_series(position, case) for case in {start, stop - 1, max(start, stop - 2)}
        ):
            break
        if position == stop or not any(rows.in_series(row, start) for row in range(stop, position)):
            block.append(position)
    if not block or (len(cases) < 4 and not any(any(rows.text(row)) for row in (start, *block))):
        return []
    # How many places were searched, and how much coincidence is then too much.
    tries = 10 if block[-1] == len(rows) - 1 and not start else 30 * min(len(rows), LONGEST_GROUP)
    hinted = chained or any(map(rows.named, block)) or rows.in_series(start, stop - 1)
    if np.prod(chances[np.array(block) - stop]) * tries > (0.05 if hinted else 1e-4):
        return []
    return list(range(block[0], block[-1] + 1))  # with any other statistic that stands among them


def _chances(cases: Floats, cells: Floats, fewest: int) -> Floats:
    """For each row of `cells`, the chance that a case would match a statistic as well. NaN for no match."""
    statistics, room = _statistics(cases), _rounding(cells)
    close = np.abs(cells - statistics[:, None]) <= room  # statistic, row, column
    close[0] |= np.abs(cells - statistics[0]) <= 1e-3 * np.abs(cells)  # totals of figures that were rounded
    close[0] |= close[1] & close[0].any(axis=1, keepdims=True)  # a row of totals may average its rates
    matched, filled = close.sum(axis=2), (~np.isnan(cells)).sum(axis=1)
    if matched.max(initial=0) < 2:
        return np.full(len(cells), np.nan)
    middle = statistics[-2] - statistics[-4]  # between the quartiles, where one far value cannot widen it
    spread = np.fmin(statistics[2], np.where(middle > 0, middle, np.nan))
    scale = np.fmax(spread, np.abs(cells - statistics[-3])) if len(cases) > 1 else np.abs(cells)
    odds = np.fmax(
        room / scale, (np.abs(cases[:LONGEST_GROUP, None] - cells) <= room).mean(axis=0) * (fewest - 1)
    )
    odds /= _independence(cases)
    odds[(odds > 0.15) | ~np.isfinite(odds) | ((np.abs(cases) > 0).sum(axis=0) < fewest)] = 1
    chances = np.fmin(np.where(close, odds, 1).prod(axis=2) * _CHOICES[filled, matched], 1)
    enough = (matched > np.maximum(filled / 2, 1)) & ((matched == filled) | (chances < 1e-3))
    enough[2:] &= matched[2:] >= 0.8 * filled  # only totals and means are mixed with other figures
    return np.asarray(np.fmin.reduce(np.where(enough, chances, np.nan)))


def _independence(cases: Floats) -> Floats:
    """How far each column is free of those before it. One that copies another proves nothing new."""
    cases = cases[:LONGEST_GROUP]
    values = np.nan_to_num(
        cases - np.nanmean(cases, axis=0)
        if len(cases) > 3 and not np.isnan(cases).all(axis=0).any()
        else cases
    )
    values = np.nan_to_num(values / np.linalg.norm(values, axis=0))
    free = np.sqrt(np.maximum(1 - np.triu(values.T @ values, 1) ** 2, 0)).min(axis=0)
    return np.asarray(free if len(cases) > 3 else (free > 1e-6) | (len(cases) == 1), float)


def _statistics(cases: Floats) -> Floats:
    """Each column's sum, mean, standard deviation, and so on to its highest value."""
    ranked, count = np.sort(cases, axis=0), (~np.isnan(cases)).sum(axis=0)
    mean = (total := np.nansum(cases, axis=0)) / count
    variances = np.nansum((cases - mean) ** 2, axis=0) / [count - 1, count]
    spreads = np.sqrt(variances)
    places = np.linspace(0, 1, 5)[:, None] * np.maximum(count - 1, 0)
    under, over = (np.take_along_axis(ranked, each(places).astype(int), 0) for each in (np.floor, np.ceil))
    quantiles = under + (over - under) * (places % 1)
    relative = [*spreads / np.sqrt(count), *spreads / mean, *100 * spreads / mean]
    return np.array(
        [total, mean, *spreads, *variances, *relative, count, quantiles[4] - quantiles[0], *quantiles]
    )


def _rounding(cells: Floats) -> Floats:
    """How far each value may be from the one that was rounded to give it."""
    leading = 10.0 ** np.floor(np.log10(np.abs(np.where(cells == 0, 1, cells))))
    units = leading / 10.0 ** np.arange(7)[:, None, None]
    steps = cells / units
    unit = np.where(np.abs(steps - np.rint(steps)) < 1e-6, units, units[-1]).max(axis=0)
    return np.asarray(0.6 * np.fmax(np.minimum(unit, 1), units[-1]))
