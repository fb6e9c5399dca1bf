"""The names of the columns: from one header row, from several, or from a row of numbers."""

import re
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from ..arrays import Floats, Mask, ordered

_UNIT = re.compile(
    r"[(\[].*[)\]]|\S{1,6}/\S{1,6}|.*[%°$€£].{0,2}|[kcmµμn]?(g|m|l|L|s|mol|M|V|W|Pa|Hz)[23²³]?|-|pp[mbt]|"
    r"units?|years?|days?|min|h|deg|count|percent|per .*|USD|EUR"
)


def names_from(
    rows: dict[int, list[str]], candidates: list[int], numeric: Mask
) -> tuple[int, list[str], set[int]]:
    """The row that best names the columns (-1 for none), the names, and the rows that they came from."""
    candidates = [row for row in candidates if row in rows]
    if not candidates:
        return -1, [], set()
    levels = [rows[row] for row in candidates]
    if len(levels) > 1 and all(len(set(level[1:])) <= len(level) / 2 and all(level[1:]) for level in levels):
        joined = [" ".join(cells) for cells in zip(*levels, strict=False)]
        if len(set(joined)) == len(joined) == len(numeric):  # the levels of a MultiIndex
            return (
                candidates[-1],
                [levels[0][0] if levels[0][0] == levels[-1][0] else "", *joined[1:]],
                set(candidates),
            )
    chosen = max(candidates, key=lambda row: _merit(rows[row], numeric)) if candidates[1:] else candidates[0]
    if chosen + 1 in candidates and _completes(rows[chosen], rows[chosen + 1]):
        chosen += 1
    names, used = list(rows[chosen]), {chosen}
    upper = rows.get(chosen - 1, [])
    # A heading merged over several columns, or down over two rows, is written only in its first cell.
    if len(upper) == len(names) and sum(map(bool, upper)) > 1:
        if len(set(filter(None, names))) < sum(map(bool, names)):
            upper = list(accumulate(upper, _filled_in))
            names = [_joined(cells) for cells in zip(upper, names, strict=True)]
            used.add(chosen - 1)
        names = [name or above for name, above in zip(names, upper, strict=True)]
    while names and not names[-1]:
        names.pop()
    return chosen, names, used


@np.errstate(all="ignore")
def numbers_name_columns(row: Floats, below: Floats, corner: bool) -> bool:
    """Whether `row` holds wavelengths, years or maturities rather than a case like those `below`.

    `corner` says that its first cell, or another, is no number where a case would have one.
    """
    if len(row) < 2 or not np.isfinite(row).all() or len(np.unique(row)) < 0.9 * len(row):
        return False
    steps, whole = np.diff(row), bool((row == np.rint(row)).all())
    low, high, rises = np.fmin.reduce(below), np.fmax.reduce(below), np.diff(below)
    far = np.mean((row < low - (high - low)) | (row > high + (high - low)))
    outside = ((row < low) | (row > high)).all() and len(below) > 5
    alone_ordered = np.mean(~(rises < 0).any(axis=1) | ~(rises > 0).any(axis=1)) <= 0.2
    alone_whole = whole and np.mean(below % 1 > 0) > 0.5
    alone_even = len(row) > 2 and evenly_spaced(row) and evenly_spaced(below).mean() < 0.2
    if not ordered(row):
        return bool((corner and (far > 0.5 or alone_whole)) or (alone_whole and far > 0.7 and len(row) > 3))
    rounded = np.allclose(row * 12, np.rint(row * 12), rtol=0, atol=0.01)  # halves, quarters, months
    years = whole and row.min() >= 1900 and row.max() <= 2100 and (far > 0 or np.abs(steps).max() <= 10)
    counting = row[0] in (0, 1) and (steps == 1).all()
    # Each sign, with the fewest numbers that make it more than chance.
    signs = [
        (corner or years or (counting and alone_whole), 2),
        (counting and alone_even, 3 + row[0]),
        (far >= 0.5 and len(below) > 3 and (rounded or alone_even or alone_ordered), 3),
        ((outside and whole and alone_ordered) or (alone_even and alone_whole), 4),
        (alone_even, 6),
        (alone_whole or alone_ordered, 8),
    ]
    return any(sign and len(row) >= fewest for sign, fewest in signs)


def evenly_spaced(rows: Floats) -> Mask:
    with np.errstate(invalid="ignore"):
        steps = np.diff(rows)
    return np.asarray(np.isclose(steps, steps[..., :1], rtol=0.01).all(axis=-1))


def distinct(names: Iterable[str]) -> list[str]:
    """A blank name becomes "Column 3", and a repeated one "mass (2)"."""
    if not all(given := list(names)):
        given = [name or f"Column {place}" for place, name in enumerate(given, 1)]
    taken, repeats = set(given), dict[str, int]()
    if len(taken) == len(given):
        return given
    for place, name in enumerate(given):
        if name in repeats:
            while given[place] in taken:
                repeats[name] += 1
                given[place] = f"{name} ({repeats[name]})"
            taken.add(given[place])
        repeats.setdefault(name, 1)
    return given


def shape_of(label: str) -> str:
    """The same for labels of one series, such as S9 and S10, or two dates."""
    return re.sub(r"\d+", "0", label)


def _joined(cells: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(filter(None, cells)))  # a cell merged downward is in both rows


def _filled_in(last: str, cell: str) -> str:
    return cell or last


def _completes(upper: list[str], lower: list[str]) -> bool:
    """Whether two rows of repeated names tell the columns apart together, as a MultiIndex does."""
    pairs = set(zip(upper, lower, strict=False))
    return len(pairs) == len(upper) > max(len(set(upper)), len(set(lower))) and not mostly_units(lower)


def mostly_units(cells: list[str]) -> bool:
    return sum(bool(_UNIT.fullmatch(cell)) for cell in cells[:50]) > len(cells[:50]) / 2


def _merit(cells: list[str], numeric: Mask) -> tuple[bool, int, int, int, float]:
    names = [cell for cell, wanted in zip(cells, numeric, strict=False) if wanted and cell]
    varied = len(set(names)) if len(set(names)) > len(names) / 2 else 0
    return (
        not mostly_units(names),
        varied,
        len(names),
        sum(map(bool, cells)),
        -len("".join(names)) if varied else 0,
    )
