"""Which columns are the samples, in a table whose variables are in rows."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ...messages import Question, listed
from ..arrays import Floats
from ..columns import Columns
from ..kinds import Kind
from .draft import Draft, excerpt
from .headers import shape_of
from .summaries import Rows, summary_rows

_NO_CASES = (Kind.ROW_NUMBERS, Kind.IDENTIFIER, Kind.DATES, Kind.YEARS, Kind.AXIS)
_PROPERTY = re.compile(
    r"(?i)((gene|tx|eff(ective)?|sequence|row|average)[\W_]?)?(chr(om(osome)?)?|start|end|stop|strand|length|width|"
    r"pos(ition)?|score|gc|m/?z|rt|retention.time|mass|mw|mol\W.*|charge|entrez.*|base.?mean|p.?adj|fdr|"
    r"[pq].?val(ue)?|log2?.?(fc|fold.?change)|(unique )?peptides|coverage)(\W.*)?"
)
# What a family of columns may hold, from the most usual choice for PCA down.
_QUANTITIES = ("lfq", "abundance", "intensity", "area", "count", "tpm", "fpkm", "rpkm", "signal", "beta")


class Samples(NamedTuple):
    places: list[int]
    questions: list[Question]


def samples_of(draft: Draft, columns: Columns, label: int | None) -> Samples:
    places = [place for place in np.flatnonzero(draft.numeric).tolist() if place != label]
    if wanted := set(draft.reading.samples):
        patterns = [re.escape(name).replace(r"\*", ".*") for name in wanted if "*" in name]
        fits = re.compile("|".join(patterns), re.DOTALL).fullmatch
        return Samples([p for p in places if columns.names[p] in wanted or fits(columns.names[p])], [])
    places = [
        p
        for p in places
        if not (columns.kinds[p] in _NO_CASES and p < 3) and (columns.counts[p] or draft.names[p])
    ]
    if families := _families(draft, places):
        choices = {name.strip("* _.:-"): {"samples": (name,)} for name in families}
        text = (
            f"Each sample has several columns: {listed([excerpt(name) for name in choices])}. Which "
            "hold the measurements?"
        )
        return Samples(next(iter(families.values())), [Question(text, choices)])
    for rule in RULES:
        if len(places) > 3 and len(rest := sorted(set(places) - set(rule(draft, places)))) >= 2:
            places = rest
    return Samples(places, [])


def properties(draft: Draft, places: list[int]) -> list[int]:
    """Start, Length or Score say what a variable is, and not how much of it a sample has."""
    return [place for place in places if _PROPERTY.fullmatch(draft.names[place])]


def totals(draft: Draft, places: list[int]) -> list[int]:
    """Columns that equal a statistic of the others."""
    if draft.reading.keep_totals:
        return []
    rows = Rows(_glance(draft, places).T, np.arange(len(places)), lambda row: [draft.names[places[row]]])
    return [places[row] for row in summary_rows(rows, everywhere=True)]


def strangers(draft: Draft, places: list[int]) -> list[int]:
    """At either end, a column named unlike the rest, that differs in size or does not rise with them."""
    ranks = np.argsort(
        np.argsort(np.nan_to_num(_glance(draft, places)), axis=0, kind="stable"), axis=0, kind="stable"
    )
    ranks, sizes = ranks - ranks.mean(axis=0), _sizes(draft, places)
    usual = np.median(ranks, axis=1)
    agreement = usual @ ranks / np.linalg.norm(usual) / np.linalg.norm(ranks, axis=0)
    odd = (np.abs(sizes - np.median(sizes)) > 2) | (
        (agreement < 0.4) & (np.median(agreement) > 0.75) & (len(ranks) > 15)
    )
    stems = [shape_of(draft.names[place])[:3] for place in places]
    kin = {stem for stem, strange in zip(stems, odd, strict=True) if not strange}
    odd &= np.array([stem not in kin for stem in stems])
    ends = np.logical_and.accumulate(odd) | np.logical_and.accumulate(odd[::-1])[::-1]
    return [place for place, end in zip(places, ends, strict=True) if end]


RULES = (properties, totals, strangers)


def alike(draft: Draft, places: list[int], fewest: int) -> bool:
    """Samples are measured on one scale."""
    if len(places) < fewest:
        return False
    sizes = _sizes(draft, places)
    return bool(np.mean(np.abs(sizes - np.median(sizes)) < 0.7) >= 0.8)


def _families(draft: Draft, places: list[int]) -> dict[str, list[int]]:
    """Such as "Peptides A1" and "Intensity A1", best first. But ctrl_1 and drug_1 are alike."""
    members: dict[str, dict[str, int]] = defaultdict(dict)
    for place in places:
        name = draft.names[place]
        for cut in (found.start() for found in re.finditer(r"[ _.:|-]", name)):
            members[f"{name[: cut + 1]}*"][name[cut + 1 :]] = members[f"*{name[cut:]}"][name[:cut]] = place
    by_samples: dict[frozenset[str], dict[str, list[int]]] = defaultdict(dict)
    for pattern, samples in members.items():
        if len(samples) >= 3:
            by_samples[frozenset(samples)][pattern] = list(samples.values())
    for _, families in sorted(by_samples.items(), key=lambda item: -len(item[0]) * len(item[1])):
        if not 1 < len(families) <= 12:
            continue
        sizes = {name: float(np.median(_sizes(draft, some))) for name, some in families.items()}
        ranks = {name: [word in name.lower() for word in _QUANTITIES] for name in families}
        if len({tuple(rank) for rank in ranks.values()}) > 1 or np.ptp(list(sizes.values())) > 1:
            return dict(
                sorted(families.items(), key=lambda item: (ranks[item[0]], sizes[item[0]]), reverse=True)
            )
    return {}


def _glance(draft: Draft, places: list[int]) -> Floats:
    return draft.glance(places, 300)


def _sizes(draft: Draft, places: list[int]) -> Floats:
    """The order of magnitude of each column."""
    values = np.abs(_glance(draft, places))
    known = np.isfinite(values) & (values > 0)
    return np.asarray(np.log10(np.where(known, values, 1)).sum(axis=0) / np.maximum(known.sum(axis=0), 1))
