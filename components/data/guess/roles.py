"""A guess at each column's role, with its reason."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Notice, listed
from ..arrays import Mask, matches, sampled, spaced
from ..cells import Cells
from ..profile import Profile
from ..table import Role, as_text
from .codes import CLASS_CODE, find_codes

Guess = tuple[Role, str]

MOST_GROUPS = 30
EMPTY, MOSTLY_EMPTY, CONSTANT, ALL_LOW = "empty", "mostly empty", "constant", "all below detection"
MIXED = "numbers mixed with text"
BESIDE_SERIES, LEAST_SERIES = "a named column beside a numbered series", 50
# By how a reason starts: what a notice says of one such column, and of several.
_CAUSES = {
    **{state: (f"is {state}", f"are {state}") for state in (EMPTY, MOSTLY_EMPTY, CONSTANT, ALL_LOW)},
    **{kind: (f"holds {kind}", f"hold {kind}") for kind in ("dates", "years")},
    "an identifier": ("looks like an identifier", "look like identifiers"),
    "an axis": ("looks like an axis", "look like axes"),
    CLASS_CODE: ("looks like a class code", "look like class codes"),
    BESIDE_SERIES: ("stands beside a numbered series", "stand beside a numbered series"),
    MIXED: (
        "mixes numbers with text or another decimal mark",
        "mix numbers with text or another decimal mark",
    ),
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}([ t].*)?|\d{{4}}[-/ ]?[qm]\d\d?|\d{{4}}[-/]\d\d|\d\d?:\d\d.*|"
    rf"(\d\d?[- ])?{_MONTH}[- .,]+\d[\d, ]*"
)
_NEARLY_NUMBER = r"[-+]?\d[\d.,]*[.,]\d+ ?[^\d.,]{0,8}|\d+ [^\d]{1,6}"


@dataclass(frozen=True)
class _Naming:
    """A column that tells cases apart, or groups of them."""

    reason: str
    levels: int
    count: int
    rank: int  # names make better labels than dates, and dates than numbers

    @property
    def grouping(self) -> bool:
        return self.levels <= min(MOST_GROUPS, max(self.count / 2, min(self.count - 2, 3)))


def guess_roles(cells: Cells, profile: Profile) -> list[Guess]:
    places = np.flatnonzero(cells.numeric).tolist()
    guesses: list[Guess] = [("active", "numbers")] * len(cells.names)
    naming: dict[int, _Naming] = {}
    for place, texts in cells.texts.items():
        if not cells.numeric[place]:
            naming[place] = _text(texts)
    for slot, reason in (unusable := _unusable(cells, profile)).items():
        guesses[places[slot]] = ("ignored", reason)

    varied = ~np.isin(np.arange(len(places)), list(unusable)) & ~np.isin(places, list(cells.roles))
    names, padded = [cells.names[place] for place in places], np.isin(places, list(cells.texts))
    labelled = any(not column.grouping for column in naming.values())
    codes = find_codes(cells.numbers, names, profile, varied, padded, labelled)
    if _row_names(cells, profile, varied):
        codes.setdefault(0, "an identifier")
    for slot, code in codes.items():
        values = cells.numbers[spaced(len(cells.numbers), 20_000), slot]
        values = values[~np.isnan(values)]
        naming[places[slot]] = _Naming(
            code, len(np.unique(values)), len(values), 2 if code in ("dates", "years") else 3
        )

    for place, column in naming.items():
        if column.levels < 2 <= len(cells.numbers):
            guesses[place] = ("ignored", "the same throughout" if column.levels else EMPTY)
        elif column.grouping or column.reason == CLASS_CODE:
            guesses[place] = ("group", f"{column.reason} with {column.levels} values")
        else:
            guesses[place] = ("ignored", f"{column.reason}, with too many values for a group")
    full = [p for p, column in naming.items() if guesses[p][0] == "ignored" and column.levels > 1]
    full = [p for p in full if p not in cells.roles and _present(cells, profile, p) > len(cells.numbers) / 2]
    if full and all(role != "label" for role, _ in cells.roles.values()):
        best = min(full, key=lambda p: (naming[p].levels <= naming[p].count / 2, naming[p].rank, p))
        guesses[best] = ("label", naming[best].reason if naming[best].rank else "text that names the cases")
    for place in _beside_a_series(cells.names, guesses):
        guesses[place] = ("supplementary", BESIDE_SERIES)
    for place, guess in cells.roles.items():
        guesses[place] = guess
    return guesses


def role_notices(names: list[str], guesses: list[Guess], cells: Cells, margins: set[int]) -> list[Notice]:
    """What holds numbers, or nearly, and yet takes no part."""
    groups: dict[str, list[str]] = {}
    for place, (role, reason) in enumerate(guesses):
        if role == "active" or place in cells.roles or place in margins:
            continue
        evident = role == "label" and (not cells.names[place] or (place == 0 and reason != "an identifier"))
        if reason.startswith(MIXED) or (cells.numeric[place] and not evident):
            for cause in filter(reason.startswith, _CAUSES):
                groups.setdefault(cause, []).append(f"“{names[place]}”")
    clauses = [f"{listed(group, 4)} {_CAUSES[cause][len(group) > 1]}" for cause, group in groups.items()]
    several = sum(map(len, groups.values())) > 1
    text = f"{listed(clauses, len(clauses))}, so {'they are' if several else 'it is'} not fitted."
    return [Notice(text)] if clauses else []


def _beside_a_series(names: list[str], guesses: list[Guess]) -> list[int]:
    """A few named columns at the ends of a spectrum are what it should predict, and no part of it."""
    active = np.array([place for place, (role, _) in enumerate(guesses) if role == "active"], np.intp)
    numbered = np.array([names[place].replace(".", "", 1).isdecimal() for place in active], bool)
    series = active[numbered]
    if len(series) < max(LEAST_SERIES, 0.9 * len(active)):
        return []
    return [place for place in active[~numbered].tolist() if not series[0] < place < series[-1]]


def _text(texts: Any) -> _Naming:
    count = len(texts) - texts.null_count
    sample = pc.drop_null(sampled(texts, 5000))
    levels = len(pc.unique(sample))
    if levels <= MOST_GROUPS and len(sample) < count:
        levels = len(pc.unique(texts).drop_null())
    glance = as_text(sampled(sample, 100))
    if count and (pa.types.is_temporal(texts.type) or matches(glance, _DATE).sum() > 0.8 * len(glance)):
        return _Naming("dates", levels, len(sample), 1)
    if (
        levels > 5
        and matches(glance, rf"{_NEARLY_NUMBER}|-?\d+").mean() > 0.4
        and matches(glance, _NEARLY_NUMBER).any()
    ):
        return _Naming(MIXED, levels, len(sample), 4)
    return _Naming("text", levels, len(sample) or count, 0)


def _present(cells: Cells, profile: Profile, place: int) -> int:
    if place in cells.texts:
        return int(len(cells.numbers) - cells.texts[place].null_count)
    return int(profile.count[cells.slot(place)])


def _unusable(cells: Cells, profile: Profile) -> dict[int, str]:
    low = np.bincount(cells.below.slots, minlength=len(profile.count))
    known = profile.count + low
    sparse = known < known.max(initial=0) / 2
    if (~sparse & (profile.low < profile.high)).sum() < 2:  # then gaps are the table's nature
        sparse &= known < 2
    constant = (profile.low == profile.high) & (low == 0) & (len(cells.numbers) > 1)
    tests = [known == 0, profile.count == 0, sparse, constant]
    reasons = np.select(tests, [EMPTY, ALL_LOW, MOSTLY_EMPTY, CONSTANT], "")
    return {slot: str(reasons[slot]) for slot in np.flatnonzero(reasons != "").tolist()}


def _row_names(cells: Cells, profile: Profile, varied: Mask) -> bool:
    """R and pandas leave the cell above the row names empty."""
    unnamed = cells.numeric[0] and not cells.names[0] and any(cells.names) and varied[0]
    return bool(unnamed and (profile.whole[0] or (np.diff(cells.numbers[:, 0]) > 0).all()))
