"""A guess at each column's role, with its reason."""

import re
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Question, listed
from ..arrays import mask_of, matches, sampled, spaced
from ..columns import Role
from ..kinds import Kind
from ..profile import Profile
from ..table import as_text
from .codes import NumericColumns, Odds, find_codes
from .draft import Draft, Guess, excerpt
from .headers import distinct
from .totals import find_totals

Guesses = dict[int, Guess]  # by place; any other column is a MEASUREMENT

MEASUREMENT = Guess.of("active", Kind.NUMBERS)
MOST_GROUPS = 30
LEAST_SERIES = 50
_NUMBER = re.compile(r"[-−]?\d*[.,]?\d+(e[-+]?\d+)?")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (
    rf"\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}([ t].*)?|\d{{4}}[-/ ]?[qm]\d\d?|\d{{4}}[-/]\d\d|\d\d?:\d\d.*|"
    rf"(\d\d?[- ])?{_MONTH}[- .,]+\d[\d, ]*"
)
_NEARLY_NUMBER = r"[-+]?\d[\d.,]*[.,]\d+ ?[^\d.,]{0,8}|\d+ [^\d]{1,6}"
# What such numbers may be, and their role if they are.
_DOUBTS: dict[Kind, tuple[str, Role]] = {
    Kind.CLASS_CODE: ("codes for groups", "group"),
    Kind.IDENTIFIER: ("identifiers", "ignored"),
    Kind.TOTAL: ("totals or means of other columns", "supplementary"),
}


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


def guess_roles(draft: Draft, profile: Profile) -> tuple[Guesses, list[Question]]:
    places = np.flatnonzero(draft.numeric).tolist()
    naming = {place: _text(texts) for place, texts in draft.texts.items() if not draft.numeric[place]}
    unusable = _unusable(draft, profile)
    settled, padded = (mask_of(len(draft.names), some)[draft.numeric] for some in (draft.roles, draft.texts))
    varied = ~mask_of(len(places), unusable) & ~settled
    names = list(compress(draft.names, draft.numeric.tolist()))
    labelled = any(not column.grouping for column in naming.values())
    columns = NumericColumns(
        draft.numbers, names, profile, varied, padded, labelled, draft.names, _captions(draft)
    )
    codes = find_codes(columns)
    if not draft.reading.keep_inner_summaries:
        measured = varied & ~mask_of(len(places), (s for s in codes if codes[s][1] is not Odds.UNLIKELY))
        codes |= {slot: (Kind.TOTAL, odds) for slot, odds in find_totals(columns, measured).items()}
    for slot, (kind, odds) in codes.items():
        if kind is Kind.BOOKKEEPING:
            unusable[slot] = kind
        elif odds is not Odds.UNLIKELY and kind is not Kind.TOTAL:
            values = draft.numbers[spaced(len(draft.numbers), 20_000), slot]
            values = values[~np.isnan(values)]
            rank = 2 if kind in (Kind.DATES, Kind.YEARS) else 3
            naming[places[slot]] = _Naming(kind, len(np.unique(values)), len(values), rank)

    guesses = {place: _use_of(column, len(draft.numbers)) for place, column in naming.items()} | draft.roles
    for slot, kind in unusable.items():
        guesses[places[slot]] = Guess.of("ignored", kind)
    for slot in (slot for slot, code in codes.items() if code == (Kind.TOTAL, Odds.LIKELY)):
        guesses[places[slot]] = Guess.of("supplementary", Kind.TOTAL)
    full = [p for p, column in naming.items() if guesses[p].role == "ignored" and column.levels > 1]
    full = [p for p in full if _present(draft, profile, p) > len(draft.numbers) / 2]
    if full and all(guess.role != "label" for guess in draft.roles.values()):
        best = min(full, key=lambda p: (naming[p].levels <= naming[p].count / 2, naming[p].rank, p))
        kind = naming[best].kind
        guesses[best] = Guess("label", "text that names the cases" if kind is Kind.TEXT else kind.value, kind)
    for place in _beside_a_series(draft.names, guesses):
        guesses[place] = Guess.of("supplementary", Kind.BESIDE_SERIES)
    doubts = {places[slot]: code for slot, code in codes.items() if code[1] is not Odds.SURE}
    return guesses, _questions(draft, guesses, doubts)


def _captions(draft: Draft) -> dict[str, str]:
    """What a label or a second header says of the first columns, where they are only named V1, V2..."""
    second = (
        dict(enumerate(draft.annotations[0][:30])) if draft.annotations and not draft.sheet_columns else {}
    )
    return {
        draft.names[place]: caption
        for place, caption in (second | draft.descriptions).items()
        if place < 30 and re.fullmatch(r"V\d+", draft.names[place])
    }


def _use_of(column: _Naming, height: int) -> Guess:
    if column.levels < 2 <= height:
        return Guess.of("ignored", Kind.ONE_LEVEL if column.levels else Kind.EMPTY)
    if column.grouping or column.kind is Kind.CLASS_CODE:
        return Guess("group", f"{column.kind.value} with {column.levels} values", column.kind)
    return Guess("ignored", f"{column.kind.value}, with too many values for a group", column.kind)


def _questions(draft: Draft, guesses: Guesses, doubts: dict[int, tuple[Kind, Odds]]) -> list[Question]:
    """One for each kind of doubt, about all the columns that share it."""
    questions, names = [], distinct(draft.names) if doubts else []
    for kind, odds in dict.fromkeys(doubts.values()):
        places = [place for place, doubt in doubts.items() if doubt == (kind, odds)]
        what, unfitted = _DOUBTS.get(kind, (kind.value, "ignored"))
        roles = {names[p]: unfitted if odds is Odds.UNLIKELY else guesses[p].role for p in places}
        them = "them" if len(roles) > 1 else "it"
        choices: list[tuple[str, dict[str, Any]]] = [
            (f"Leave {them} out of the fit", {"roles": roles}),
            (f"Fit {them}", {"roles": dict.fromkeys(roles, "active")}),
        ]
        text = (
            f"The numbers in {listed([excerpt(name) for name in roles])} may be {what}, and not "
            "measurements. Should they be fitted?"
        )
        questions.append(Question(text, dict(choices[::-1] if odds is Odds.UNLIKELY else choices)))
    return questions


def _beside_a_series(names: list[str], guesses: Guesses) -> list[int]:
    """A few named columns at the ends of a spectrum are what it should predict, and no part of it."""
    active = np.flatnonzero(
        ~mask_of(len(names), (p for p, guess in guesses.items() if guess.role != "active"))
    )
    if len(active) < LEAST_SERIES or not _NUMBER.fullmatch(names[active[len(active) // 2]]):
        return []
    if _NUMBER.fullmatch(names[active[0]]) and _NUMBER.fullmatch(names[active[-1]]):
        return []  # nothing stands beside it
    numbered = np.array([bool(_NUMBER.fullmatch(names[place])) for place in active], bool)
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
