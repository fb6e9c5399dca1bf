"""Numeric columns that measure nothing: row numbers, IDs, dates, years and class codes."""

import re
from typing import Literal

import numpy as np
import pyarrow.compute as pc

from .arrays import Floats, Mask, matches, ordered, spaced, strings
from .headers import shape_of
from .profile import SAMPLE_ROWS, Profile

Code = Literal["row numbers", "an identifier", "dates", "years", "an axis", "a class code"]

FEW = 12
# Names are matched as lower-case words: SampleID and sample_id are both "sample id".
_NAMED: dict[Code, str] = {
    "an identifier": r"(.* )?(id|uid|code|zip|zipcode|postcode|phone|fips)( \d+)?|id .*|unnamed \d+|"
    r"(sample|subject|patient|case|record|row|serial|participant|respondent|customer|student|plot|site|"
    r"station) ?(id|no|nr|num|number)?|index|idx|obs|nr|no|n°|#|rowname|seqn",
    "dates": r"(.* )?(date|datetime|timestamp)|date .*|month|day|hour|week|weekday|quarter|"
    r"year|yr|yy|dd|hh",
    "a class code": r"(.* )?(class|group|label|cluster|category|type|batch)|target|species|sex|gender|digit|"
    r"treatment|condition|cultivar|variety|diagnosis|outcome|region|block|rep|replicate|season|classe|groupe",
}
_AXIS = re.compile(r"(?i)(time|wavelength|wavenumber|raman shift|m/z|nm)(?![a-z])")
_YEAR = r"(.* )?(year|yr|fy|année|annee|an|jahr|año|ano|anno|vintage|cohort|season)( .*)?"
_MEASURED = (
    r"(.* )?(age|area|amount|cost|count|counts|gdp|height|income|length|mass|pop|population|price|revenue|"
    r"salary|sales|size|total|value|volume|weight|width|n|number of|score|reads|cells|distance|dose)( .*)?"
)


def find_codes(
    numbers: Floats, names: list[str], profile: Profile, varied: Mask, padded: Mask, labelled: bool
) -> dict[int, Code]:
    """By slot, among the `varied` columns. `labelled` says that a column of text names the cases already."""
    words = pc.replace_substring_regex(strings(names), r"(\p{Ll})(\p{Lu})", r"\1 \2")
    words = pc.utf8_trim_whitespace(pc.replace_substring_regex(words, r"[^\pL\d#°]+", " "))
    whole, low, high = profile.whole & varied, profile.low, profile.high
    measured = matches(words, _MEASURED)
    codes: dict[int, Code] = {}

    def mark(slots: Mask, code: Code) -> None:
        for slot in np.flatnonzero(slots).tolist():
            codes.setdefault(slot, code)

    mark(varied & matches(words, _YEAR) & (low >= 1000) & (high <= 2200), "years")
    for slot in np.flatnonzero(whole & ~measured & (low >= 180001) & (high <= 21001231)).tolist():
        if _dates(_sample(numbers, slot)):
            codes[slot] = "dates"
    for code, pattern in _NAMED.items():
        named = whole & matches(words, pattern) & ~matches(strings(names), "(?-i:NO)")  # nitric oxide
        mark(named & ((high - low <= 100) | (code != "a class code")), code)
    mark(varied & matches(words, "date|datetime|timestamp"), "dates")
    mark(whole & padded & (padded.sum() <= varied.sum() / 2), "an identifier")

    def rest() -> list[int]:
        return [slot for slot in np.flatnonzero(varied).tolist() if slot not in codes]

    height = len(numbers)
    for slot in np.flatnonzero(whole & ~measured & (high - low == height - 1)).tolist():
        plain = height >= 20 or (slot == 0 and low[slot] in (0, 1) and height >= 4 and len(rest()) > 2)
        if plain and (np.diff(numbers[:, slot]) == 1).all():
            codes[slot] = "years" if 1800 < low[slot] < 2100 else "row numbers"
    for slot in [slot for slot in rest()[:1] if height > 5 and _AXIS.match(names[slot])]:
        if ordered(numbers[:, slot]):
            codes[slot] = "an axis"
    for side in (1, 1, -1):  # an ID may come before a class code
        slot, *others = rest()[::side] or [0]
        if len(others) >= 2 and whole[slot] and not measured[slot]:
            series = names[slot] and names[slot] != names[others[0]] == _next_name(names[slot], side)
            if found := _edge_code(
                numbers, profile, slot, others, labelled and bool(names[slot]), bool(series)
            ):
                codes[slot] = found
    return codes


def _next_name(name: str, step: int) -> str:
    return re.sub(r"\d+$", lambda digits: str(int(digits[0]) + step), name) if shape_of(name) != name else ""


def _edge_code(
    numbers: Floats, profile: Profile, slot: int, others: list[int], labelled: bool, series: bool
) -> Code | None:
    """A first or last column of whole numbers is a code if the other columns are unlike it."""
    values, low, high = _sample(numbers, slot), profile.low[slot], profile.high[slot]
    counts = np.unique(values, return_counts=True)[1]
    whole, highs = profile.whole[others], profile.high[others]
    if low >= 1900 and high <= 2100 and not ((highs > 1000) & (profile.low[others] < 3000) & whole).any():
        return "years"
    if len(counts) >= max(0.9 * len(values), 5) and np.median(values) >= 10_000:
        alike = (highs > high / 30) & (whole | (highs < high * 30))
        orderly = (np.diff(values) > 0).all() or high < 1.5 * low
        return "an identifier" if not alike.any() and (orderly or not labelled) else None
    if not 2 <= len(counts) <= min(FEW, len(values) / 3) or low < -1:
        return None
    nearest = [others[place] for place in sorted({0, *spaced(len(others), 100)})]
    levels = np.array([len(np.unique(_sample(numbers, other))) for other in nearest])
    if whole[0] and levels[0] <= FEW and abs(highs[0] - high) <= (high > 3) and len(counts) > 2 - series:
        return None  # one of a run of answers
    if whole.mean() < 0.5:
        return "a class code"
    balanced = counts.min() >= max(2, len(values) / len(counts) / 4) and counts.max() <= 0.8 * len(values)
    coarser = len(counts) <= 0.6 * np.median(levels[levels > 1]) and high != np.median(highs)
    return "a class code" if balanced and coarser else None


def _sample(numbers: Floats, slot: int) -> Floats:
    values = numbers[spaced(len(numbers), SAMPLE_ROWS), slot]
    return np.asarray(values[~np.isnan(values)])


def _dates(values: Floats) -> bool:
    """As 20010601 or 192607."""
    days = values >= 18000101
    months = np.where(days, values // 100, values)
    valid = (months <= 210012) & (months % 100 >= 1) & (months % 100 <= 12)
    return bool(len(values) > 2 and (valid & (~days | ((values % 100 >= 1) & (values % 100 <= 31)))).all())
