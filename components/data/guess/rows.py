"""The rows among and below the cases that are no cases: comments, totals, notes and further tables."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...messages import Action, Notice, UserError, counted, listed
from ..arrays import Floats, Indices, Mask, matches, occurs, spaced
from ..reading import Reading
from .blocks import Row
from .draft import Draft
from .grid import SPACES
from .headers import shape_of
from .layout import Layout

LONGEST_FOOT = 200
_SUM = "totals?|totaux|totale|totaal|sum|summe|somme|suma|gesamt|insgesamt|合计|合計|итого"
TOTAL = rf"(grand |sub-? ?|column )?({_SUM})"
_SUMMARY = re.compile(
    rf"(?i)({TOTAL}|mean|average|avg|overall|median|moyenne|mittelwert|promedio|st\.? ?dev|"
    r"standard deviation)\W*(\(.*\))?"
)
# These also name cases, as SD does a state, so they count only when set apart or beside another summary.
_MAYBE_SUMMARY = re.compile(
    rf"(?i)(min(imum)?|max(imum)?|n|count|sd|std|variance|se|sem|cv|range|all)\W*(\(.*\))?|{TOTAL}\b.*"
)
_NOTE = re.compile(r"(?i).*\D:.*|(sources?|notes?|generated|exported|printed|page|rows|records)\b.*|[*©(].*")


def keep_cases(draft: Draft, kinds: NDArray[np.uint8], layout: Layout, reading: Reading) -> None:
    """Take every other row out of `draft`, and say so."""
    kept = kinds < Row.COMMENT
    notes = np.flatnonzero(kinds == Row.COMMENT).tolist()
    if draft.numeric.any():
        _without_headers(draft, kinds, kept, layout, reading)
        foot, totals = _foot(draft, kinds, kept, reading)
        kept[foot + totals] = False
        if not reading.keep_totals:
            totals += _subtotals(draft, kept)
            kept[totals] = False
        notes = [row for row in notes + foot if kinds[row] != Row.BLANK]
        if totals:
            keep = Action("Keep as cases", {"keep_totals": True})
            text = f"Skipped {counted(len(totals), 'row')} of totals or averages{_quoted(draft, totals)}."
            draft.notices.append(Notice(text, keep))
    if notes:
        draft.notices.append(Notice(f"Skipped {counted(len(notes), 'row')} of notes{_quoted(draft, notes)}."))
    _report_uneven(draft, kinds, kept, layout.start, reading.delimiter == SPACES)
    draft.keep_rows(kept)


def _without_headers(
    draft: Draft, kinds: NDArray[np.uint8], kept: Mask, layout: Layout, reading: Reading
) -> None:
    """Rows of words: the header again, the header of another table, or a description of each column."""
    width = draft.numbers.shape[1]
    rows, strays = np.unique(draft.strays.rows, return_counts=True)
    wordy = rows[strays > width / 2]
    rows = np.union1d(wordy, _numeric_headers(draft, layout))
    titles = {above[0] for above in layout.above}
    for row, words in zip(rows.tolist(), draft.words(rows), strict=True):
        said = [word for word in words[draft.numeric] if word]
        again = row not in wordy or set(said) <= set(layout.header)
        gap = _gap_above(kinds, row)
        top = row - len(gap)
        titled = set(draft.words(gap)[:, 0]) - titles - {""} if again and Row.BLANK in kinds[gap] else set()
        fresh = not again and len(set(said)) == len(said) > 1 and (kinds[gap] > Row.EMPTY).any()
        if (titled or fresh) and top and (kinds[row + 1 :] < Row.EMPTY).any():
            kept[top:], kinds[top:] = False, Row.BLANK
            number = layout.start + row + 1
            draft.notices.append(Notice(f"Another table starts at row {number:,}. Only the first was read."))
            return
        if again:
            kept[row] = False
        elif kinds[row] == Row.EMPTY and (reading.transpose or 1 < len(set(said)) <= width / 2):
            kept[row] = False
            draft.annotations.append(words.tolist())


def _gap_above(kinds: NDArray[np.uint8], row: int) -> Indices:
    """The rows without numbers that come just before `row`."""
    top = row
    while top > max(row - LONGEST_FOOT, 0) and kinds[top - 1] >= Row.EMPTY:
        top -= 1
    return np.arange(top, row)


def _numeric_headers(draft: Draft, layout: Layout) -> Indices:
    try:
        header = np.array([layout.header[place] for place in np.flatnonzero(draft.numeric)[-20:]], float)
    except ValueError:
        return np.empty(0, np.intp)
    rows = np.flatnonzero(draft.numbers[:, -1] == header[-1])
    rows = rows[(draft.numbers[rows, -len(header) :] == header).all(axis=1)]
    named = (draft.words(rows)[:, ~draft.numeric] == np.array(layout.header, object)[~draft.numeric]).all(
        axis=1
    )
    return np.asarray(rows[named & (header.max() > 100 or not draft.numeric.all())])


def _foot(
    draft: Draft, kinds: NDArray[np.uint8], kept: Mask, reading: Reading
) -> tuple[list[int], list[int]]:
    """The notes and the totals below the last case."""
    rows = np.flatnonzero(kept)
    if len(rows) < 3:
        return [], []
    rows = np.r_[rows[0], rows[1:][-LONGEST_FOOT:]]
    labels = [_first(words) for words in draft.words(rows)]
    notes, totals = list[int](), list[int]()
    for index in range(len(rows) - 1, 1, -1):
        row, label = int(rows[index]), labels[index]
        apart = (kinds[_gap_above(kinds, row)] > Row.EMPTY).any() and kinds[rows[1] - 1] < Row.EMPTY
        sparse = np.isfinite(draft.numbers[row]).mean() <= 0.5 or kinds[row] == Row.LONG
        among_totals = apart or totals or any(map(_SUMMARY.fullmatch, labels[max(index - 4, 1) : index]))
        empty, wordy = kinds[row] == Row.EMPTY, label.count(" ") > labels[0].count(" ") + 1
        if shape_of(label) == shape_of(labels[0]) and (label or empty):
            break
        if label and not empty and labels.count(label) > 1:
            break  # a group, such as the grade Average
        if empty and not (apart or wordy or _NOTE.fullmatch(label) or draft.numeric[0]):
            break  # a case without values
        if empty or (sparse and label and (apart or _NOTE.fullmatch(label))):
            notes.append(row)
        elif not reading.keep_totals and (
            _SUMMARY.fullmatch(label)
            or (among_totals and _MAYBE_SUMMARY.fullmatch(label))
            or _adds_up(draft.numbers, row, kept[:row])
        ):
            totals.append(row)
        else:
            break
    return notes, totals


def _subtotals(draft: Draft, kept: Mask) -> list[int]:
    """Rows named as totals, wherever they stand, if they do add up the rows above them or all the others."""
    named = np.zeros(len(kept), bool)
    for texts in list(draft.texts.values())[:2]:
        if occurs(texts, _SUM):
            named |= matches(texts, rf"(.* )?{TOTAL}([ :].*)?")
    totals, start, cases = [], 0, kept & ~named
    for row in np.flatnonzero(named & kept)[:10_000].tolist():
        section = _adds_up(draft.numbers[start:], row - start, cases[start:row], fewest=1)
        if section or (named.sum() < LONGEST_FOOT and _adds_up(draft.numbers, row, cases)):
            totals.append(row)
        start = row
    return totals


def _adds_up(numbers: Floats, row: int, others: Mask, fewest: int = 4) -> bool:
    columns = spaced(numbers.shape[1], 10)
    total = numbers[row, columns]
    glance = np.abs(numbers[np.ix_(np.flatnonzero(others[:1000]), columns)])
    if len(glance) < fewest or (len(glance) > 100 and not (np.abs(total) > np.fmax.reduce(glance)).any()):
        return False
    with np.errstate(invalid="ignore", over="ignore"):
        sums = np.array([np.nansum(numbers[: len(others), column], where=others) for column in columns])
    agree = np.isclose(total, sums, rtol=1e-3, atol=0) & (total != 0)
    if fewest > 1:  # in sparse counts, a case can equal the only other one
        agree &= (glance > 0).sum(axis=0) > 2
    return bool(agree.sum() >= 2 and agree.sum() > np.isfinite(total).sum() / 2)


def _report_uneven(draft: Draft, kinds: NDArray[np.uint8], kept: Mask, start: int, spaces: bool) -> None:
    """With white space between cells, a short row does not show which of its numbers is missing."""
    astray = (kinds == Row.LONG) | ((kinds == Row.SHORT) & (spaces and draft.numeric[-1]))
    if len(rows := np.flatnonzero(kept & astray)):
        fault = f"{_numbered(rows + start)} {'more or fewer' if spaces else 'more'} cells than the header."
        if len(rows) > max(1, 0.05 * kept.sum()):
            remedy = "Write NA in empty cells" if spaces else "Quote the cells that hold the delimiter"
            raise UserError(f"{fault} {remedy}, or choose another delimiter.")
        draft.notices.append(Notice(f"{fault} Left out, as the values may be in the wrong columns."))
        kept[rows] = False
    if len(rows := np.flatnonzero(kept & (kinds == Row.SHORT))):
        draft.notices.append(Notice(f"{_numbered(rows + start)} too few cells. The rest count as missing."))


def _numbered(rows: Indices) -> str:
    numbers = [f"{row + 1:,}" for row in rows[:3]] + [""] * (len(rows) - 3)
    return f"Row {numbers[0]} has" if len(rows) == 1 else f"Rows {listed(numbers, 3)} have"


def _first(words: Any) -> str:
    return next((word for word in words if word), "")


def _quoted(draft: Draft, rows: list[int]) -> str:
    label = _first(draft.words(np.array([min(rows)]))[0])
    return f" ({excerpt(label)})" if label else ""


def excerpt(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39].rstrip() + '…'}”"
