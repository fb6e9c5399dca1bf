"""From a draft to a Table, by way of its missing values, its orientation and its columns' roles."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..limits import Limits
from ..profile import Profile
from ..reading import Reading
from ..table import Column, Table
from .draft import Draft
from .headers import distinct
from .kinds import Kind
from .missing import blank_numbers, blank_texts, fill_below_detection, stray_notices
from .orientation import suggestion, transposed
from .roles import guess_roles, role_notices


@np.errstate(over="ignore", invalid="ignore")  # values may be infinite, or nearly
def finished_table(
    name: str, draft: Draft, reading: Reading, limits: Limits, origin: str, sheets: tuple[str, ...] = ()
) -> Table:
    blank_texts(draft, reading)
    if reading.transpose:
        draft = transposed(draft, guess_roles(draft, Profile.of(draft.numbers)), reading.decimal or ".")
        blank_texts(draft, reading)
    profile = blank_numbers(draft, reading)
    guesses = guess_roles(draft, profile)

    names, figures = distinct(draft.names), profile.figures()
    slots: list[int] = (np.cumsum(draft.numeric) - 1).tolist()
    # Margins and spacers have neither a name nor a value.
    margins = {
        place for place, guess in enumerate(guesses) if guess.kind is Kind.EMPTY and not draft.names[place]
    }
    columns = [
        Column(names[place], guess.role, guess.reason, slots[place], *figures[slots[place]])
        if draft.numeric[place]
        else Column(
            names[place],
            guess.role,
            guess.reason,
            None,
            len(draft.numbers) - draft.texts[place].null_count,
            None,
            None,
        )
        for place, guess in enumerate(guesses)
        if place not in margins
    ]
    limits.check_shape(len(draft.numbers), len(columns), sum(guess.role == "active" for guess in guesses))
    below = fill_below_detection(draft)
    notices = [
        *draft.notices,
        *stray_notices(draft.strays, [names[place] for place in np.flatnonzero(draft.numeric).tolist()]),
        *role_notices(names, guesses, draft, margins),
        *([] if reading.transpose else suggestion(draft, guesses)),
    ]
    plain = draft.plain and not margins
    return Table(
        name=name,
        n_rows=len(draft.numbers),
        columns=tuple(columns),
        numbers=draft.numbers,
        text=pa.table({names[place]: texts for place, texts in draft.texts.items() if place not in margins}),
        below_detection=below,
        reading=replace(reading, transpose=bool(reading.transpose)),
        sheets=sheets,
        notices=tuple(notices),
        plain=plain,
        na_marks=tuple(sorted({"", "NA", *draft.marks})) if plain else (),
        origin=origin,
    )
