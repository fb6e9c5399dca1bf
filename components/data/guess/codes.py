"""Numeric columns that measure nothing: row numbers, IDs, dates, years, class codes and bookkeeping.

The first rule that fits a column decides it. `RULES` judge any column, and `EDGE_RULES` the first and last.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from ..arrays import Floats, Indices, Mask, Strings, mask_of, matches, ordered, spaced, strings, take
from ..kinds import Kind
from ..profile import SAMPLE_ROWS, Profile

FEW = 12
# Names are matched as lower-case words: SampleID and sample_id are both "sample id". But NO is nitric oxide.
_IDENTIFIER = (
    r"(.* )?(id|uid|code|zip|zipcode|postcode|phone|fips)( \d+)?|id .*|unnamed \d+|"
    r"(sample|subject|patient|case|record|row|serial|participant|respondent|customer|student|plot|site|"
    r"station) ?(id|no|nr|num|number)?|(obs|seq|id|school|person|firm|household|animal) ?(id|no|nr|num)|"
    r"index|idx|obs|nr|(?-i:[Nn]o)|n°|#|rowname|seqn|[fip]id|identifier|num[eé]ro|nummer"
)
_DATE = r"(.* )?(date|datetime|timestamp)|date .*|month|day|hour|week|weekday|quarter|year|yr|yy|dd|hh"
_CLASS = (
    r"(.* )?(class|group|label|cluster|category|type|batch)|target|species|sex|gender|digit|treatment|"
    r"condition|cultivar|variety|diagnosis|outcome|region|block|rep|replicate|season|classe|groupe|phenotype"
)
_YEAR = r"(.* )?(year|yr|fy|année|annee|an|jahr|año|ano|anno|vintage|cohort|season)( .*)?"
_MEASURED = (
    r"(.* )?(age|area|amount|cost|count|counts|gdp|height|income|length|mass|pop|population|price|revenue|"
    r"salary|sales|size|total|value|volume|weight|width|n|number of|score|reads|cells|distance|dose|"
    r"temp|temperature|conc|concentration|depth|thickness|altitude|elevation|children|rooms|"
    r"years|days|hours)( .*)?"
)
_SURVEY_TOOL = (
    r"(response|collector) id|(duration|work time) in seconds|recorded date|submitdate|lastpage|time sum|"
    r"location accuracy"
)
_BOOKKEEPING = (
    r"status|progress|finished|duration.*|location (lat|long)itude|seed|q recaptcha.*|q relevant .*|maxpage|"
    r".* (first click|last click|page submit|click count)|time( \w+|\d+)|interviewtime|missing|missrel"
)
_AXIS = re.compile(r"(?i)(time|wavelength|wavenumber|raman shift|m/z|nm|ppm|wellen\w+)(?![a-z])")


class Odds(Enum):
    SURE = 0
    LIKELY = 1  # not fitted, and asked about
    UNLIKELY = 2  # fitted, and asked about


@dataclass
class NumericColumns:
    """The numeric columns, by slot."""

    numbers: Floats
    names: list[str]
    profile: Profile
    varied: Mask  # only these are judged
    padded: Mask  # spelled like 007
    labelled: bool  # a column of text names the cases already
    all_names: list[str]  # of the text columns too
    captions: Mapping[str, str] = field(default_factory=dict)  # by name, for names that say nothing
    codes: dict[int, tuple[Kind, Odds]] = field(default_factory=dict)

    @cached_property
    def whole(self) -> Mask:
        return self.profile.whole & self.varied

    def suspect(self, among: Mask) -> Mask:
        """Those of whole numbers whose names do not say that they measure something."""
        return among & self.whole & ~self.named(_MEASURED, among & self.whole)

    @cached_property
    def from_0_or_1(self) -> Mask:
        return np.asarray((self.profile.low == 0) | (self.profile.low == 1))

    @cached_property
    def first(self) -> int:
        """Past any empty margin."""
        return int(np.argmax(self.profile.count > 0))

    def named(self, pattern: str, among: Mask) -> Mask:
        found = among.copy()
        if among.any():
            found[among] = matches(take(self._words, np.flatnonzero(among)), pattern)
        return found

    @cached_property
    def _words(self) -> Strings:
        return _as_words(self.names)

    @cached_property
    def _sampled_rows(self) -> Indices:
        return spaced(len(self.numbers), SAMPLE_ROWS)

    def sample(self, slot: int) -> Floats:
        values = self.numbers[:, slot][self._sampled_rows]
        return np.asarray(values[~np.isnan(values)])

    def rest(self) -> Indices:
        """Class codes stay, so that the column next to one is not taken for the edge."""
        gone = [slot for slot, (kind, _) in self.codes.items() if kind is not Kind.CLASS_CODE]
        return np.flatnonzero(self.varied & ~mask_of(len(self.names), gone))

    def each(self, among: Mask, test: Callable[[int], object]) -> Mask:
        return mask_of(len(among), filter(test, np.flatnonzero(among).tolist()))


def counting(c: NumericColumns) -> Mask:
    """They go up by one from row to row."""
    low, height = c.profile.low, len(c.numbers)
    telling = (height >= 20) | (mask_of(len(low), [c.first]) & c.from_0_or_1 & (height >= 4))
    spanning = (c.profile.high - low == height - 1) & telling & (height >= 20 or c.varied.sum() > 2)
    spanning = c.suspect(spanning) | c.named("n", spanning & c.whole & (low == 1))
    return c.each(spanning, lambda slot: (np.diff(c.numbers[:, slot]) == 1).all())


def years(c: NumericColumns) -> Mask:
    """Whole numbers, since a number with decimals is no year, that are so named or that count up."""
    low, high = c.profile.low, c.profile.high
    if not (possible := c.whole & (low >= 1000) & (high <= 2200)).any():
        return possible
    return np.asarray(c.named(_YEAR, possible) | (counting(c) & (low > 1800) & (low < 2100)))


def dates(c: NumericColumns) -> Mask:
    """Such as 20010601 or 192607, or so named."""

    def valid(slot: int) -> bool:
        days = (values := c.sample(slot)) >= 18000101
        months, day = np.where(days, values // 100, values), np.where(days, values % 100, 1)
        real = (months <= 210012) & (months % 100 >= 1) & (months % 100 <= 12) & (day >= 1) & (day <= 31)
        return len(values) > 2 and bool(real.all())

    compact = c.each(c.suspect((c.profile.low >= 180001) & (c.profile.high <= 21001231)), valid)
    serial = np.zeros(len(c.names), bool)  # with fractions of a day, among the first columns
    serial[:30] = [name.lower() in ("date", "datetime", "timestamp") for name in c.names[:30]]
    return np.asarray(compact | c.named(_DATE, c.whole) | (serial & c.varied))


def identifiers(c: NumericColumns) -> Mask:
    """So named, or spelled with leading zeros, or under the empty cell that R and pandas leave."""
    found: Mask = c.named(_IDENTIFIER, c.whole) | (
        c.whole & c.padded & (c.padded.sum() <= c.varied.sum() / 2)
    )
    if c.varied[c.first] and not any(c.all_names[: c.first + 1]) and not c.names[c.first] and any(c.names):
        found[c.first] |= c.whole[c.first] or (np.diff(c.numbers[:, c.first]) > 0).all()
    return found


def named_classes(c: NumericColumns) -> Mask:
    return c.named(_CLASS, c.whole & (c.profile.high - c.profile.low <= 100))


def design_codes(c: NumericColumns) -> Mask:
    """Leading columns that go 1, 1, 2, 2, 3, 3 or 1, 2, 3, 1, 2, 3, as no measurement does."""

    def patterned(slot: int) -> bool:
        values = c.numbers[:SAMPLE_ROWS, slot]
        run, levels = int(np.argmax(values != values[0])), c.profile.high[slot] - values[0] + 1
        if not run or not 2 <= levels <= len(c.numbers) / 2 or len(values) < 8:
            return False
        return bool((values == values[0] + np.arange(len(values)) // run % levels).all())

    leading = c.varied & (np.cumsum(c.varied) <= min(4, c.varied.sum() - 2))
    return c.each(c.suspect(leading & c.from_0_or_1), patterned)


def axis(c: NumericColumns) -> Mask:
    """A first column such as time or wavelength, that only rises or falls."""
    first = mask_of(len(c.names), c.rest()[:1]) & (len(c.numbers) > 5)
    return c.each(first, lambda slot: _AXIS.match(c.names[slot]) and ordered(c.numbers[:, slot]))


def bookkeeping(c: NumericColumns) -> Mask:
    """Progress or Status may be measurements, but not beside a column that only a survey tool writes."""
    squeezed = (re.sub(r"[\W_]", "", c.captions.get(name, name).lower()) for name in c.all_names[:30])
    if not any(map(re.compile(_SURVEY_TOOL.replace(" ", "")).fullmatch, squeezed)):
        return np.zeros(len(c.names), bool)
    words = _as_words([c.captions.get(name, name) for name in c.names])
    return c.varied & matches(words, f"{_SURVEY_TOOL}|{_BOOKKEEPING}")


RULES = (
    (years, Kind.YEARS, Odds.SURE),
    (counting, Kind.ROW_NUMBERS, Odds.SURE),
    (dates, Kind.DATES, Odds.SURE),
    (identifiers, Kind.IDENTIFIER, Odds.SURE),
    (named_classes, Kind.CLASS_CODE, Odds.SURE),
    (design_codes, Kind.CLASS_CODE, Odds.SURE),
    (axis, Kind.AXIS, Odds.SURE),
    (bookkeeping, Kind.BOOKKEEPING, Odds.LIKELY),
)


def lone_years(c: NumericColumns, slot: int, others: Indices) -> Odds | None:
    """From 1900 to 2100, where no other column has whole numbers of that size."""
    low, high = c.profile.low, c.profile.high
    alike = (c.profile.whole & (high > 1000) & (low < 3000))[others]
    if low[slot] < 1900 or high[slot] > 2100 or alike.any():
        return None
    if not c.names[slot] or (np.diff(c.sample(slot)) >= 0).all():
        return Odds.SURE
    return Odds.LIKELY if high[slot] <= 2040 else Odds.UNLIKELY


def long_and_unique(c: NumericColumns, slot: int, others: Indices) -> Odds | None:
    """Five digits or more, unlike the others. Under a name, they are as likely to be a count of something."""
    values, high, highs = c.sample(slot), c.profile.high[slot], c.profile.high[others]
    if len(np.unique(values)) < max(0.9 * len(values), 5) or np.median(values) < 10_000:
        return None
    if ((highs > high / 30) & (c.profile.whole[others] | (highs < high * 30))).any():
        return None
    leads, narrow = slot == c.first and not c.labelled, high < 1.5 * c.profile.low[slot]
    if not c.names[slot]:
        return Odds.SURE
    if (np.diff(values) > 0).all() or (leads and narrow):
        return Odds.LIKELY
    return Odds.UNLIKELY if leads else None


def few_values(c: NumericColumns, slot: int, others: Indices) -> Odds | None:
    """A few values, unlike the other columns. Classes often come sorted, and counts thin out upward."""
    values, low, high = c.sample(slot), c.profile.low[slot], c.profile.high[slot]
    counts, name = np.unique(values, return_counts=True)[1], c.names[slot]
    if (
        not 2 <= len(counts) <= min(FEW, len(values) / 3)
        or low < -1
        or (name and high - low > 2 * len(counts))
    ):
        return None  # the last are amounts such as 10, 20 and 40, where codes would count up
    whole, highs = c.profile.whole[others], c.profile.high[others]
    in_series = name != c.names[others[0]] and name.rstrip("0123456789") == c.names[others[0]].rstrip(
        "0123456789"
    )
    like_the_next = (
        whole[0]
        and len(np.unique(c.sample(others[0]))) <= FEW
        and abs(highs[0] - high) <= (1 if high > 3 else 0)
    )
    if like_the_next and (len(counts) > 2 or in_series):
        return None  # one of a run of answers
    levels = np.array([len(np.unique(c.sample(others[at]))) for at in sorted({0, *spaced(len(others), 100)})])
    balanced = counts.min() >= max(2, len(values) / len(counts) / 4) and counts.max() <= 0.8 * len(values)
    coarser = len(counts) <= 0.6 * np.median(levels[levels > 1]) and high != np.median(highs)
    if whole.mean() >= 0.5 and not (balanced and coarser and low <= 2):
        return None
    if np.count_nonzero(np.diff(values)) < len(counts):
        return Odds.SURE
    return Odds.UNLIKELY if name and _thins_out(counts) else Odds.LIKELY


EDGE_RULES = ((lone_years, Kind.YEARS), (long_and_unique, Kind.IDENTIFIER), (few_values, Kind.CLASS_CODE))


def among_decimals(c: NumericColumns) -> Iterable[int]:
    """Elsewhere, 1 to 3 or 0 and 1 may be codes if nearly all the other columns have decimals."""
    free = c.varied & ~mask_of(len(c.names), c.codes)
    if (c.whole & free).sum() > free.sum() / 3:
        return []
    small = c.suspect(free & c.from_0_or_1 & (c.profile.high <= min(6, len(c.numbers) / 5)))
    if small.sum() > 5:
        return []
    return [
        s
        for s in np.flatnonzero(small).tolist()
        if not _thins_out(np.unique(c.sample(s), return_counts=True)[1])
    ]


def find_codes(c: NumericColumns) -> dict[int, tuple[Kind, Odds]]:
    for rule, kind, odds in RULES if c.varied.any() else ():
        for slot in np.flatnonzero(rule(c)).tolist():
            c.codes.setdefault(slot, (kind, odds))
    for side in (1, 1, -1) if c.whole.any() else ():  # an ID may come before a class code
        rest = c.rest()[::side]
        others = rest[1:][~mask_of(len(c.names), c.codes)[rest[1:]]]
        if (
            len(others) >= 2
            and (slot := int(rest[0])) not in c.codes
            and c.suspect(mask_of(len(c.names), [slot])).any()
        ):
            verdicts = ((kind, edge_rule(c, slot, others)) for edge_rule, kind in EDGE_RULES)
            if found := next(((kind, verdict) for kind, verdict in verdicts if verdict), None):
                c.codes[slot] = found
    return c.codes | dict.fromkeys(among_decimals(c), (Kind.CLASS_CODE, Odds.UNLIKELY))


def _as_words(names: list[str]) -> Strings:
    apart = pc.replace_substring_regex(strings(names), "([a-z])([A-Z])", r"\1 \2")
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(apart, r"[\s!\"$-/:-@[-`{-~]+", " "))


def _thins_out(counts: Indices) -> bool:
    return len(counts) > 2 and bool((np.diff(counts) <= 0).all() and counts[0] > 3 * counts[-1])
