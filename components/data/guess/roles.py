"""A guess at each column's role, with its reason."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Notice, listed
from ..arrays import Mask, matches, sampled, spaced
from ..profile import Profile
from ..table import as_text
from .codes import find_codes
from .draft import Draft
from .kinds import Guess, Kind

MOST_GROUPS = 30
LEAST_SERIES = 50
# What a notice says of one such column, and of several.
_CAUSES = {
    Kind.EMPTY: ("is empty", "are empty"),
    Kind.MOSTLY_EMPTY: ("is mostly empty", "are mostly empty"),
    Kind.CONSTANT: ("is constant", "are constant"),
    Kind.BELOW_DETECTION: ("is all below detection", "are all below detection"),
    Kind.DATES: ("holds dates", "hold dates"),
    Kind.YEARS: ("holds years", "hold years"),
    Kind.IDENTIFIER: ("looks like an identifier", "look like identifiers"),
    Kind.AXIS: ("looks like an axis", "look like axes"),
    Kind.CLASS_CODE: ("looks like a class code", "look like class codes"),
    Kind.BESIDE_SERIES: ("stands beside a numbered series", "stand beside a numbered series"),
    Kind.MIXED: (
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

    kind: Kind
    levels: int
    count: int
    rank: int  # names make better labels than dates, and dates than numbers

    @property
    def grouping(self) -> bool:
        return self.levels <= min(MOST_GROUPS, max(self.count / 2, min(self.count - 2, 3)))


def guess_roles(draft: Draft, profile: Profile) -> list[Guess]:
    places = np.flatnonzero(draft.numeric).tolist()
    guesses = [Guess.of("active", Kind.NUMBERS)] * len(draft.names)
    naming: dict[int, _Naming] = {}
    for place, texts in draft.texts.items():
        if not draft.numeric[place]:
            naming[place] = _text(texts)
    for slot, kind in (unusable := _unusable(draft, profile)).items():
        guesses[places[slot]] = Guess.of("ignored", kind)

    varied = ~np.isin(np.arange(len(places)), list(unusable)) & ~np.isin(places, list(draft.roles))
    names, padded = [draft.names[place] for place in places], np.isin(places, list(draft.texts))
    labelled = any(not column.grouping for column in naming.values())
    codes = find_codes(draft.numbers, names, profile, varied, padded, labelled)
    if _row_names(draft, profile, varied):
        codes.setdefault(0, Kind.IDENTIFIER)
    for slot, code in codes.items():
        values = draft.numbers[spaced(len(draft.numbers), 20_000), slot]
        values = values[~np.isnan(values)]
        naming[places[slot]] = _Naming(
            code, len(np.unique(values)), len(values), 2 if code in (Kind.DATES, Kind.YEARS) else 3
        )

    for place, column in naming.items():
        if column.levels < 2 <= len(draft.numbers):
            guesses[place] = Guess.of("ignored", Kind.ONE_LEVEL if column.levels else Kind.EMPTY)
        elif column.grouping or column.kind is Kind.CLASS_CODE:
            guesses[place] = Guess("group", f"{column.kind.value} with {column.levels} values", column.kind)
        else:
            guesses[place] = Guess(
                "ignored", f"{column.kind.value}, with too many values for a group", column.kind
            )
    full = [p for p, column in naming.items() if guesses[p].role == "ignored" and column.levels > 1]
    full = [p for p in full if p not in draft.roles and _present(draft, profile, p) > len(draft.numbers) / 2]
    if full and all(guess.role != "label" for guess in draft.roles.values()):
        best = min(full, key=lambda p: (naming[p].levels <= naming[p].count / 2, naming[p].rank, p))
        kind = naming[best].kind
        guesses[best] = Guess("label", "text that names the cases" if kind is Kind.TEXT else kind.value, kind)
    for place in _beside_a_series(draft.names, guesses):
        guesses[place] = Guess.of("supplementary", Kind.BESIDE_SERIES)
    for place, guess in draft.roles.items():
        guesses[place] = guess
    return guesses


def role_notices(names: list[str], guesses: list[Guess], draft: Draft, margins: set[int]) -> list[Notice]:
    """What holds numbers, or nearly, and yet takes no part."""
    groups: dict[Kind, list[str]] = {}
    for place, guess in enumerate(guesses):
        if guess.kind is None or guess.kind not in _CAUSES or place in margins:
            continue
        leading = place == 0 and guess.kind is not Kind.IDENTIFIER
        evident_label = guess.role == "label" and (leading or not draft.names[place])
        if guess.kind is Kind.MIXED or (draft.numeric[place] and not evident_label):
            groups.setdefault(guess.kind, []).append(f"“{names[place]}”")
    clauses = []
    for kind, group in groups.items():
        singular, plural = _CAUSES[kind]
        clauses.append(f"{listed(group, 4)} {plural if len(group) > 1 else singular}")
    several = sum(map(len, groups.values())) > 1
    text = f"{listed(clauses, len(clauses))}, so {'they are' if several else 'it is'} not fitted."
    return [Notice(text)] if clauses else []


def _beside_a_series(names: list[str], guesses: list[Guess]) -> list[int]:
    """A few named columns at the ends of a spectrum are what it should predict, and no part of it."""
    active = np.array([place for place, guess in enumerate(guesses) if guess.role == "active"], np.intp)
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
        return _Naming(Kind.DATES, levels, len(sample), 1)
    if (
        levels > 5
        and matches(glance, rf"{_NEARLY_NUMBER}|-?\d+").mean() > 0.4
        and matches(glance, _NEARLY_NUMBER).any()
    ):
        return _Naming(Kind.MIXED, levels, len(sample), 4)
    return _Naming(Kind.TEXT, levels, len(sample) or count, 0)


def _present(draft: Draft, profile: Profile, place: int) -> int:
    if place in draft.texts:
        return int(len(draft.numbers) - draft.texts[place].null_count)
    return int(profile.count[draft.slot(place)])


def _unusable(draft: Draft, profile: Profile) -> dict[int, Kind]:
    low = np.bincount(draft.below.slots, minlength=len(profile.count))
    known = profile.count + low
    sparse = known < known.max(initial=0) / 2
    if (~sparse & (profile.low < profile.high)).sum() < 2:  # then gaps are the table's nature
        sparse &= known < 2
    constant = (profile.low == profile.high) & (low == 0) & (len(draft.numbers) > 1)
    tests = {
        Kind.EMPTY: known == 0,
        Kind.BELOW_DETECTION: profile.count == 0,
        Kind.MOSTLY_EMPTY: sparse,
        Kind.CONSTANT: constant,
    }
    unusable: dict[int, Kind] = {}
    for kind, found in tests.items():
        for slot in np.flatnonzero(found).tolist():
            unusable.setdefault(slot, kind)
    return unusable


def _row_names(draft: Draft, profile: Profile, varied: Mask) -> bool:
    """R and pandas leave the cell above the row names empty."""
    unnamed = draft.numeric[0] and not draft.names[0] and any(draft.names) and varied[0]
    return bool(unnamed and (profile.whole[0] or (np.diff(draft.numbers[:, 0]) > 0).all()))
