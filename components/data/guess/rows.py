"""The rows among and below the cases that are no cases. Each rule marks some, in the order of `RULES`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...messages import Question, ReadingError, counted, listed
from ..arrays import Indices, Mask, to_numpy
from ..kinds import RowUse
from ..table import as_text
from .blocks import Row
from .draft import Draft, excerpt
from .grid import SPACES
from .headers import shape_of
from .layout import Layout
from .summaries import TOTAL, Rows, summary_rows, unproved

LONGEST_FOOT, MOST_UNDONE = 200, 1000
LONGEST_SEARCHED = 20_000  # a longer table with no header, such as a DataFrame, is searched only at its foot
_NOTE = re.compile(r"(?i).*\D:.*|(sources?|notes?|generated|exported|printed|page|rows|records)\b.*|[*©(].*")
_COUNTER = re.compile(
    r"__[a-z]\w+|N_(unmapped|multimapping|noFeature|ambiguous)|no_feature|ambiguous|too_low_aQual|"
    r"not_aligned|alignment_not_unique"
)


@dataclass
class Body:
    """The rows from the first case on, less the blank ones."""

    draft: Draft
    layout: Layout
    kinds: NDArray[np.uint8]  # each a `Row`
    places: Indices  # in the sheet
    uses: NDArray[np.uint8]  # each a `RowUse`

    @property
    def cases(self) -> Indices:
        return np.flatnonzero(self.uses == RowUse.DATA)

    def labels(self, rows: Indices) -> list[str]:
        columns = self.draft.worded(rows).values()
        return [next((cells[at] for cells in columns if cells[at]), "") for at in range(len(rows))]

    def gap_above(self, row: int) -> tuple[Indices, bool]:
        """The rows without numbers just above `row`, and whether a blank or a comment is among them."""
        top = row
        while top > max(row - LONGEST_FOOT, 0) and self.kinds[top - 1] >= Row.EMPTY:
            top -= 1
        blank = top > 0 and self.places[row] - self.places[top - 1] > row - top + 1
        return np.arange(top, row), bool(blank or Row.COMMENT in self.kinds[top:row])

    def mark(self, rows: Indices | list[int] | slice, use: RowUse) -> None:
        """The user's choice of rows beats every guess."""
        rows = np.arange(len(self.uses))[rows] if isinstance(rows, slice) else np.asarray(rows, np.intp)
        if kept := self.draft.reading.keep_rows:
            rows = rows[~np.isin(self.places[rows] + 1, kept)]
        self.uses[rows[self.uses[rows] == RowUse.DATA]] = use

    def setting(self, name: str, rows: Indices) -> dict[str, tuple[int, ...]]:
        """The change that adds `rows` to those kept or skipped."""
        return {name: (*getattr(self.draft.reading, name), *(self.places[rows[:MOST_UNDONE]] + 1).tolist())}


def keep_cases(draft: Draft, kinds: NDArray[np.uint8], layout: Layout) -> None:
    """Take every other row out of `draft`, and say so."""
    written = np.flatnonzero(kinds != Row.BLANK)
    body = Body(draft, layout, kinds[written], written + layout.start, np.zeros(len(written), np.uint8))
    for rule in RULES if draft.numeric.any() else (chosen, comments, uneven):
        rule(body)
    for use, what in ((RowUse.SUMMARY, "totals or other summaries"), (RowUse.NOTE, "notes")):
        if len(rows := np.flatnonzero(body.uses == use)):
            names = listed([excerpt(name) for name in dict.fromkeys(body.labels(rows[:3])) if name])
            text = f"Skipped {counted(len(rows), 'row')} of {what}{f' ({names})' if names else ''}."
            undo = {"keep_totals": True} if use is RowUse.SUMMARY else body.setting("keep_rows", rows)
            draft.say(text, "Keep as cases", **undo)
    draft.row_uses = np.full(layout.start + len(kinds), RowUse.BLANK, np.uint8)
    draft.row_uses[body.places] = body.uses
    draft.row_uses[list(layout.uses)] = list(layout.uses.values())
    draft.keep_rows(body.uses == RowUse.DATA)


def chosen(body: Body) -> None:
    """Those that the user skips, and those between a case that the user keeps and the other cases."""
    for rows, use in ((body.draft.reading.skip_rows, RowUse.SKIPPED), (body.layout.uses, RowUse.TITLE)):
        places = np.array(list(rows), float) - (1 if use is RowUse.SKIPPED else 0)
        if len(places):
            body.mark(np.flatnonzero(np.isin(body.places, places)), use)


def comments(body: Body) -> None:
    body.mark(np.flatnonzero(body.kinds == Row.COMMENT), RowUse.NOTE)


def rows_of_words(body: Body) -> None:
    """The header again, the header of another table, or a description of each column."""
    draft, width = body.draft, body.draft.numbers.shape[1]
    rows, strays = np.unique(draft.strays.rows, return_counts=True)
    wordy = rows[strays > width / 2]
    rows = np.union1d(wordy, _numeric_headers(draft, body.layout))[:100_000]
    if not len(rows):
        return None
    titles = {above[0] for above in body.layout.above}
    for row, words in zip(rows.tolist(), draft.words(rows), strict=True):
        said = [word for word in words[draft.numeric] if word]
        again = row not in wordy or set(said) <= set(body.layout.header)
        if body.uses[row] != RowUse.DATA and not again:
            continue
        gap, apart = body.gap_above(row)
        titled = again and apart and set(draft.words(gap)[:, 0]) - titles - {""}
        fresh = apart and not again and len(set(said)) == len(said) > 1
        if (titled or fresh) and (body.kinds[row + 1 :] < Row.EMPTY).any():
            body.uses[gap] = RowUse.DATA
            body.mark(slice(row - len(gap), None), RowUse.ANOTHER_TABLE)
            number = int(body.places[row]) + 1
            text = f"Another table starts at row {number:,}. Only the first was read."
            return draft.say(text, "Read that one", header_row=number)
        if again:
            body.mark([row], RowUse.HEADER)
        elif body.kinds[row] == Row.EMPTY and (draft.reading.transpose or 1 < len(set(said)) <= width / 2):
            body.mark([row], RowUse.ANNOTATION)
            draft.annotations.append(words.tolist())
    return None


def notes_below(body: Body) -> None:
    """Last rows with few numbers or none, that stand apart or read like sentences."""
    if len(rows := body.cases) < 3:
        return
    rows = np.r_[rows[0], rows[2:][-LONGEST_FOOT:]]
    draft, spaced_out = body.draft, body.gap_above(int(rows[1]))[1] and len(rows) > 2
    for row in rows[:0:-1].tolist():
        empty = body.kinds[row] == Row.EMPTY
        if not (empty or body.kinds[row] == Row.LONG or np.isfinite(draft.numbers[row]).mean() <= 0.5):
            return
        (first, label), apart = (
            body.labels(np.array([rows[0], row])),
            body.gap_above(row)[1] and not spaced_out,
        )
        wordy = label.count(" ") > first.count(" ") + 1
        noted = apart or _NOTE.fullmatch(label) or (empty and (wordy or draft.numeric[0]))
        if shape_of(label) == shape_of(first) or not (noted and (label or empty)):
            return
        body.mark([row], RowUse.NOTE)


def counters(body: Body) -> None:
    """HTSeq and STAR count the reads that belong to no gene in a few rows at one end."""
    if body.draft.texts and not body.draft.reading.keep_totals and len(rows := body.cases) > 10:
        ends = np.r_[rows[:5], rows[-5:]]
        found = np.array([bool(_COUNTER.fullmatch(label)) for label in body.labels(ends)])
        if 1 < found.sum() <= 5:
            body.mark(ends[found], RowUse.SUMMARY)


def summaries(body: Body) -> None:
    draft = body.draft
    if draft.reading.keep_totals:
        return
    words: Callable[[int], list[str]] = cache(lambda row: draft.words(np.array([row]), 50)[0].tolist())
    in_series = any(map(_one_series, draft.texts.values()))
    labelled = bool(draft.texts or len(draft.strays.rows)) and not in_series
    everywhere = not in_series and bool(body.layout.uses or (labelled and len(body.uses) <= LONGEST_SEARCHED))
    searched = Rows(draft.numbers, body.cases, words, partial(_namesakes, draft))
    body.mark(summary_rows(searched, everywhere), RowUse.SUMMARY)
    rest = Rows(draft.numbers, body.cases, words)
    doubts = unproved(rest) | dict.fromkeys(_after_summaries(body, rest), True) if labelled else {}
    for row, outweighs in doubts.items():
        if body.places[row] + 1 in draft.reading.keep_rows:
            continue
        rows = np.array([row])
        choices = [
            ("It is a case", body.setting("keep_rows", rows)),
            ("Skip it", body.setting("skip_rows", rows)),
        ]
        text = (
            f"The row {excerpt(body.labels(rows)[0])} looks like a summary, but it is not the sum or the "
            "mean of the other rows. Is it a case?"
        )
        draft.questions.append(Question(text, dict(choices[::-1] if outweighs else choices)))
        if outweighs:
            body.mark(rows, RowUse.SKIPPED)


def _after_summaries(body: Body, cases: Rows) -> list[int]:
    """A few last rows under a table's only summaries are further statistics, such as an LSD."""
    summed = np.flatnonzero(body.uses == RowUse.SUMMARY)
    if not len(summed) or body.draft.reading.keep_inner_summaries:
        return []
    above, after = (cases.rows < summed[0]).sum(), np.flatnonzero(cases.rows > summed[-1]).tolist()
    if len(after) > min(3, above / 3) or above + len(after) < len(cases):
        return []
    return [int(cases.rows[at]) for at in after if not cases.in_series(at, 0)]


def inner_summaries(body: Body) -> None:
    """Settings of version 1 number the cases with these rows among them."""
    if body.draft.reading.keep_inner_summaries and len(cases := body.cases):
        rows = np.flatnonzero(body.uses[: cases[-1]] == RowUse.SUMMARY)
        totals = [any(map(TOTAL.fullmatch, words)) for words in body.draft.words(rows)]
        body.uses[rows[~np.array(totals, bool)]] = RowUse.DATA


def uneven(body: Body) -> None:
    """With white space between cells, a short row does not show which of its numbers is missing."""
    draft, spaces = body.draft, body.draft.reading.delimiter == SPACES
    astray = (body.kinds == Row.LONG) | ((body.kinds == Row.SHORT) & (spaces and draft.numeric[-1]))
    body.mark(np.flatnonzero(astray), RowUse.UNEVEN)
    if len(rows := np.flatnonzero(body.uses == RowUse.UNEVEN)):
        fault = f"{_numbered(body, rows)} {'more or fewer' if spaces else 'more'} cells than the header."
        if len(rows) > max(1, 0.05 * (len(rows) + len(body.cases))):
            remedy = "Write NA in empty cells" if spaces else "Quote the cells that hold the delimiter"
            raise ReadingError(f"{fault} {remedy}, or choose another delimiter.")
        text = f"{fault} Left out, as the values may be in the wrong columns."
        draft.say(text, "Keep as cases", **body.setting("keep_rows", rows))
    if len(rows := np.flatnonzero((body.uses == RowUse.DATA) & (body.kinds == Row.SHORT))):
        draft.say(f"{_numbered(body, rows)} too few cells. The rest count as missing.")


# Notes may stand above the summaries as well as below them.
RULES = (
    chosen,
    comments,
    rows_of_words,
    notes_below,
    counters,
    summaries,
    notes_below,
    inner_summaries,
    uneven,
)


def _namesakes(draft: Draft, row: int) -> Iterator[Mask]:
    for texts in list(draft.texts.values())[:3]:
        if texts[row].is_valid:
            yield to_numpy(pc.equal(texts, texts[row]), null=False)


def _one_series(texts: Any) -> bool:
    """Whether the labels at both ends are all like S1 and S2, which leaves no room for a summary."""
    ends = [as_text(texts[:1000]), as_text(texts[-1000:])]
    shapes = (pc.replace_substring_regex(end, r"\d+", "0") for end in ends)
    return len(pc.unique(ends[0])) == len(ends[0]) and all(len(pc.unique(shape)) == 1 for shape in shapes)


def _numeric_headers(draft: Draft, layout: Layout) -> Indices:
    try:
        header = np.array([layout.header[place] for place in np.flatnonzero(draft.numeric)[-20:]], float)
    except ValueError:
        return np.empty(0, np.intp)
    if not len(rows := np.flatnonzero(draft.numbers[:, -1] == header[-1])):
        return rows
    rows = rows[(draft.numbers[rows, -len(header) :] == header).all(axis=1)]
    same = draft.words(rows)[:, ~draft.numeric] == np.array(layout.header, object)[~draft.numeric]
    return np.asarray(rows[same.all(axis=1) & (header.max() > 100 or not draft.numeric.all())])


def _numbered(body: Body, rows: Indices) -> str:
    numbers = [f"{place + 1:,}" for place in body.places[rows[:3]]] + [""] * (len(rows) - 3)
    return f"Row {numbers[0]} has" if len(rows) == 1 else f"Rows {listed(numbers, 3)} have"
