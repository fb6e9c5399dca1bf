"""A table on its way in: its numbers and text, the cells that were neither, and what is known so far."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...messages import Action, Notice, Question
from ...progress import report
from ..arrays import Floats, Indices, Mask, Strings, column_chunks, mask_of, spaced, spelled, take, to_arrow
from ..columns import Column, Role
from ..kinds import Kind
from ..reading import Reading
from ..table import as_text


class Guess(NamedTuple):
    role: Role
    reason: str
    kind: Kind | None = None  # None where the source settles the role

    @staticmethod
    def of(role: Role, kind: Kind) -> "Guess":
        return Guess(role, kind.value, kind)


@dataclass(frozen=True)
class Spots:
    """Some cells of the numeric columns, each with a value."""

    rows: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    slots: Indices = field(default_factory=lambda: np.empty(0, np.intp))
    values: NDArray[Any] = field(default_factory=lambda: np.empty(0))

    @staticmethod
    def joined(parts: Iterable["Spots"]) -> "Spots":
        return Spots(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def where(self, kept: Mask) -> "Spots":
        return Spots(self.rows[kept], self.slots[kept], self.values[kept])

    def within(self, rows: Mask) -> "Spots":
        """Those in the kept rows, numbered anew."""
        kept = self.where(rows[self.rows])
        return replace(kept, rows=np.cumsum(rows)[kept.rows] - 1) if len(kept.rows) else kept


@dataclass
class Draft:
    names: list[str]  # blank where there is none
    numeric: Mask
    numbers: Floats
    texts: dict[int, Any]  # by column, like the other dicts
    reading: Reading  # with the guesses so far filled in
    below: Spots = field(default_factory=Spots)  # below detection, with the stated limit or NaN
    strays: Spots = field(default_factory=Spots)  # words among numbers
    doubtful: Spots = field(default_factory=Spots)  # True for a dash, False for ND
    annotations: list[list[str]] = field(default_factory=list)  # rows that describe the columns
    roles: dict[int, Guess] = field(default_factory=dict)  # where the source settles it
    descriptions: dict[int, str] = field(default_factory=dict)
    orders: dict[int, tuple[str, ...]] = field(default_factory=dict)  # of answers on a scale
    value_labels: dict[int, Mapping[float, str]] = field(default_factory=dict)
    row_uses: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    sheet_columns: tuple[Column, ...] = ()  # once it is transposed or spread
    places: list[int | None] | None = None  # each column's in the sheet, once they have moved
    added: int = 0  # how many of the first columns are not in the sheet
    notices: list[Notice] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    unusual: list[str] = field(default_factory=list)  # a sample of what was not a bare number
    marks: set[str] = field(default_factory=set)  # the missing marks that were met
    plain: bool = False  # as in `Table`

    def settle(self, **settings: Any) -> None:
        self.reading = replace(self.reading, **settings)

    def say(self, text: str, undo: str = "", **change: Any) -> None:
        self.notices.append(Notice(text, Action(undo, change) if undo else None))

    def ask(self, text: str, setting: str, answers: dict[str, Any], likelier: Any) -> Any:
        """The user's value of `setting`. If there is none, the question is put, and `likelier` is used."""
        if getattr(self.reading, setting) is None:
            ranked = sorted(answers.items(), key=lambda answer: answer[1] != likelier)
            self.questions.append(Question(text, {label: {setting: value} for label, value in ranked}))
            self.settle(**{setting: likelier})
        return getattr(self.reading, setting)

    def slot(self, place: int) -> int:
        """A numeric column's place in `numbers`."""
        return int(self.numeric[:place].sum())

    def glance(self, places: list[int], most: int) -> Floats:
        """Some numeric columns, in up to `most` rows from end to end."""
        slots = (np.cumsum(self.numeric) - 1)[places]
        return np.asarray(self.numbers[np.ix_(spaced(len(self.numbers), most), slots)])

    def spelled(self, place: int) -> Strings:
        return (
            as_text(self.texts[place]) if place in self.texts else spelled(self.numbers[:, self.slot(place)])
        )

    def move_spots(self, move: Callable[[Spots], Spots]) -> None:
        self.below, self.strays, self.doubtful = map(move, (self.below, self.strays, self.doubtful))

    def keep_rows(self, kept: Mask) -> None:
        if kept.all():
            return
        self.numbers, self.plain = compacted(self.numbers, kept), False
        self.texts = {place: texts.filter(to_arrow(kept)) for place, texts in self.texts.items()}
        self.move_spots(lambda spots: spots.within(kept))

    def add_numbers(self, columns: dict[int, Floats]) -> None:
        """Give numbers to some columns of text."""
        was, self.numeric = self.numeric, self.numeric | mask_of(len(self.names), columns)
        slots = np.cumsum(self.numeric) - 1
        numbers = np.empty((len(self.numbers), self.numeric.sum()), order="F")
        numbers[:, slots[was]] = self.numbers
        for place, values in columns.items():
            numbers[:, slots[place]] = values
        self.numbers, self.plain = numbers, False
        self.move_spots(lambda spots: replace(spots, slots=slots[was][spots.slots]))

    def reshaped(self, names: list[str], texts: list[Strings], numbers: Floats, **known: Any) -> "Draft":
        """A draft of the same cells in another shape, with its text before its numbers."""
        numeric = np.arange(len(names)) >= len(texts)
        known.update(descriptions={}, orders={}, value_labels={}, plain=False)
        known.setdefault("places", [None] * len(names))
        return replace(
            self, names=names, numeric=numeric, numbers=numbers, texts=dict(enumerate(texts)), **known
        )

    def words(self, rows: Indices, width: int | None = None) -> NDArray[Any]:
        """The text in the first `width` columns of some ascending rows, blank where they hold a number."""
        words = np.full((len(rows), len(self.names[:width])), "", object)
        for place, cells in self.worded(rows).items():
            if place < words.shape[1]:
                words[:, place] = cells
        return words

    def worded(self, rows: Indices) -> dict[int, list[str]]:
        """As `words`, for only the columns that may have any, in their order."""
        worded = {
            place: [cell or "" for cell in as_text(take(texts, rows)).to_pylist()]
            for place, texts in self.texts.items()
        }
        if len(self.strays.rows):
            found = self.strays.where(np.isin(self.strays.rows, rows))
            places = np.flatnonzero(self.numeric)[found.slots].tolist()
            worded |= {place: [""] * len(rows) for place in set(places) - worded.keys()}
            for at, place, word in zip(np.searchsorted(rows, found.rows), places, found.values, strict=True):
                worded[place][at] = word
        return dict(sorted(worded.items()))


def compacted(numbers: Floats, rows: Mask | slice) -> Floats:
    """Some rows of a Fortran-order matrix, moved up within its own memory."""
    height, width = len(numbers[rows, :0]), numbers.shape[1]
    result = numbers.reshape(-1, order="F")[: height * width].reshape((height, width), order="F")
    for columns in column_chunks(numbers):
        report("Leaving out other rows", columns.start / width)
        result[:, columns] = numbers[rows, columns]
    return result


def excerpt(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:39].rstrip() + '…'}”"
