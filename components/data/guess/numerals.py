"""From cells of text to numbers, under one decimal convention for the whole file."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Question
from ..arrays import (
    Floats,
    Indices,
    Mask,
    Strings,
    among,
    matches,
    nulled,
    sampled,
    spaced,
    take,
    to_arrow,
    to_numpy,
)
from ..reading import Decimal, Reading

_MARKS = (
    *("", "?", ".", "..", "...", "…", "-", "--", "---", "–", "—", "−", ":", "*", "∞", "-∞", "NaN", "NA"),
    *("N/A", "n.a.", "ND", "n.d.", "n.d", "N/D", "null", "None", "missing", "<NA>", "\\N", "#N/A", "#NV"),
    *("#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!", ": c", ": u", ": z"),
)
MARKS = frozenset(form for mark in _MARKS for form in (mark, mark.lower(), mark.upper(), mark.capitalize()))
DASHES = ("-", "--", "---", "–", "—", "−")
NOT_DETECTED = tuple(mark for mark in MARKS if mark.lower() in ("nd", "n.d.", "n.d", "n/d"))

_BARE = r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?"
_NAME = r"[a-z][\w.-]*"  # which no rewriting makes a number
_GROUPED = r"[+-]?[1-9]\d{0,2}((,\d{3}){1,5}|(,\d\d)+,\d{3}|( \d{3})+|(['’]\d{3})+)(\.\d*)?"
MISREAD_SIGN = "[ŁЈ｣Ђˆ]"  # what other code pages make of £ and €, if the encoding is guessed wrongly
_SIGN = rf"(?:(?:US|[ACR])?\p{{Sc}}|{MISREAD_SIGN}|%|‰|USD |EUR |GBP |CHF | USD| EUR| GBP| CHF| kr| zł)"
_REWRITES = (
    (r"[\p{Zs}]+", " "),
    (r"[−–]", "-"),
    (r"^(-?\d+) ?= ?[^\d .,+-].*$|(\d)\*{1,3}$", r"\1\2"),  # 7 = Always, and the stars of significance
    (r"(\d) [bdepu]{1,3}$", r"\1"),  # Eurostat's flags, such as p for provisional
    (r"""^(?:="(.*)"|'(.*))$""", r"\1\2"),  # how spreadsheets are told to leave a cell alone
    (rf" ?{_SIGN} ?", ""),
    (r"^(?:\((.+)\)|(.+)-|- (.+))$", r"-\1\2\3"),  # accountants' negatives
    (r"(\.\d+)[dD]([+-]\d+)$", r"\1e\2"),  # Fortran's exponents
)
# Points and commas may have been exchanged by the time this is used.
_BELOW = (
    r"[<≤] ?([a-z,. ]*|(lo[dq]|m?dl)\b.*)|(below |b)?(lo[dq]|lloq|m?dl)|b[.,]d[.,](l[.,])?|below detect.*"
)
_SWAP = bytes.maketrans(b",.", b".,")
VOTERS = 2000


@dataclass(frozen=True)
class Parsed:
    values: Floats  # NaN where the cell is not a number
    below: Indices  # the cells below detection
    detection_limits: Floats  # their stated limits, or NaN
    words: Indices  # the cells that are neither numbers nor marks
    unusual: Indices  # the cells that are not bare numbers or marks, words among them
    marks: Indices


def marks_of(reading: Reading) -> frozenset[str]:
    return MARKS | {mark.strip() for mark in reading.missing_marks}


def parse(texts: Strings, decimal: Decimal, marks: Iterable[str] = MARKS) -> Parsed:
    """`texts` is one trimmed array. A cell is rounded to a float once, so it reads back exactly."""
    texts, marked = nulled(texts, absent := among(texts, marks)), np.flatnonzero(absent)
    texts = swapped(texts) if decimal == "," else texts
    none = np.empty(0, np.intp)
    try:
        _floats(texts[:200])  # failing is slow, so fail early
        return Parsed(_floats(texts), none, np.empty(0), none, none, marked)
    except pa.ArrowInvalid:
        bare = matches(texts, rf"{_BARE}|[+-]?(inf|infinity|nan)")
    values = _floats(nulled(texts, ~bare))
    unusual = np.flatnonzero(~bare & to_numpy(texts.is_valid()))
    dressed = unusual[~matches(take(texts, unusual), _NAME)]
    if len(dressed):
        values[dressed] = _grouped(pc.utf8_trim(take(texts, dressed), "$€£% "))  # the commonest, and quick
        dressed = dressed[np.isnan(values[dressed])]
        values[dressed] = _dressed(take(texts, dressed))
    odd = unusual[np.isnan(values[unusual])]
    rest = take(texts, odd)
    detection_limits = np.full(len(rest), np.nan)
    if (stated := matches(rest, "[<≤].*")).any():
        detection_limits = _dressed(pc.replace_substring_regex(nulled(rest, ~stated), r"^[<≤]=?\s*", ""))
    low = ~np.isnan(detection_limits) | matches(rest, _BELOW)
    return Parsed(values, odd[low], detection_limits[low], odd[~low], unusual, marked)


def decimal_of(
    cells: Strings, reading: Reading, columns: Indices | None = None
) -> tuple[Decimal, list[Question]]:
    """Unless chosen, the convention that reads more cells. `columns` says where the first cells stand."""
    if reading.decimal:
        return reading.decimal, []
    places = np.flatnonzero(matches(cells, r"\D{0,5}(\d[^a-z]*)?[.,]\d.{0,30}"))
    if not len(places):
        return ".", []
    texts = take(cells, places := places[spaced(len(places), VOTERS)])
    point = _magnitudes(parse(texts, "."))
    if not np.isnan(point).any() and matches(texts, r"-?\d*\.(\d\d?|\d{4,})").any():
        return ".", []  # those points part no thousands
    comma = _magnitudes(parse(texts, ","))
    if lead := np.isnan(point).sum() - np.isnan(comma).sum():
        return "," if lead > 0 else ".", []
    doubtful = np.abs(point - comma) > 0
    if reading.delimiter in (",", " "):  # such files have no points between thousands
        doubtful &= matches(texts, ".*,.*")
    if not doubtful.any():
        return ".", []
    example = take(texts, np.flatnonzero(doubtful)[:1])[0].as_py()
    as_fraction, as_thousands = (",", ".") if "," in example else (".", ",")
    if columns is not None and _beside_hundreds(cells, places[doubtful], columns):
        return cast(Decimal, as_thousands), []
    if "," not in example and reading.delimiter != ";" and _all_with_decimals(cells):
        return ".", []
    decimal: Decimal = "," if reading.delimiter == ";" and "," in example else "."
    answers = {as_fraction: example.replace(",", "."), as_thousands: re.sub(r"[.,]", "", example)}
    choices = {f"It is {answers[mark]}": {"decimal": mark} for mark in sorted(answers, key=decimal.__ne__)}
    return decimal, [Question(f"The decimal mark is ambiguous. Which number is “{example}”?", choices)]


def _all_with_decimals(cells: Strings) -> bool:
    """Many numbers, hardly one of them bare, were rounded to three places rather than counted."""
    pointed = matches(cells, r"-?\d+\.\d{3}").sum()
    return bool(pointed >= 9 and pointed >= 2 * matches(cells, r"-?\d+").sum())


def _beside_hundreds(cells: Strings, doubtful: Indices, columns: Indices) -> bool:
    """41.053 in one column with 550 is in thousands, since three decimals would have made that 550.000."""
    whole = matches(cells[: len(columns)], r"-?\d{3}")
    first = columns.tolist().index(0, 1) if (columns[1:] == 0).any() else 0  # past a header of numbers
    return bool(np.isin(columns[doubtful[doubtful < len(columns)]], columns[first:][whole[first:]]).any())


def mostly_numbers(numbers: Any, words: Any, distinct_words: Any) -> Mask:
    """Whether a column's words are strays among numbers: rare, or the same few again and again."""
    return np.asarray((words == 0) | ((numbers > words) & ((words <= numbers / 4) | (distinct_words <= 3))))


def spells_numbers(texts: Any, reading: Reading) -> bool:
    """Whether a column of text is really one of numbers, going by a sample from end to end."""
    sample = sampled(texts)
    if not matches(sample, r"[^a-z]*\d.*|[a-z]{1,3}[ $€£].*|[^ -~]+.{0,30}|[<≤].*").any():
        return False  # quickly, for plain words
    parsed = parse(sample, reading.decimal or ".", marks_of(reading))
    numbers, words = (~np.isnan(parsed.values)).sum() + len(parsed.below), take(sample, parsed.words)
    return bool(numbers and mostly_numbers(numbers, len(words), len(pc.unique(words))))


def swapped(texts: Strings) -> Strings:
    """With points and commas exchanged."""
    valid, offsets, data = texts.buffers()
    data = pa.py_buffer(data.to_pybytes().translate(_SWAP) if data else b"")
    return pa.Array.from_buffers(texts.type, len(texts), [valid, offsets, data], offset=texts.offset)


def padded(texts: Strings) -> Mask:
    """Which cells a float would spell otherwise: 007, or an ID of more digits than it holds."""
    return matches(texts, r"0\d+|\d{16,}")


def _dressed(texts: Strings) -> Floats:
    """Numbers with signs of currency or percent, or with separators of thousands."""
    if (wide := matches(texts, r"[ -~]*[\x{ff01}-\x{ff5e}][ -~\x{ff01}-\x{ff5e}]*")).any():
        texts = pc.if_else(to_arrow(wide), pc.utf8_normalize(texts, "NFKC"), texts)  # East Asian digits
    texts = nulled(texts, ~matches(texts, r".{0,8}\d.{0,40}"))
    for pattern, replacement in _REWRITES if texts.null_count < len(texts) else ():
        if to_numpy(pc.match_substring_regex(texts, pattern)).any():
            texts = pc.replace_substring_regex(texts, pattern, replacement)
    return _grouped(texts)


def _grouped(texts: Strings) -> Floats:
    texts = nulled(texts, ~matches(texts, f"{_BARE}|{_GROUPED}"))
    for separator in ", '’":
        if separator.encode() in bytes(texts.buffers()[2] or b""):
            texts = pc.replace_substring(texts, separator, "")
    return _floats(texts)


def _floats(texts: Strings) -> Floats:
    return np.array(to_numpy(texts.cast(pa.float64()), null=np.nan))


def _magnitudes(parsed: Parsed) -> Floats:
    parsed.values[parsed.below] = parsed.detection_limits
    return parsed.values
