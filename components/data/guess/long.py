"""Long tables, with one value a row: telling them, and spreading them to one case a row."""

import math
import re
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pyarrow.compute as pc

from ...messages import Action, Question, ReadingError, counted, listed
from ..arrays import Indices, Strings, spaced, strings, take, to_numpy
from ..columns import Column, Columns
from ..kinds import Kind
from ..limits import Limits
from .draft import Draft, Guess, Spots, excerpt
from .headers import distinct

MOST_COLUMNS = 25
_VALUE = re.compile(r"(?i)(obs.?)?(value|valeur|valor|valore|wert|result|response|answer|measurement)")
_VARIABLE = re.compile(
    r"(?i)(.*[\W_])?(variable|variabile|trait|item|question|indicator|parameter|analyte|measure|metric|feature|"
    r"gene|species|taxon|compound|element|series|key|merkmal|wavelength|wavenumber)s?([\W_].*)?"
)
_CASE = re.compile(
    r"(?i)(.*[\W_])?(id|sample|subject|respondent|participant|site|country|date|time)([\W_].*)?"
)
_AS_CASES = Action("Read the rows as cases", {"form": "cases", "long_columns": ()})


@dataclass(frozen=True)
class Long:
    """The columns of a long table, by place."""

    case: tuple[int, ...]
    variable: int
    value: int


def spread(draft: Draft, columns: Columns, limits: Limits) -> Draft | None:
    reading, names = draft.reading, columns.names
    if reading.form not in (None, "long") or (reading.transpose and not reading.form):
        return None
    if reading.long_columns:
        return _spread(draft, columns, _chosen(draft, names), limits)
    if not (long := _guessed(draft, columns)):
        if reading.form:
            raise ReadingError(
                "Name the long table's columns: the case, the variable and the value.", _AS_CASES
            )
        return None
    choices = {}
    for each in (long, Long((long.variable,), long.case[0], long.value))[: 2 if len(long.case) == 1 else 1]:
        case = [names[place] for place in each.case]
        chosen = (*case, names[each.variable], names[each.value])
        choices[f"One case for each {listed(case)}"] = {"form": "long", "long_columns": chosen}
    text = (
        f"This looks like a long table, with one value a row. It was spread so that each "
        f"{excerpt(names[long.variable])} is a variable, with its values from {excerpt(names[long.value])}. "
        "What are the cases?"
    )
    if not reading.form:
        draft.questions.append(Question(text, choices | {"One case for each row": _AS_CASES.change}))
    return _spread(draft, columns, long, limits)


def _chosen(draft: Draft, names: tuple[str, ...]) -> Long:
    wanted = draft.reading.long_columns
    if len(set(wanted) & set(names)) < max(3, len(wanted)):
        text = (
            "A long table needs three of its columns: the case, the variable and the value, not "
            f"{listed(wanted)}."
        )
        raise ReadingError(text, _AS_CASES)
    *case, variable, value = map(names.index, wanted)
    if not draft.numeric[value]:
        raise ReadingError(
            f"The values of a long table are numbers, but “{wanted[-1]}” holds text.", _AS_CASES
        )
    return Long(tuple(case), variable, value)


def _guessed(draft: Draft, columns: Columns) -> Long | None:
    """One column measures, and each of its rows is another pairing of the values of other columns."""
    height = len(draft.numbers)
    if not 3 <= len(columns) <= MOST_COLUMNS or height < 6:
        return None
    measures = columns.active
    valued = [p for p, name in enumerate(columns.names) if draft.numeric[p] and _VALUE.fullmatch(name)]
    if len(measures) > 4 and not valued:
        return None
    varied = [place for place in measures if _distinct_share(draft, place) > 0.9]
    last = [
        p for p, column in enumerate(columns) if column.role == "active" or column.kind is Kind.CLASS_CODE
    ]
    if (len(varied) > 1 and not valued) or not (candidates := valued or varied or last):
        return None
    value = candidates[-1]
    if not valued and height < 20 and _distinct_share(draft, value) * height < 4:
        return None  # a few rows of a few codes pair up by chance
    codes = {p: _codes(draft, p)[0] for p, c in enumerate(columns) if p != value and c.count > 0.9 * height}
    levels = {place: int(each.max()) + 1 for place, each in codes.items()}
    keys = [place for place in codes if 1 < levels[place] <= height / 2]
    said = bool(valued) and any(_VARIABLE.fullmatch(columns[place].name) for place in keys)
    # If no other column could tell the rows of a cell apart, they are replicates.
    least = 0 if said and len(keys) == len(codes) == 2 else 0.9
    for some in (some for size in (2, 3, 4) for some in combinations(keys[:10], size)):
        if (
            not least
            <= math.prod(levels[place] for place in some) / height
            <= (100 if said else 2 * len(some))
        ):
            continue
        if (cells := _paired(*(codes[place] for place in some)).max() + 1) < height * (least if said else 1):
            continue
        variable = max(
            some, key=lambda place: _naming_variables(draft, columns[place], place, codes[place], value)
        )
        case = _paired(*(codes[place] for place in some if place != variable))
        filled = cells / ((count := case.max() + 1) * levels[variable])
        others = [place for place in measures if place != value and place not in some]
        explained = (
            place in codes and (_follows(codes[place], case) or _follows(codes[place], codes[variable]))
            for place in others
        )
        if 3 <= count <= height / 1.5 and filled >= (0.1 if said else 0.5) and (said or all(explained)):
            return Long(tuple(place for place in some if place != variable), variable, value)
    return None


def _naming_variables(
    draft: Draft, column: Column, place: int, codes: Indices, value: int
) -> tuple[object, ...]:
    """By its name; then an axis such as 650.5; then values that differ in size by it; then few levels."""
    sizes = np.nan_to_num(np.arcsinh(draft.numbers[:, draft.slot(value)]))
    means = np.bincount(codes, sizes) / np.bincount(codes)
    axis = column.role == "active" and np.ptp(draft.numbers[:, draft.slot(place)]) != len(means) - 1
    named = bool(_VARIABLE.fullmatch(column.name)), not _CASE.fullmatch(column.name)
    return *named, axis, means[codes].var() > 0.7 * sizes.var(), -len(means)


def _spread(draft: Draft, columns: Columns, long: Long, limits: Limits) -> Draft:
    case = _paired(*(_codes(draft, place)[0] for place in long.case))
    _, firsts = np.unique(case, return_index=True)
    case, firsts = np.argsort(np.argsort(firsts))[case], np.sort(firsts)  # in the file's order
    (variable, variables), slot = _codes(draft, long.variable), draft.slot(long.value)
    limits.check_shape(len(firsts), len(variables))
    # What stays the same within each case describes it.
    used = (*long.case, long.variable, long.value)
    kept = [
        p for p, c in enumerate(columns) if p not in used and c.count and _follows(_codes(draft, p)[0], case)
    ]
    measured = [place for place in kept if columns[place].role == "active"]
    worded = [*long.case, *(place for place in kept if place not in measured)]
    names, texts = [columns[p].name for p in worded], [take(draft.spelled(p), firsts) for p in worded]
    if len(long.case) > 1:
        parts = zip(*(cells.to_pylist() for cells in texts[: len(long.case)]), strict=True)
        names, texts = ["case", *names], [strings(" ".join(filter(None, each)) for each in parts), *texts]

    values, shape = draft.numbers[:, slot], (len(firsts), len(variables) + len(measured))
    cells = (variable * shape[0] + case)[known := ~np.isnan(values)]
    counts = np.bincount(cells, minlength=shape[0] * shape[1])
    numbers = (np.bincount(cells, values[known], len(counts)) / counts).reshape(shape, order="F")
    numbers[:, len(variables) :] = draft.numbers[firsts][:, [draft.slot(place) for place in measured]]
    if repeated := (counts > 1).sum():
        draft.say(
            f"In {counted(repeated, 'cell')}, a case had several values of a variable. Their mean is used."
        )

    def moved(spots: Spots) -> Spots:
        spots = spots.where(spots.slots == slot)
        spots = Spots(case[spots.rows], variable[spots.rows], spots.values)
        return spots.where(np.isnan(numbers[spots.rows, spots.slots]))

    draft.move_spots(moved)
    draft.settle(form="long", long_columns=tuple(columns[place].name for place in used), transpose=False)
    uses = dict.fromkeys(kept, Guess("group", "describes the cases")) | dict.fromkeys(
        long.case, Guess("label", "names the cases")
    )
    uses |= {long.variable: Guess("label", "names the variables"), long.value: Guess("active", "the values")}
    made = [uses.get(place, Guess("ignored", "varies within a case")) for place in range(len(columns))]
    sheet = tuple(replace(c, role=use.role, reason=use.reason) for c, use in zip(columns, made, strict=True))
    roles = {0: Guess("label", "names the cases")}
    for place in range(len(texts), len(texts) + shape[1]):
        roles[place] = Guess.of(
            "active" if place - len(texts) < len(variables) else "supplementary", Kind.NUMBERS
        )
    names = distinct(
        [*names, *(name or "" for name in variables.to_pylist()), *(columns[p].name for p in measured)]
    )
    return draft.reshaped(names, texts, numbers, roles=roles, sheet_columns=sheet)


def _codes(draft: Draft, place: int) -> tuple[Indices, Strings]:
    """Each row's level, and the levels: numbers in rising order, and text as it comes."""
    if place in draft.texts:
        levels = pc.unique(cells := draft.spelled(place))
        return to_numpy(pc.index_in(cells, value_set=levels)).astype(np.intp), levels
    values, codes = np.unique(draft.numbers[:, draft.slot(place)], return_inverse=True)
    return codes, strings(f"{value:.15g}" for value in values[:1_000_000])


def _paired(first: Indices, *others: Indices) -> Indices:
    for other in others:
        first = np.unique(first * (other.max() + 1) + other, return_inverse=True)[1]
    return first


def _follows(codes: Indices, key: Indices) -> bool:
    """Whether rows that agree in `key` agree in `codes`."""
    last = np.zeros(key.max() + 1, np.intp)
    last[key] = codes
    return bool((last[key] == codes).all())


def _distinct_share(draft: Draft, place: int) -> float:
    values = draft.numbers[spaced(len(draft.numbers), 20_000), draft.slot(place)]
    return len(np.unique(values)) / len(values)
