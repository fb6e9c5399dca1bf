"""SPSS, Stata and SAS files, with their labels and their declared missing values."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ...messages import Action, Notice, UserError, counted, listed
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns

if TYPE_CHECKING:
    import pandas as pd

# Each kind's first bytes, its program, and pyreadstat's function for it.
_KINDS = (
    (rb"\$FL[23]", "SPSS", "read_sav"),
    (rb".{40}ASCII SPSS PORT FILE", "SPSS", "read_por"),
    (rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0", "Stata", "read_dta"),
    (rb"\0{12}\xc2\xea\x81\x60", "SAS", "read_sas7bdat"),
    (rb"HEADER RECORD\*{7}LIB", "SAS", "read_xport"),
)
_ENCRYPTED = rb".{8}ENCRYPTEDSAV"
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
        try:
            return getattr(pyreadstat, function)(path, dates_as_pandas_datetime=True, **options)
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
            if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
                raise UserError(
                    f"The text in this {program} file is not in the encoding that it was read with. "
                    "Choose another encoding.",
                    Action("Try cp1252", {"encoding": "cp1252"}) if reading.encoding != "cp1252" else None,
                ) from None
            raise UserError(
                f"This {program} file is damaged or cut off. Save or download it again."
            ) from None

    yield [Sheet(None, partial(_columns, read, reading, limits))]


def _columns(
    read: Callable[..., tuple["pd.DataFrame", Any]], reading: Reading, limits: Limits
) -> TypedColumns | None:
    _, facts = read(metadataonly=True)
    width = len(facts.column_names)
    limits.check_columns(facts.number_rows or 0, width)
    report("Reading the file", 0)
    frame, facts = read()
    if not frame.size:
        return None
    limits.check_columns(*frame.shape)
    notices = () if reading.keep_sentinels else _blank_declared(frame, facts.missing_ranges)

    labels = {name: facts.variable_value_labels.get(name, {}) for name in frame.columns}
    answers = {name: _answers(frame[name], words) for name, words in labels.items() if words}
    sharing = Counter(frozenset(words) for words in answers.values())
    for name, words in answers.items():
        measured = facts.variable_measure.get(name) in ("ordinal", "scale") and len(words) > 2
        if words and not measured and sharing[frozenset(words)] < LEAST_ITEMS:
            frame[name] = _factor(frame[name], labels.pop(name))
    return TypedColumns(
        frame,
        notices=notices,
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


def _answers(column: "pd.Series[Any]", labels: Mapping[Any, str]) -> list[str]:
    """The words for a column that holds nothing but labelled codes, and none for any other."""
    if not column.dropna().isin(list(labels)).all():
        return []
    return [label.casefold() for label in labels.values()]


def _factor(column: "pd.Series[Any]", labels: Mapping[Any, str]) -> "pd.Categorical[Any]":
    import pandas as pd

    words = column.map(labels)
    return pd.Categorical(
        words, categories=column.dropna().drop_duplicates().sort_values().map(labels).unique()
    )
