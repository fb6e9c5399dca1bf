"""From a draft to a Table, by way of its words, its form, its missing values and its columns' roles."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ...messages import listed
from ..arrays import matches, to_arrow, to_numpy
from ..columns import Columns
from ..kinds import Kind
from ..limits import Limits
from ..profile import Profile
from ..table import Table, as_text
from .draft import Draft, excerpt
from .headers import distinct
from .long import spread
from .matrices import as_matrix
from .missing import (
    blank_numbers,
    blank_texts,
    fill_below_detection,
    read_dashes,
    read_not_detected,
    tell_of_strays,
)
from .orientation import tell_of_annotations, turned
from .roles import MEASUREMENT, Guesses, guess_roles
from .words import number_words

MOST_LABELS = 50_000  # are searched for repeats and accents


@np.errstate(all="ignore")  # values may be infinite, or nearly
def finished_table(
    name: str, draft: Draft, limits: Limits, origin: str, sheets: tuple[str, ...] = ()
) -> Table:
    blank_texts(draft)
    number_words(draft)
    draft, matrix = as_matrix(draft) or (draft, None)
    profile, codes = Profile.of(draft.numbers), []
    guesses, questions = (draft.roles, []) if matrix else guess_roles(draft, profile)
    columns = _columns(draft, profile, guesses)
    if not matrix:
        counts, reshaped = profile.count.copy(), spread(draft, columns, limits) or turned(draft, columns)
        if reshaped:
            draft, profile = reshaped, Profile.of(reshaped.numbers)
            blank_texts(draft)
        codes = blank_numbers(draft, profile)
        read_dashes(draft, profile)
        read_not_detected(draft, profile, dated=any(guess.kind is Kind.DATES for guess in guesses.values()))
        if reshaped or len(draft.doubtful.rows) or (profile.count != counts).any():
            guesses, questions = guess_roles(draft, profile)
            columns = _columns(draft, profile, guesses)

    names = columns.names
    # Margins and spacers have neither a name nor a value.
    margins = {p for p, guess in guesses.items() if guess.kind is Kind.EMPTY and not draft.names[p]}
    limits.check_shape(len(draft.numbers), len(columns) - len(margins), columns.roles.count("active"))
    below = fill_below_detection(draft)
    tell_of_annotations(draft)
    tell_of_strays(draft, names)
    _tell_of_names(draft, columns)
    plain = draft.plain and not margins
    if margins:
        columns = Columns.of(column for place, column in enumerate(columns) if place not in margins)
    return Table(
        name=name,
        n_rows=len(draft.numbers),
        columns=columns,
        numbers=draft.numbers,
        text=pa.table({names[place]: texts for place, texts in draft.texts.items() if place not in margins}),
        below_detection=below,
        reading=replace(
            draft.reading, transpose=bool(draft.reading.transpose), form=draft.reading.form or "cases"
        ),
        sheets=sheets,
        notices=tuple(draft.notices),
        plain=plain,
        na_marks=tuple(sorted({"", "NA", *draft.marks})) if plain else (),
        origin=origin,
        questions=(*draft.questions, *questions),
        matrix=matrix,
        row_uses=draft.row_uses,
        sheet_columns=draft.sheet_columns,
        missing_codes=tuple(codes),
    )


def _columns(draft: Draft, profile: Profile, guesses: Guesses) -> Columns:
    width = len(draft.names)

    def by_place(usual: Any, known: Mapping[int, Any]) -> tuple[Any, ...]:
        values = [usual] * width
        for place, value in known.items():
            values[place] = value
        return tuple(values)

    def by_slot(figures: NDArray[Any], for_text: Any = None) -> tuple[Any, ...]:
        values = np.empty(width, object)
        values[draft.numeric], values[~draft.numeric] = figures, for_text
        return tuple(values.tolist())

    roles, reasons, kinds = (
        by_place(usual, {place: guess[part] for place, guess in guesses.items()})
        for part, usual in enumerate(MEASUREMENT)
    )
    counts, means, spreads = profile.figures()
    texts = (draft.texts[place] for place in np.flatnonzero(~draft.numeric).tolist())
    return Columns(
        names=tuple(distinct(draft.names)),
        roles=roles,
        reasons=reasons,
        slots=by_slot(np.arange(len(counts))),
        counts=by_slot(counts, [len(draft.numbers) - cells.null_count for cells in texts]),
        means=by_slot(means),
        spreads=by_slot(spreads),
        descriptions=by_place("", draft.descriptions),
        orders=by_place((), draft.orders),
        kinds=kinds,
        places=tuple(draft.places or [*[None] * draft.added, *range(width - draft.added)]),
    )


def _tell_of_names(draft: Draft, columns: Columns) -> None:
    """Labels that repeat, and names that may have been decoded wrongly. Valid UTF-8 is no accident."""
    label = next((p for p in draft.texts if columns.roles[p] == "label"), None)
    if label is not None and len(pc.unique(labels := draft.texts[label][:MOST_LABELS].drop_null())) < len(
        labels
    ):
        counts = pc.value_counts(as_text(labels))
        repeated = counts.field(0).filter(to_arrow(to_numpy(counts.field(1)) > 1))[:1000].to_pylist()
        draft.say(
            f"Some labels repeat, and each row is a case of its own: {listed([*map(excerpt, repeated)], 3)}."
        )
    if (encoding := draft.reading.encoding or "utf").startswith("utf"):
        return
    names = [name for name in draft.names if not name.isascii()]
    for texts in draft.texts.values() if not names else ():
        texts = as_text(texts[:MOST_LABELS])
        names += texts.filter(to_arrow(matches(texts, r".*[^\x00-\x7f].*")))[:1].to_pylist()
    if names:
        text = (
            f"Names such as {excerpt(names[0])} were read in the encoding {encoding}. If they look "
            "wrong, choose another."
        )
        other = "cp1252" if encoding == "mac-roman" else "mac-roman"
        draft.say(
            text,
            "Read it as saved on Windows" if other == "cp1252" else "Read it as saved on a Mac",
            encoding=other,
        )
