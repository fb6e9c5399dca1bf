"""Tables with their variables in rows: telling them, and turning them."""

import re

import numpy as np

from ...messages import Action, Notice, UserError, counted, listed
from ..arrays import Floats, Mask, Strings, matches, ordered, sampled, spaced, spelled, strings
from ..reading import Decimal
from ..table import as_text
from .draft import Draft
from .headers import mostly_units
from .kinds import Guess, Kind
from .numerals import parse
from .roles import MOST_GROUPS
from .rows import TOTAL

# “Probe” alone is German for a sample.
_VARIABLES = re.compile(
    r"(?i)#?(gene|probe(?!$)|protein|transcript|feature|variable|parameter|metabolite|analyte|compound|"
    r"element|otu|asv|taxon|wavelength|wavenumber|m/z|id_ref|ensembl)s?([\W_]*(id|name|symbol|set|nm|cm-1)\W*)*"
)
_VARIABLE_LABELS = r"ENS[A-Z]*[GTP]\d+.*|\d+(_[a-z])?_at|cg\d{8}|ILMN_\d+|(gene|otu|asv|probe)[_ ]?\d+"
_NO_CASES = (Kind.ROW_NUMBERS, Kind.IDENTIFIER, Kind.DATES, Kind.YEARS, Kind.AXIS)


def suggestion(draft: Draft, guesses: list[Guess]) -> list[Notice]:
    active = np.array([guess.role == "active" for guess in guesses])
    label = next((place for place, guess in enumerate(guesses) if guess.role == "label"), 0)
    describing = [row for row in draft.annotations if _grouping(np.array(row, object)[active].tolist())]
    labels = as_text(sampled(draft.texts[label], 100)) if label in draft.texts else strings([])
    if active.sum() < 3:
        return []
    like_genes = matches(labels, _VARIABLE_LABELS).sum() > len(labels) / 2
    if describing:
        examples = listed([row[0] or "unnamed" for row in describing], 3)
        why = f"Annotation rows ({examples}) describe the columns"
    elif like_genes or _VARIABLES.fullmatch(draft.names[label]):
        why = "The rows are named like variables"
    elif guesses[label].kind is Kind.TEXT and _rows_differ_in_scale(draft, active):
        why = "The rows differ in scale far more than the columns do"
    else:
        return []
    turn = Action("Transpose", {"transpose": True})
    return [Notice(f"{why}. If the columns are the cases, transpose the table.", turn)]


def transposed(draft: Draft, guesses: list[Guess], decimal: Decimal) -> Draft:
    """Each numeric column becomes a case, named by its header, and each annotation row a column."""
    label = _label(draft, guesses)
    cases = draft.numeric & np.array(
        [
            not (guess.kind in _NO_CASES and place < 3) and not (guess.kind is Kind.EMPTY and not name)
            for place, (guess, name) in enumerate(zip(guesses, draft.names, strict=True))
        ]
    )
    cases &= ~matches(strings(draft.names), TOTAL)
    if label is not None:
        cases[label] = False
    if not cases.any():
        raise UserError(
            "There are no numeric columns to turn into cases.", Action("Undo", {"transpose": False})
        )
    slots, places = cases[draft.numeric], np.flatnonzero(cases).tolist()
    headers = [draft.names[place] or f"Column {place + 1}" for place in places]
    given = [""] * len(draft.numbers) if label is None else _spelled(draft, label).to_pylist()
    variables = [name or f"Row {row}" for row, name in enumerate(given, 1)]

    texts: dict[int, Strings] = {0: strings(headers)}
    names, roles = ["case"], {0: Guess("label", "the header")}
    measured: dict[str, Floats] = {}
    annotations = [(row[label or 0] or row[0], [row[p] for p in places]) for row in draft.annotations]
    if _grouping(headers):
        annotations.insert(0, (draft.names[label or 0] or "group", headers))
    for name, row in annotations:
        parsed = parse(strings(row), decimal)
        if not len(parsed.words) and len(set(row)) > min(MOST_GROUPS, len(row) / 2):
            measured[name] = parsed.values
            continue
        if 1 < len(set(row)) < len(row):
            roles[len(names)] = Guess("group", "an annotation row")
        texts[len(names)] = strings(row)
        names.append(name)
    first = len(names) + len(variables)
    roles |= {first + extra: Guess("supplementary", "an annotation row") for extra in range(len(measured))}

    numbers = np.empty((len(places), len(variables) + len(measured)), order="F")
    for start in range(0, len(variables), step := max(2**17 // len(places), 256)):
        numbers[:, : len(variables)][:, start : start + step] = draft.numbers[start : start + step, slots].T
    for extra, values in enumerate(measured.values(), len(variables)):
        numbers[:, extra] = values
    notices = draft.notices
    if dropped := [
        name for place, name in enumerate(draft.names) if name and not cases[place] and place != label
    ]:
        notices.append(
            Notice(f"Transposing left out {counted(len(dropped), 'column')}: {listed(dropped, 3)}.")
        )
    return Draft(
        [*names, *variables, *measured],
        np.arange(first + len(measured)) >= len(names),
        numbers,
        texts,
        draft.below.flipped().within(slots),
        draft.strays.flipped().within(slots),
        roles=roles,
        notices=notices,
    )


def _label(draft: Draft, guesses: list[Guess]) -> int | None:
    """The column that names the variables: the label, else the first text, else wavelengths or the like."""
    labels = [place for place, guess in enumerate(guesses) if guess.role == "label"]
    if found := labels + [place for place, texts in draft.texts.items() if texts.null_count < len(texts)]:
        return found[0]
    axis = draft.numeric[0] and len(draft.numbers) > 6 and ordered(draft.numbers[:, 0])
    return 0 if axis or _VARIABLES.fullmatch(draft.names[0]) else None


def _spelled(draft: Draft, place: int) -> Strings:
    if place in draft.texts:
        return as_text(draft.texts[place])
    return spelled(draft.numbers[:, draft.slot(place)])


def _grouping(row: list[str]) -> bool:
    """Whether a row sorts the columns into groups. Units repeat too, but they are no groups."""
    return 2 <= len(set(row) - {""}) <= len(row) / 2 and not mostly_units(row)


def _rows_differ_in_scale(draft: Draft, active: Mask) -> bool:
    """Variables have their own units, and cases do not. Years as columns are a fair reading as they are."""
    names = strings(name for name, wanted in zip(draft.names, active, strict=True) if wanted)
    slots = np.flatnonzero(active[draft.numeric])
    values = np.abs(draft.numbers[np.ix_(spaced(len(draft.numbers), 500), slots[spaced(len(slots), 100)])])
    values = values[(values > 0).all(axis=1)]
    if len(values) < 4 or len(slots) < 5 or matches(names, r"(.*\D)?(19|20)\d\d(\D.*)?|[\d.,]+").mean() > 0.5:
        return False
    sizes = np.log10(values)
    return bool(sizes.mean(axis=1).std() > max(0.6, 4 * sizes.mean(axis=0).std()))
