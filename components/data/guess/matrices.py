"""A table of correlations or covariances, whole or as one triangle."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...messages import Action, ReadingError, counted, listed
from ..arrays import Floats, Indices, strings
from ..kinds import Kind, RowUse
from ..table import Matrix
from .draft import Draft, Guess, Spots
from .headers import distinct

MOST_EXTRA = 4  # rows or columns beside the matrix, such as means and standard deviations
_AS_CASES = Action("Read the rows as cases", {"form": "cases"})


def as_matrix(draft: Draft) -> tuple[Draft, Matrix] | None:
    """The whole matrix, under a column of its names."""
    if draft.reading.form not in (None, "matrix"):
        return None
    height, width = draft.numbers.shape
    # SPSS follows each row of correlations with one of p-values and one of counts.
    if min(height, width) >= 2 and width - MOST_EXTRA <= height <= 3 * width + MOST_EXTRA:
        places = [place for place in draft.texts if not draft.numeric[place]][:2]
        choices = [[name or "" for name in draft.spelled(place).to_pylist()] for place in places]
        for labels in choices or [[""] * height]:
            if found := _found(_widened(draft) if _lacks_a_column(draft, labels) else draft, labels):
                return found
    if draft.reading.form:
        raise ReadingError("This table is not square and symmetric, so it holds no correlations.", _AS_CASES)
    return None


def _lacks_a_column(draft: Draft, labels: list[str]) -> bool:
    """Journals leave off the end column of a numbered triangle, which would hold only the diagonal."""
    count = len(labels)
    if count < 3 or not labels[-1].lstrip("(").startswith(str(count)):
        return False
    headers = [name.strip("().") for name in draft.names[-count:]]
    return (headers[-1] == str(count - 1)) or (headers[1] == "2" and headers[0] != "1")


def _widened(draft: Draft) -> Draft:
    numbers = np.c_[draft.numbers, np.full(len(draft.numbers), np.nan)]
    places: list[int | None] = [*range(len(draft.names)), None]
    return replace(
        draft, names=[*draft.names, ""], numeric=np.r_[draft.numeric, True], numbers=numbers, places=places
    )


def _found(draft: Draft, labels: list[str]) -> tuple[Draft, Matrix] | None:
    for rows, slots, named in _squares(draft, labels):
        if not _kind(draft.numbers[np.ix_(rows[:30], slots[:30])], named):
            continue
        if kind := _kind(square := draft.numbers[np.ix_(rows, slots)], named):
            if kind == "covariance" and not named:
                text = (
                    "The table is square and symmetric, so it was read as a covariance matrix. "
                    "Does it hold covariances?"
                )
                draft.ask(
                    text, "form", {"It holds covariances": "matrix", "The rows are cases": "cases"}, "matrix"
                )
            return _matrix(draft, square, rows, slots, labels, kind), kind
    return None


def _squares(draft: Draft, labels: list[str]) -> Iterator[tuple[Indices, Indices, bool]]:
    """The rows and columns that share their names, and else the largest squares at either side."""
    slots = {name: slot for slot, name in enumerate(np.array(draft.names, object)[draft.numeric]) if name}
    shared = {row: slots.pop(label) for row, label in enumerate(labels) if label in slots}
    side, width = np.arange(min(draft.numbers.shape)), draft.numbers.shape[1]
    if len(labels) == width and sum(row == slot for row, slot in shared.items()) >= max(2, width / 2):
        yield side, side, True  # though some names are spelled otherwise
    if len(shared) >= max(2, len(labels) - MOST_EXTRA) or len(shared) == width > 2:
        yield np.array(list(shared)), np.array(list(shared.values())), True
    if draft.places:  # it was widened at the end, and an upper triangle lacks its first column
        yield side, np.roll(side + width - len(side), 1), False
    for first in {0, width - len(side)} if len(side) > 2 and len(labels) <= width + MOST_EXTRA else ():
        yield side, side + first, False


def _kind(square: Floats, named: bool) -> Matrix | None:
    """Symmetric, with no entry larger than its variances allow. A unit diagonal means correlations."""
    diagonal, whole = np.diag(square), _mirrored(square)
    off = ~np.eye(len(square), dtype=bool)
    reliabilities = (diagonal < 0) & (diagonal > -1) & np.isnan(square[off]).any()  # written as (.85)
    unit = (np.isnan(diagonal) | (np.abs(diagonal - 1) < 1e-6) | reliabilities).all()
    bounds = np.sqrt(np.outer(diagonal, diagonal)) if not unit else np.ones(square.shape)
    uneven = np.abs(square - square.T)[off]
    if not np.isfinite(whole[off]).all() or not (named or whole[off].any()):
        return None
    if named and not diagonal.any() and len(square) > 3 and not (uneven > 0).any() and (whole >= 0).all():
        raise ReadingError(
            "This table holds distances between cases. Those need multidimensional scaling (PCoA), which "
            "PCA Lab does not offer. Give it the measurements that they were computed from.",
            _AS_CASES,
        )
    if (uneven > 0.011 * bounds[off]).any() or not (np.abs(whole) <= 1.001 * bounds)[off].all():
        return None
    if unit:
        return "correlation" if named or (whole[off] % 1 != 0).any() else None
    return "covariance" if (diagonal > 0).all() and (named or np.ptp(whole) > 0) else None


def _mirrored(square: Floats) -> Floats:
    """Some programs write zeros in the half that they leave out."""
    for half in (np.triu_indices(len(square), 1), np.tril_indices(len(square), -1)):
        if len(square) > 3 and not square[half].any() and square.T[half].all():
            square[half] = np.nan
    return np.where(np.isnan(square), square.T, np.where(np.isnan(square.T), square, (square + square.T) / 2))


def _matrix(
    draft: Draft, square: Floats, rows: Indices, slots: Indices, labels: list[str], kind: Matrix
) -> Draft:
    numbers = np.asfortranarray(_mirrored(square))
    if kind == "correlation":
        np.fill_diagonal(numbers, 1)
    headers = np.array(draft.names, object)[draft.numeric][slots].tolist()
    numbered = not any(letter.isalpha() for header in headers for letter in header)
    names = distinct(
        (labels[row] or header) if numbered else (header or labels[row])
        for row, header in zip(rows, headers, strict=True)
    )
    extra = len(draft.numbers) - len(rows), draft.numbers.shape[1] - len(slots)
    others = [counted(count, noun) for count, noun in zip(extra, ("row", "column"), strict=True) if count]
    beside = f" Left out beside it: {listed(others)}." if others else ""
    draft.say(
        f"Read as a {kind} matrix of {len(names):,} variables.{beside}",
        _AS_CASES.label,
        **_AS_CASES.change,
    )
    draft.row_uses[np.delete(np.flatnonzero(draft.row_uses == RowUse.DATA), rows)] = RowUse.NOTE
    draft.settle(form="matrix", transpose=False)
    draft.move_spots(lambda _: Spots())
    roles = {0: Guess("label", "names the variables")} | dict.fromkeys(
        range(1, len(names) + 1), Guess.of("active", Kind.NUMBERS)
    )
    places = [next(iter(draft.texts), None), *np.flatnonzero(draft.numeric)[slots].tolist()]
    if draft.places:
        places = [None if place is None else draft.places[place] for place in places]
    corner = "variable" if "variable" not in names else ""
    return draft.reshaped([corner, *names], [strings(names)], numbers, roles=roles, places=places)
