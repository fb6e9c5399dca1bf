"""Numeric columns that measure nothing: row numbers, IDs, dates, years and class codes."""

import re
from itertools import compress

import numpy as np

from ..arrays import Floats, Mask, matches, ordered, spaced, strings
from ..profile import SAMPLE_ROWS, Profile
from .kinds import Kind

FEW = 12
# Names are matched as lower-case words: SampleID and sample_id are both "sample id".
_NAMED: dict[Kind, str] = {
    Kind.IDENTIFIER: r"(.* )?(id|uid|code|zip|zipcode|postcode|phone|fips)( \d+)?|id .*|unnamed \d+|"
    r"(sample|subject|patient|case|record|row|serial|participant|respondent|customer|student|plot|site|"
    r"station) ?(id|no|nr|num|number)?|(obs|seq|id|school|person|firm|household|animal) ?(id|no|nr|num)|"
    r"index|idx|obs|nr|no|n°|#|rowname|seqn|pid|identifier|num[eé]ro|nummer",
    Kind.DATES: r"(.* )?(date|datetime|timestamp)|date .*|month|day|hour|week|weekday|quarter|"
    r"year|yr|yy|dd|hh",
    Kind.CLASS_CODE: r"(.* )?(class|group|label|cluster|category|type|batch)|target|species|sex|gender|digit|"
    r"treatment|condition|cultivar|variety|diagnosis|outcome|region|block|rep|replicate|season|classe|groupe",
}
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?:[^\w#°]|_)+")
_AXIS = re.compile(r"(?i)(time|wavelength|wavenumber|raman shift|m/z|nm)(?![a-z])")
_YEAR = r"(.* )?(year|yr|fy|année|annee|an|jahr|año|ano|anno|vintage|cohort|season)( .*)?"
_MEASURED = (
    r"(.* )?(age|area|amount|cost|count|counts|gdp|height|income|length|mass|pop|population|price|revenue|"
    r"salary|sales|size|total|value|volume|weight|width|n|number of|score|reads|cells|distance|dose|"
    r"temp|temperature|conc|concentration|depth|thickness|altitude|elevation|children|rooms|"
    r"years|days|hours)( .*)?"
)


def find_codes(
    numbers: Floats, names: list[str], profile: Profile, varied: Mask, padded: Mask, labelled: bool
) -> dict[int, Kind]:
    """By slot, among the `varied` columns. `labelled` says that a column of text names the cases already."""
    whole, low, high, height = profile.whole & varied, profile.low, profile.high, len(numbers)
    words = [_WORD_BREAK.sub(" ", name).strip() for name in names]
    codes: dict[int, Kind] = {}

    def named(pattern: str, among: Mask) -> Mask:
        found = among.copy()
        if among.any():
            found[among] = matches(strings(compress(words, among)), pattern)
        return found

    def mark(slots: Mask, code: Kind) -> None:
        for slot in np.flatnonzero(slots).tolist():
            codes.setdefault(slot, code)

    def rest() -> list[int]:
        """Class codes stay, so that the column next to one is not taken for the edge."""
        return [
            slot for slot in np.flatnonzero(varied).tolist() if codes.get(slot) in (None, Kind.CLASS_CODE)
        ]

    suspect = whole & ~named(_MEASURED, whole)
    mark(named(_YEAR, varied & (low >= 1000) & (high <= 2200)), Kind.YEARS)
    for slot in np.flatnonzero(suspect & (low >= 180001) & (high <= 21001231)).tolist():
        if _dates(_sample(numbers, slot)):
            codes[slot] = Kind.DATES
    nameable = whole & np.array([name != "NO" for name in names], bool)  # nitric oxide
    for code, pattern in _NAMED.items():
        mark(named(pattern, nameable & ((high - low <= 100) | (code != Kind.CLASS_CODE))), code)
    mark(
        varied & np.array([name.lower() in ("date", "datetime", "timestamp") for name in names], bool),
        Kind.DATES,
    )
    mark(whole & padded & (padded.sum() <= varied.sum() / 2), Kind.IDENTIFIER)

    for slot in np.flatnonzero(suspect & (high - low == height - 1)).tolist():
        plain = height >= 20 or (slot == 0 and low[slot] in (0, 1) and height >= 4 and len(rest()) > 2)
        if plain and (np.diff(numbers[:, slot]) == 1).all():
            codes[slot] = Kind.YEARS if 1800 < low[slot] < 2100 else Kind.ROW_NUMBERS
    for slot in rest()[:1]:
        if height > 5 and _AXIS.match(names[slot]) and ordered(numbers[:, slot]):
            codes[slot] = Kind.AXIS
    for side in (1, 1, -1):  # an ID may come before a class code
        slot, *others = rest()[::side] or [0]
        others = [other for other in others if other not in codes]
        if len(others) < 2 or slot in codes or not suspect[slot]:
            continue
        name = names[slot]
        in_series = name != names[others[0]] == _next_name(name, side)
        if _years(profile, slot, others):
            codes[slot] = Kind.YEARS
        elif _identifies(numbers, profile, slot, others, likely=not name or (slot == 0 and not labelled)):
            codes[slot] = Kind.IDENTIFIER
        elif _classifies(numbers, profile, slot, others, bool(name), in_series):
            codes[slot] = Kind.CLASS_CODE
    return codes


def _next_name(name: str, step: int) -> str:
    return re.sub(r"\d+$", lambda digits: str(int(digits[0]) + step), name)


def _years(profile: Profile, slot: int, others: list[int]) -> bool:
    alike = profile.whole & (profile.high > 1000) & (profile.low < 3000)
    return bool(profile.low[slot] >= 1900 and profile.high[slot] <= 2100 and not alike[others].any())


def _identifies(numbers: Floats, profile: Profile, slot: int, others: list[int], likely: bool) -> bool:
    """Nearly unique, long and unlike the others. Unless an ID is `likely`, it must rise or vary little."""
    values, high, highs = _sample(numbers, slot), profile.high[slot], profile.high[others]
    if len(np.unique(values)) < max(0.9 * len(values), 5) or np.median(values) < 10_000:
        return False
    alike = (highs > high / 30) & (profile.whole[others] | (highs < high * 30))
    return bool(not alike.any() and (likely or (np.diff(values) > 0).all() or high < 1.5 * profile.low[slot]))


def _classifies(
    numbers: Floats, profile: Profile, slot: int, others: list[int], named: bool, in_series: bool
) -> bool:
    """A few values, unlike the others. `in_series`: it and its neighbor are named like Q1 and Q2."""
    values, low, high = _sample(numbers, slot), profile.low[slot], profile.high[slot]
    counts = np.unique(values, return_counts=True)[1]
    if not 2 <= len(counts) <= min(FEW, len(values) / 3) or low < -1:
        return False
    if named and high - low > 2 * len(counts):
        return False  # amounts such as 10, 20 and 40, where codes would count up
    whole, highs = profile.whole[others], profile.high[others]
    nearest = [others[place] for place in sorted({0, *spaced(len(others), 100)})]
    levels = np.array([len(np.unique(_sample(numbers, other))) for other in nearest])
    if (
        whole[0]
        and levels[0] <= FEW
        and abs(highs[0] - high) <= (1 if high > 3 else 0)
        and (len(counts) > 2 or in_series)
    ):
        return False  # one of a run of answers
    if whole.mean() < 0.5:
        return True
    balanced = counts.min() >= max(2, len(values) / len(counts) / 4) and counts.max() <= 0.8 * len(values)
    coarser = len(counts) <= 0.6 * np.median(levels[levels > 1]) and high != np.median(highs)
    return bool(balanced and coarser and low <= 2)


def _sample(numbers: Floats, slot: int) -> Floats:
    values = numbers[spaced(len(numbers), SAMPLE_ROWS), slot]
    return np.asarray(values[~np.isnan(values)])


def _dates(values: Floats) -> bool:
    """As 20010601 or 192607."""
    days = values >= 18000101
    months = np.where(days, values // 100, values)
    valid = (months <= 210012) & (months % 100 >= 1) & (months % 100 <= 12)
    return bool(len(values) > 2 and (valid & (~days | ((values % 100 >= 1) & (values % 100 <= 31)))).all())
