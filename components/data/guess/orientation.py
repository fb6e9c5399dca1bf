"""Tables with their variables in rows: telling them, and turning them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...messages import Action, ReadingError, counted, listed
from ..arrays import Floats, Strings, matches, ordered, sampled, spaced, strings
from ..columns import Column, Columns
from ..kinds import Kind, RowUse
from ..table import as_text
from .draft import Draft, Guess, Spots, excerpt
from .headers import mostly_units, shape_of
from .numerals import parse
from .roles import MOST_GROUPS
from .samples import Samples, alike, samples_of

# “Probe” alone is German for a sample.
_VARIABLES = re.compile(
    r"(?i)#?(gene|probe(?!$)|protein|peptide|transcript|feature|variable|parameter|metabolite|analyte|compound|"
    r"lipid|mirna|element|otu|asv|taxon|wavelength|wavenumber|wellenl\w+|raman.shift|m/z|nm|ppm|id_ref|ensembl|"
    r"ensgene|target_id)s?([\W_]*(ids?|names?|symbol|set|group|gene|nm|cm-1)\W*)*"
)
_GENES = (
    r"ENS[A-Z]*[GTP]\d+.*|\d+(_[a-z])?_at|cg\d{8}|ILMN_\d+|AT\dG\d{5}|FBgn\d+|(gene|otu|asv|probe)[_ ]?\d+"
)
_PLACES = (
    ("#?chr(om(osome)?)?|seqnames", "(chrom)?start|pos(ition)?"),
    ("m/?z|mzmed", "rt.*|retention.time.*"),
)
_YEARS_OR_NUMBERS = re.compile(r"(.*\D)?(19|20)\d\d(\D.*)?|[\d.,]+")


class Sign(NamedTuple):
    reason: str
    strong: bool  # the columns are then likelier to be the cases than the rows are


@dataclass
class Sheet:
    draft: Draft
    columns: Columns

    @cached_property
    def label(self) -> int | None:
        """The column that would name the variables: the label, else the first text, else an axis."""
        names, roles, draft = self.columns.names, self.columns.roles, self.draft
        if draft.reading.variable_names and draft.reading.variable_names in names:
            return names.index(draft.reading.variable_names)
        labels = [roles.index("label")] if "label" in roles else []
        if found := labels + [place for place in draft.texts if self.columns[place].count]:
            return found[0]
        axis = draft.numeric[0] and len(draft.numbers) > 6 and ordered(draft.numbers[:, 0])
        return 0 if axis or _VARIABLES.fullmatch(names[0]) else None

    @cached_property
    def labels(self) -> Strings:
        return (
            as_text(sampled(self.draft.texts[self.label], 100))
            if self.label in self.draft.texts
            else strings([])
        )

    @property
    def active(self) -> list[int]:
        return self.columns.active

    @cached_property
    def glance(self) -> Floats | None:
        """Some of the values, if words label the rows. Years as columns are a fair reading as they are."""
        if (
            self.label is None
            or self.columns[self.label].kind not in (Kind.TEXT, None)
            or len(self.active) < 4
        ):
            return None
        some = [self.active[at] for at in spaced(len(self.active), 100)]
        numbered = sum(bool(_YEARS_OR_NUMBERS.fullmatch(self.draft.names[place])) for place in some)
        return None if numbered > len(some) / 2 else np.abs(self.draft.glance(some, 500))

    @cached_property
    def samples(self) -> Samples:
        return samples_of(self.draft, self.columns, self.label)


def named_like_genes(sheet: Sheet) -> Sign | None:
    like_genes = matches(sheet.labels, _GENES).sum() > len(sheet.labels) / 2
    return (
        Sign("The rows are named like genes", True)
        if like_genes and alike(sheet.draft, sheet.samples.places, 3)
        else None
    )


def headed_as_variables(sheet: Sheet) -> Sign | None:
    """A list of compounds or elements may hold cases too, but then its columns differ in scale."""
    names = (
        column.name for column in sheet.columns[:3] if column.role != "active" or column.place == sheet.label
    )
    fewest = 3 if sheet.columns[0].kind is Kind.AXIS else 4
    name = next(filter(_VARIABLES.fullmatch, names), None)
    if name and alike(sheet.draft, sheet.samples.places, fewest):
        return Sign(f"The rows are listed under {excerpt(name)}, and the columns are alike", True)
    return None


def annotated_columns(sheet: Sheet) -> Sign | None:
    """Rows such as tissue or treatment describe samples, which are usually numbered."""
    rows = [row for row in sheet.draft.annotations if _grouping([row[place] for place in sheet.active])]
    if not rows:
        return None
    shapes = {shape_of(sheet.columns.names[place]) for place in sheet.active}
    numbered_cases = len({shape_of(label or "") for label in sheet.labels.to_pylist()}) <= 1
    strong = (
        len(shapes) <= len(sheet.active) / 3 and not numbered_cases and alike(sheet.draft, sheet.active, 4)
    )
    return Sign(
        f"Annotation rows ({listed([row[0] or 'unnamed' for row in rows], 3)}) describe the columns", strong
    )


def placed_like_features(sheet: Sheet) -> Sign | None:
    """Peaks have a place on a chromosome, or a mass and a retention time."""
    names = "\n".join(sheet.columns.names[:12])
    placed = any(
        all(re.search(f"(?im)^(row |average )?({word})$", names) for word in pair) for pair in _PLACES
    )
    if placed and alike(sheet.draft, sheet.samples.places, 4):
        return Sign("Each row has a position, as peaks do, and the other columns are alike", True)
    return None


def rows_differ_in_scale(sheet: Sheet) -> Sign | None:
    """Variables have their own units, and cases do not."""
    if (values := sheet.glance) is None or len(sizes := np.log10(values[(values > 0).all(axis=1)])) < 4:
        return None
    rows, columns = sizes.mean(axis=1), sizes.mean(axis=0)
    rest = (sizes - rows[:, None] - columns).std()
    apart = rows.std() > max(0.6, 4 * columns.std()) or rows.std() > max(0.4, 3 * columns.std(), 4 * rest)
    counts = len(sheet.draft.numbers) >= 1000 and not (values % 1 > 0).any()  # as of genes in a few libraries
    return Sign("The rows differ in scale far more than the columns do", counts) if apart else None


def columns_repeat_each_other(sheet: Sheet) -> Sign | None:
    """Over thousands of genes, even on a log scale, any two samples nearly agree."""
    if len(sheet.draft.numbers) < 1000 or (values := sheet.glance) is None:
        return None
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) > 50 and np.median(np.corrcoef(values.T)) > 0.9 and alike(sheet.draft, sheet.active, 4):
        return Sign("The columns nearly repeat each other, as samples do over many genes", False)
    return None


SIGNS = (
    named_like_genes,
    headed_as_variables,
    placed_like_features,
    annotated_columns,
    rows_differ_in_scale,
    columns_repeat_each_other,
)


def turned(draft: Draft, columns: Columns) -> Draft | None:
    """The transposed draft, if that is chosen or likelier."""
    sheet = Sheet(draft, columns)
    if draft.reading.transpose is None and (draft.reading.samples or draft.reading.variable_names):
        draft.settle(transpose=True)
    unsettled = draft.reading.transpose is None and len(sheet.active) >= 3
    if unsettled and (signs := [sign for rule in SIGNS if (sign := rule(sheet))]):
        reason, strong = max(signs, key=lambda sign: sign.strong)
        done = "the table was transposed" if strong else "you may need to transpose the table"
        answers = {"The columns are the cases": True, "The rows are the cases": False}
        draft.ask(f"{reason}, so {done}. Which are the cases?", "transpose", answers, strong)
    return _transposed(sheet) if draft.reading.transpose else None


def _transposed(sheet: Sheet) -> Draft:
    """Each sample becomes a case, named by its header, and each annotation row a column."""
    draft, label, places = sheet.draft, sheet.label, sheet.samples.places
    if not places:
        undo = Action("Undo", {"transpose": False, "samples": ()})
        raise ReadingError("There are no numeric columns to turn into cases.", undo)
    cases = np.isin(np.arange(len(draft.names)), places)
    slots, headers = cases[draft.numeric], [draft.names[place] or f"Column {place + 1}" for place in places]
    given = [""] * len(draft.numbers) if label is None else draft.spelled(label).to_pylist()
    variables = [name or f"Row {row}" for row, name in enumerate(given, 1)]

    names, texts, roles = ["case"], [strings(headers)], {0: Guess("label", "the header")}
    measured: dict[str, Floats] = {}
    annotations = [(row[label or 0] or row[0], [row[p] for p in places]) for row in draft.annotations]
    if _grouping(headers):
        annotations.insert(0, (draft.names[label or 0] or "group", headers))
    for name, row in annotations:
        parsed = parse(strings(row), draft.reading.decimal or ".")
        if not len(parsed.words) and len(set(row)) > min(MOST_GROUPS, len(row) / 2):
            measured[name] = parsed.values
            continue
        if 1 < len(set(row)) < len(row):
            roles[len(names)] = Guess("group", "an annotation row")
        texts.append(strings(row))
        names.append(name)
    first = len(names) + len(variables)
    roles |= {first + extra: Guess("supplementary", "an annotation row") for extra in range(len(measured))}

    numbers = np.empty((len(places), len(variables) + len(measured)), order="F")
    for start in range(0, len(variables), step := max(2**17 // len(places), 256)):
        numbers[:, : len(variables)][:, start : start + step] = draft.numbers[start : start + step, slots].T
    for extra, values in enumerate(measured.values(), len(variables)):
        numbers[:, extra] = values
    draft.move_spots(lambda spots: Spots(spots.slots, spots.rows, spots.values).within(slots))
    made = tuple(
        _made_of(column, bool(cases[place]), place == label) for place, column in enumerate(sheet.columns)
    )
    if dropped := [c for c, name in zip(made, draft.names, strict=True) if name and c.role == "ignored"]:
        text = (
            f"The transposed table leaves out {counted(len(dropped), 'column')}: "
            f"{listed([c.name for c in dropped], 5)}."
        )
        every = "Make every numeric column a case" if any(c.slot is not None for c in dropped) else ""
        draft.say(text, every, samples=("*",))
    draft.questions += sheet.samples.questions
    return draft.reshaped([*names, *variables, *measured], texts, numbers, roles=roles, sheet_columns=made)


def tell_of_annotations(draft: Draft) -> None:
    """Only transposing has a use for them."""
    if draft.annotations and not draft.reading.transpose:
        rows = np.flatnonzero(draft.row_uses == RowUse.ANNOTATION) + 1
        first = excerpt(next(filter(None, draft.annotations[0]), ""))
        text = f"Skipped {counted(len(rows), 'row')} about the columns, from {first}."
        draft.say(text, "Keep as cases", keep_rows=(*draft.reading.keep_rows, *map(int, rows)))


def _made_of(column: Column, case: bool, label: bool) -> Column:
    if label:
        return replace(column, role="label", reason="names the variables")
    return replace(column, role="active" if case else "ignored", reason="a case" if case else "not a case")


def _grouping(row: list[str]) -> bool:
    """Whether a row sorts the columns into groups. Units repeat too, but they are no groups."""
    return 2 <= len(set(row) - {""}) <= len(row) / 2 and not mostly_units(row)
