"""Text that stands for numbers: answers on a scale, yes and no, and amounts with a unit or a suffix."""

import re
import unicodedata
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...messages import Question, counted, listed
from ..arrays import Floats, Strings, among, sampled, strings, take, to_numpy
from ..kinds import Kind
from ..table import as_text
from .draft import Draft, Guess, Spots, excerpt
from .headers import distinct, mostly_units
from .numerals import marks_of, parse
from .scales import NON_ANSWER, SCALES, TWO_POLES, point_of

MOST_ANSWERS = 14
_NUMBERED = re.compile(r"(-?\d+)(?:\s*[-–:.)]\s*|\s+\(?)[^\W\d].*|[^\d]+\((-?\d+)\)|(-?\d+)")
_LABELLED = re.compile(r"[-–:(].*\w\w|\w\w \(\d+\)$|^\d? [^\W\d]{3,} [^\W\d]")
_AMOUNT = r"^(?P<number>[^\w\s]{0,2}\d[\d.,']*)\s?(?P<unit>[^\d\s.,:/+-]\S{0,11}(?: \S{1,5}){0,2})?$"
_FACTORS = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "mn": 1e6, "B": 1e9, "bn": 1e9, "T": 1e12}


class Scale(NamedTuple):
    key: Any  # the same for the columns that share it
    points: dict[str, float]  # each word's place on it


def number_words(draft: Draft) -> None:
    texts = {place: cells for place, cells in draft.texts.items() if not draft.numeric[place]}
    texts = {
        p: cells for p, cells in texts.items() if p >= draft.added and not pa.types.is_temporal(cells.type)
    }
    names = distinct(draft.names) if draft.reading.orders else draft.names
    chosen = {
        place: draft.reading.orders[names[place]] for place in texts if names[place] in draft.reading.orders
    }
    numbers: dict[int, Floats] = {}
    scales = {place: scale for place, order in chosen.items() if (scale := _in_order(texts[place], order))}
    fitted = set(scales)
    if not draft.reading.keep_words:
        _mend_strays(draft)
        for place, cells in texts.items():
            if place in scales or chosen.get(place) == ():
                continue
            glance = as_text(sampled(cells, 200)).drop_null()
            words = pc.unique(glance).to_pylist()
            if (values := _amounts(draft, place, words)) is not None:
                numbers[place] = values
            elif _may_be_answers(draft, place, glance) and (scale := _scale_of(draft, place)):
                scales[place] = scale
        if numbers:
            where = listed([excerpt(draft.names[place]) for place in numbers], 3)
            text = (
                f"The cells of {where} hold a unit or a suffix such as M for millions, and were "
                "read as numbers."
            )
            draft.say(text, "Keep them as text", keep_words=True)
        fitted |= _measuring(draft, {place: scales[place] for place in scales.keys() - fitted}, len(numbers))
        fitted |= {place for place in scales if chosen.get(place)}
        fitted |= {
            place
            for place, scale in scales.items()
            if any(map(str.isdecimal, scale.points)) and scale.key == "numbered"
        }
    points = _evenly_numbered(draft, scales)
    strays = {}
    for place in sorted(fitted):
        cells = as_text(texts[place])
        at = to_numpy(pc.index_in(cells, value_set=strings(points[place])), null=-1)
        numbers[place] = np.array([*points[place].values(), np.nan])[at]
        strays[place] = np.flatnonzero((at < 0) & to_numpy(cells.is_valid()))
        draft.roles[place] = Guess.of("active", Kind.ANSWERS)
    if numbers:
        draft.add_numbers(numbers)
    for place, rows in strays.items():
        found = np.array(take(as_text(texts[place]), rows).to_pylist(), object)
        draft.strays = Spots.joined([draft.strays, Spots(rows, np.full(len(rows), draft.slot(place)), found)])
    if guessed := sorted(fitted - chosen.keys()):
        widest = max((points[place] for place in guessed), key=len)
        key = listed([f"{word} = {value:g}" for word, value in sorted(widest.items(), key=lambda p: p[1])], 7)
        text = f"The words in {counted(len(guessed), 'column')} were made numeric variables: {key}."
        draft.say(text, "Keep them as words", keep_words=True)
        others = (place for place in texts.keys() - numbers.keys() - scales.keys() - chosen.keys())
        if alike := [p for p in others if among(pc.unique(as_text(texts[p])), widest).sum() > 1]:
            names = distinct(draft.names)
            where = listed([excerpt(names[place]) for place in sorted(alike)], 3)
            draft.say(f"Some answers in {where} are not on that scale. Give their order to have them fitted.")


def _may_be_answers(draft: Draft, place: int, glance: Strings) -> bool:
    """A hundred cells without one answer among them spare counting the whole column."""
    words = pc.unique(glance).to_pylist()
    return 0 < len(words) <= MOST_ANSWERS and (
        place in draft.orders or len(glance) < 100 or any(map(_is_answer, words))
    )


def _is_answer(word: str) -> bool:
    on_a_scale = any(point_of(_plain(word), scale) is not None for scale in range(len(SCALES)))
    return on_a_scale or _own_number(word) is not None or bool(NON_ANSWER.fullmatch(word.lower()))


def _scale_of(draft: Draft, place: int) -> Scale | None:
    """An ordered factor's own, that of answers such as "2 - Rarely", or the common one that fits best."""
    if order := draft.orders.get(place):
        return _in_order(draft.texts[place], order)
    counts = pc.value_counts(as_text(draft.texts[place]).drop_null())
    answers = dict(zip(counts.field(0).to_pylist(), counts.field(1).to_pylist(), strict=True))
    answers = {word: count for word, count in answers.items() if not NON_ANSWER.fullmatch(word.lower())}
    if not 0 < len(answers) <= MOST_ANSWERS:
        return None
    own = {word: number for word in answers if (number := _own_number(word)) is not None}
    numbered = len(set(own.values())) == len(answers) < sum(answers.values())
    if numbered and not all(map(str.isdecimal, own)) and not mostly_units([word.split()[-1] for word in own]):
        return Scale("numbered", own)
    total = sum(answers.values())
    for scale in range(len(SCALES)):
        points = {word: point_of(_plain(word), scale) for word in answers}
        known = {word: float(point) for word, point in points.items() if point is not None}
        slips = total - sum(answers[word] for word in known)
        if not slips or (len(known) > 1 and total > 10 and slips <= max(1, 0.03 * total)):
            return Scale(scale, known)
    return None


def _plain(word: str) -> str:
    word = re.sub("(?<=[a-z])(?=[A-Z])", " ", word)
    return " ".join(unicodedata.normalize("NFKC", word).lower().replace("_", " ").rstrip(".").split())


def _in_order(cells: Any, order: tuple[str, ...]) -> Scale | None:
    places = {word.lower(): float(place) for place, word in enumerate(order)}
    words = pc.unique(as_text(cells)).drop_null().to_pylist()
    points = {word: places[word.lower()] for word in words if word.lower() in places}
    return Scale(order, points) if points else None


def _own_number(word: str) -> float | None:
    found = _NUMBERED.fullmatch(word)
    return float(next(filter(None, found.groups()))) if found else None


def _evenly_numbered(draft: Draft, scales: dict[int, Scale]) -> dict[int, dict[str, float]]:
    """The points in use on a scale, over all its columns, count from 1, or from 0 if there are two."""
    wordings: dict[Any, dict[float, str]] = {scale.key: {} for scale in scales.values()}
    for key, points in scales.values():
        wordings[key] |= {point: word for word, point in points.items()}
    for key, used in wordings.items():
        if isinstance(key, tuple):
            used |= {float(place): word for place, word in enumerate(key)}
        elif key in range(len(TWO_POLES)):
            for opposite in {len(SCALES[key]) - 1 - point for point in used} - used.keys():
                used[opposite] = SCALES[key][int(opposite)].partition("|")[0]
    numbered = {}
    for place, (key, points) in scales.items():
        ranked = sorted(used := wordings[key] | {point: word for word, point in points.items()})
        first = 0 if len(ranked) == 2 else 1
        numbered[place] = points
        if key != "numbered":
            numbered[place] = {word: ranked.index(point) + first for word, point in points.items()}
            draft.orders[place] = tuple(used[point] for point in ranked)
    return numbered


def _measuring(draft: Draft, scales: dict[int, Scale], amounts: int) -> set[int]:
    """Three columns on one scale are items. A lone one, or a few of yes and no, are groups."""
    sharing = Counter(scale.key for scale in scales.values())
    if len(scales) > max(draft.numeric.sum() + amounts, 1) and not (set(sharing) == {0} and _measured(draft)):
        return {
            place for place, scale in scales.items() if sharing[scale.key] > 1 or max(sharing.values()) < 3
        }
    if (
        len(draft.names) in (3, 4)
        and draft.numeric.sum() + amounts < 2
        and [len(s.points) > 2 for s in scales.values()] == [True]
    ):
        return set(scales)  # the values of a long table
    if sharing[0] >= 3:
        names = distinct(draft.names)
        binary = [names[place] for place, scale in scales.items() if scale.key == 0]
        roles = {"Use them as groups": "group", "Fit them as 1 and 0": "active"}
        choices = {label: {"roles": dict.fromkeys(binary, role)} for label, role in roles.items()}
        text = (
            f"{listed([excerpt(name) for name in binary], 3)} hold yes and no. Are they groups or variables?"
        )
        draft.questions.append(Question(text, choices))
    return {place for place, scale in scales.items() if scale.key != 0 and sharing[scale.key] >= 3}


def _measured(draft: Draft) -> bool:
    """Whether a column has decimals, as no identifier or count has."""
    return bool((draft.numbers[:200] % 1 > 0).any())


def _amounts(draft: Draft, place: int, words: list[str]) -> Floats | None:
    """12 kg or 3.5M throughout. A few that repeat are doses, and 1A or 2B are labels."""
    if (
        place in draft.roles
        or sum(bool(re.match(_AMOUNT, word)) for word in words[:20]) <= len(words[:20]) * 0.7
    ):
        return None
    cells = as_text(draft.texts[place])
    cells = cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells
    values, units = _split(draft, cells)
    written = to_numpy(cells.is_valid()) & ~among(cells, marks_of(draft.reading))
    repeats = len(words) <= min(6, written.sum() / 3)
    if repeats or np.isfinite(values).sum() < written.sum():
        return None
    names = set(pc.unique(units).drop_null().to_pylist())
    fractions, apart = (values % 1 > 0).any(), " " in words[0] and place > 0
    if names <= _FACTORS.keys() and (not apart or len(names) > 1) and (fractions or names & {"k", "K"}):
        values *= _factors(units)
    elif len(unit := list(names - {""})) == 1 and (fractions or apart or mostly_units(unit)):
        if unit[0] not in re.split(r"[\s_()\[\]]", draft.names[place]) and draft.names[place]:
            draft.names[place] += f" ({unit[0]})"
    else:
        return None
    del draft.texts[place]
    return values


def _mend_strays(draft: Draft) -> None:
    """1.2K among numbers, or "5 (Always)" at the end of a scale whose other points are bare."""
    if not len((strays := draft.strays).rows):
        return
    values, units = _split(draft, words := strings(strays.values))
    values *= np.where(among(units, [""]), np.nan, _factors(units))
    levels = pc.unique(words)[:1000].to_pylist()
    ends = [_own_number(word) if _labels_a_point(word) else None for word in levels]
    own = np.array([*ends, None], float)[to_numpy(pc.index_in(words, value_set=strings(levels)), null=-1)]
    values = np.where(np.isnan(values), own, values)
    if (mended := ~np.isnan(values)).any():
        draft.numbers[strays.rows[mended], strays.slots[mended]] = values[mended]
        draft.strays = strays.where(~mended)
        text = (
            f"{excerpt(strays.values[mended][0])} was read as {values[mended][0]:.15g}, and others like it."
        )
        draft.say(text, "Take them as missing", keep_words=True)


def _labels_a_point(word: str) -> bool:
    """As "1 - low", "Low (1)" and "1 Not at all" do, and "1 week" does not."""
    return bool(_LABELLED.search(word[1:])) or (" " in word and _is_answer(word.partition(" ")[2]))


def _split(draft: Draft, cells: Strings) -> tuple[Floats, Strings]:
    """Each cell's number, under the file's decimal mark unless the other reads more, and what follows it."""
    numbers, units = pc.extract_regex(cells, _AMOUNT).flatten()
    marks = (",", ".") if draft.reading.decimal == "," else (".", ",")
    return min((parse(numbers, mark).values for mark in marks), key=lambda v: np.isnan(v).sum()), units  # type: ignore[arg-type]


def _factors(units: Strings) -> Floats:
    at = to_numpy(pc.index_in(units, value_set=strings(_FACTORS)), null=-1)
    return np.asarray(np.array([*_FACTORS.values(), np.nan])[at])
