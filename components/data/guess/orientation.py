"""Tables with their variables in rows: telling them, and turning them."""

import re

import numpy as np

from ...messages import Action, Notice, UserError, counted, listed
from ..arrays import Floats, Mask, Strings, matches, ordered, sampled, spaced, spelled, strings
from ..cells import Cells
from ..numerals import parse
from ..reading import Decimal
from ..table import as_text
from .headers import mostly_units
from .roles import MOST_GROUPS, Guess
from .rows import TOTAL

# “Probe” alone is German for a sample.
_VARIABLES = re.compile(
    r"(?i)#?(gene|probe(?!$)|protein|transcript|feature|variable|parameter|metabolite|analyte|compound|"
    r"element|otu|asv|taxon|wavelength|wavenumber|m/z|id_ref|ensembl)s?([\W_]*(id|name|symbol|set|nm|cm-1)\W*)*"
)
_VARIABLE_LABELS = r"ENS[A-Z]*[GTP]\d+.*|\d+(_[a-z])?_at|cg\d{8}|ILMN_\d+|(gene|otu|asv|probe)[_ ]?\d+"
_NO_CASES = ("row numbers", "an identifier", "dates", "years", "an axis")


def suggestion(cells: Cells, guesses: list[Guess]) -> list[Notice]:
    active = np.array([role == "active" for role, _ in guesses])
    label = next((place for place, (role, _) in enumerate(guesses) if role == "label"), 0)
    describing = [row for row in cells.annotations if _grouping(np.array(row, object)[active].tolist())]
    labels = as_text(sampled(cells.texts[label], 100)) if label in cells.texts else strings([])
    if active.sum() < 3:
        return []
    like_genes = matches(labels, _VARIABLE_LABELS).sum() > len(labels) / 2
    if describing:
        examples = listed([row[0] or "unnamed" for row in describing], 3)
        why = f"Annotation rows ({examples}) describe the columns"
    elif like_genes or _VARIABLES.fullmatch(cells.names[label]):
        why = "The rows are named like variables"
    elif guesses[label][1].startswith("text") and _rows_differ_in_scale(cells, active):
        why = "The rows differ in scale far more than the columns do"
    else:
        return []
    turn = Action("Transpose", {"transpose": True})
    return [Notice(f"{why}. If the columns are the cases, transpose the table.", turn)]


def transposed(cells: Cells, guesses: list[Guess], decimal: Decimal) -> Cells:
    """Each numeric column becomes a case, named by its header, and each annotation row a column."""
    label = _label(cells, guesses)
    cases = cells.numeric & np.array(
        [
            not (reason.startswith(_NO_CASES) and place < 3) and not (reason == "empty" and not name)
            for place, ((_, reason), name) in enumerate(zip(guesses, cells.names, strict=True))
        ]
    )
    cases &= ~matches(strings(cells.names), TOTAL)
    if label is not None:
        cases[label] = False
    if not cases.any():
        raise UserError(
            "There are no numeric columns to turn into cases.", Action("Undo", {"transpose": False})
        )
    slots, places = cases[cells.numeric], np.flatnonzero(cases).tolist()
    headers = [cells.names[place] or f"Column {place + 1}" for place in places]
    given = [""] * len(cells.numbers) if label is None else _spelled(cells, label).to_pylist()
    variables = [name or f"Row {row}" for row, name in enumerate(given, 1)]

    texts: dict[int, Strings] = {0: strings(headers)}
    names, roles = ["case"], dict[int, Guess]({0: ("label", "the header")})
    measured: dict[str, Floats] = {}
    annotations = [(row[label or 0] or row[0], [row[p] for p in places]) for row in cells.annotations]
    if _grouping(headers):
        annotations.insert(0, (cells.names[label or 0] or "group", headers))
    for name, row in annotations:
        parsed = parse(strings(row), decimal)
        if not len(parsed.words) and len(set(row)) > min(MOST_GROUPS, len(row) / 2):
            measured[name] = parsed.values
            continue
        if 1 < len(set(row)) < len(row):
            roles[len(names)] = ("group", "an annotation row")
        texts[len(names)] = strings(row)
        names.append(name)
    first = len(names) + len(variables)
    roles |= {first + extra: ("supplementary", "an annotation row") for extra in range(len(measured))}

    numbers = np.empty((len(places), len(variables) + len(measured)), order="F")
    for start in range(0, len(variables), step := max(2**17 // len(places), 256)):
        numbers[:, : len(variables)][:, start : start + step] = cells.numbers[start : start + step, slots].T
    for extra, values in enumerate(measured.values(), len(variables)):
        numbers[:, extra] = values
    notices = cells.notices
    if dropped := [
        name for place, name in enumerate(cells.names) if name and not cases[place] and place != label
    ]:
        notices.append(
            Notice(f"Transposing left out {counted(len(dropped), 'column')}: {listed(dropped, 3)}.")
        )
    return Cells(
        [*names, *variables, *measured],
        np.arange(first + len(measured)) >= len(names),
        numbers,
        texts,
        cells.below.flipped().within(slots),
        cells.strays.flipped().within(slots),
        roles=roles,
        notices=notices,
    )


def _label(cells: Cells, guesses: list[Guess]) -> int | None:
    """The column that names the variables: the label, else the first text, else wavelengths or the like."""
    labels = [place for place, (role, _) in enumerate(guesses) if role == "label"]
    if found := labels + [place for place, texts in cells.texts.items() if texts.null_count < len(texts)]:
        return found[0]
    axis = cells.numeric[0] and len(cells.numbers) > 6 and ordered(cells.numbers[:, 0])
    return 0 if axis or _VARIABLES.fullmatch(cells.names[0]) else None


def _spelled(cells: Cells, place: int) -> Strings:
    if place in cells.texts:
        return as_text(cells.texts[place])
    return spelled(cells.numbers[:, cells.slot(place)])


def _grouping(row: list[str]) -> bool:
    """Whether a row sorts the columns into groups. Units repeat too, but they are no groups."""
    return 2 <= len(set(row) - {""}) <= len(row) / 2 and not mostly_units(row)


def _rows_differ_in_scale(cells: Cells, active: Mask) -> bool:
    """Variables have their own units, and cases do not. Years as columns are a fair reading as they are."""
    names = strings(name for name, wanted in zip(cells.names, active, strict=True) if wanted)
    slots = np.flatnonzero(active[cells.numeric])
    values = np.abs(cells.numbers[np.ix_(spaced(len(cells.numbers), 500), slots[spaced(len(slots), 100)])])
    values = values[(values > 0).all(axis=1)]
    if len(values) < 4 or len(slots) < 5 or matches(names, r"(.*\D)?(19|20)\d\d(\D.*)?|[\d.,]+").mean() > 0.5:
        return False
    sizes = np.log10(values)
    return bool(sizes.mean(axis=1).std() > max(0.6, 4 * sizes.mean(axis=0).std()))
