"""SPSS, Stata and SAS files, with their labels and their declared missing values."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...messages import Action, Notice, ReadingError, UserError, counted, listed
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .damage import refusing_damage

if TYPE_CHECKING:
    import pandas as pd

Reader = Callable[..., tuple["pd.DataFrame", Any]]  # gives the cells, and pyreadstat's facts about them
# Each kind's first bytes, its program, and pyreadstat's function for it.
_KINDS = (
    (rb"\$FL[23]", "SPSS", "read_sav"),
    (rb".{40}ASCII SPSS PORT FILE", "SPSS", "read_por"),
    (rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0", "Stata", "read_dta"),
    (rb"\0{12}\xc2\xea\x81\x60", "SAS", "read_sas7bdat"),
    (rb"HEADER RECORD\*{7}LIB", "SAS", "read_xport"),
)
_ENCRYPTED = rb".{8}ENCRYPTEDSAV"
SAMPLE_ROWS = 100
LEAST_ITEMS = 3  # so many columns with the same answers are the items of a scale


def recognizes(path: Path, start: bytes) -> bool:
    return any(re.match(pattern, start, re.DOTALL) for pattern, *_ in (*_KINDS, (_ENCRYPTED,)))


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    import pyreadstat

    with path.open("rb") as file:
        start = file.read(100)
    if re.match(_ENCRYPTED, start, re.DOTALL):
        raise UserError("This SPSS file has a password. Save a copy without one.")
    program, function = next(kind for pattern, *kind in _KINDS if re.match(pattern, start, re.DOTALL))

    def read(**options: Any) -> tuple["pd.DataFrame", Any]:
        if function == "read_sav":  # elsewhere a missing value has no number that could be kept
            options["user_missing"] = True
        if reading.encoding and function != "read_por":
            options["encoding"] = reading.encoding
        with refusing_damage(program):
            try:
                frame, facts = getattr(pyreadstat, function)(path, dates_as_pandas_datetime=True, **options)
            except (pyreadstat.ReadstatError, UnicodeError) as error:
                if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
                    raise _wrong_encoding(program, reading.encoding) from None
                raise
        return frame, facts

    read_all = partial(_stata, path, read) if program == "Stata" else read
    yield [Sheet(None, partial(_columns, read, read_all, path.stat().st_size, reading, limits))]


def _stata(path: Path, read: Reader) -> tuple["pd.DataFrame", Any]:
    """pandas takes plain numbers many times faster. Text, dates and labels are left to pyreadstat."""
    import pandas as pd

    _, facts = read(row_limit=1)
    plain = [
        name
        for name, shown in facts.original_variable_types.items()
        if name.isascii() and re.fullmatch(r"%-?[\d.,]+[efg]c?", shown or "")
    ]
    if not plain:
        return read()
    with refusing_damage("Stata"), warnings.catch_warnings(action="ignore", category=UnicodeWarning):
        frame = pd.read_stata(path, columns=plain, convert_categoricals=False, convert_dates=False)
    if others := list(set(facts.column_names).difference(plain)):
        frame = pd.concat([frame, read(usecols=others)[0]], axis=1)[facts.column_names]
    return frame, facts


def _wrong_encoding(program: str, chosen: str | None) -> UserError:
    if chosen:
        return ReadingError(
            "The file is not in the chosen encoding.", Action("Guess the encoding", {"encoding": None})
        )
    message = f"The text in this {program} file is not in the encoding that it declares. Choose an encoding."
    return ReadingError(message, Action("Try Western European (cp1252)", {"encoding": "cp1252"}))


def _columns(
    read: Reader, read_all: Reader, stored: int, reading: Reading, limits: Limits
) -> TypedColumns | None:
    rows = read(metadataonly=True)[1].number_rows or 0  # transport files do not say
    first, _ = read(row_limit=SAMPLE_ROWS)
    limits.check_columns(rows, first.shape[1])
    # Compressed rows, and Stata's long texts, take far more room once read.
    texts = first.select_dtypes(exclude="number").memory_usage(index=False, deep=True).sum()
    limits.check_growth(rows * (texts / max(len(first), 1) + first.shape[1]), stored)
    report("Reading the file", 0)
    frame, facts = read_all()
    if not frame.size:
        return None
    limits.check_columns(*frame.shape)
    notices = () if reading.keep_sentinels else _blank_declared(frame, facts.missing_ranges)

    frame = frame.infer_objects()  # whole numbers with gaps come as objects
    labels = {name: facts.variable_value_labels.get(name, {}) for name in frame.columns}
    for name in _categories(frame, labels, facts.variable_measure):
        frame[name] = _factor(frame[name], labels.pop(name))
    return TypedColumns(
        frame,
        notices=notices,
        encoding=reading.encoding or (facts.file_encoding or "").lower() or None,
        descriptions={place: text for place, text in enumerate(facts.column_labels) if text},
        value_labels={
            place: words for place, name in enumerate(frame.columns) if (words := labels.get(name))
        },
    )


def _blank_declared(frame: "pd.DataFrame", ranges: Mapping[str, list[dict[str, Any]]]) -> tuple[Notice, ...]:
    count, codes = 0, set()
    for name, spans in ranges.items():
        column = frame[name]
        if column.dtype.kind == "f":
            declared = np.any([column.between(span["lo"], span["hi"]) for span in spans], axis=0)
        else:
            declared = column.isin([span["lo"] for span in spans]).to_numpy()
        count += int(declared.sum())
        codes |= {f"{code:g}" if isinstance(code, float) else str(code) for code in column[declared].unique()}
        frame[name] = column.mask(declared)
    if not count:
        return ()
    text = (
        f"The file declares {listed(sorted(codes))} to mean missing, which blanks {counted(count, 'cell')}."
    )
    return (Notice(text, Action("Keep them", {"keep_sentinels": True})),)


def _categories(
    frame: "pd.DataFrame", labels: Mapping[str, Mapping[Any, str]], measures: Mapping[str, str]
) -> list[str]:
    """The columns that hold nothing but labelled codes, and are no scale.

    SPSS calls a column of few values nominal by default, so answers shared by several also make a scale.
    """
    answers = {
        name: {(code, word.casefold()) for code, word in words.items()}
        for name, words in labels.items()
        if words and frame[name].dropna().isin(list(words)).all()
    }
    uses = Counter(answer for own in answers.values() for answer in own)

    def is_scale(name: str) -> bool:
        declared = measures.get(name) in ("ordinal", "scale") and len(answers[name]) > 2
        shared = sum(uses[answer] >= LEAST_ITEMS for answer in answers[name]) > len(answers[name]) / 2
        return frame[name].dtype.kind in "fiu" and (declared or shared)

    return [name for name in answers if not is_scale(name)]


def _factor(column: "pd.Series[Any]", labels: Mapping[Any, str]) -> "pd.Categorical[Any]":
    import pandas as pd

    words = column.map(labels)
    return pd.Categorical(
        words, categories=column.dropna().drop_duplicates().sort_values().map(labels).unique()
    )
