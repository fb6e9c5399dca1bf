"""What can make a component large without its being a pattern among the variables."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

import pca_core
from pca_core import Array
from pca_core.matrix import SEED, ratio, row_slices

from ..data.arrays import spaced
from ..data.dates import as_dates
from ..prepare import Indices
from ..prepare.matrix import measured
from ..spec.subsets import clock_of
from .analysis import Analysis
from .evidence import critical_z
from .ordering import is_ordered
from .outliers import leading_scores

MOST_DOMINANT = 10
DOMINANT_SHARE, NEARLY_ALL = 0.5, 0.9  # of the total variance
DOMINANT_SPREAD = 3  # times the median standard deviation of the variables that are narrower
ONE_CASE = 0.4  # of a component's variance
SERIAL, TRENDING = 0.5, 0.8  # correlations between successive cases
OUT_OF_ORDER = 0.1  # the share of steps that may go the other way in a table sorted within groups
MOST_JUMPS, MOST_COMPARED = 12, 20
FOLLOWS = 0.9  # the correlation from which PC1 says little more than a case's total
FOLLOWS_BASELINE = 0.97  # higher, since broad peaks raise a whole spectrum too
LEAST_SUMMED = 20  # variables; among fewer, a component of overall size is a finding
LARGEST_RATING = 20  # whole numbers up to this may be answers on a scale rather than counts
UNEVEN_MEANS = 20  # the largest variable's mean over the lower quartile's
SAMPLE = 20_000  # cases, which are enough to notice any of these


@dataclass(frozen=True)
class Total:
    """PC1 follows each case's total, if the values are counts, or its baseline, if they are spectra."""

    kind: Literal["counts", "spectra"]
    correlation: float


@dataclass(frozen=True)
class Series:
    """Successive cases resemble each other."""

    correlation: float  # of their scores on PC1
    worth: float  # the share of an independent case that each adds to the evidence on PC1's direction

    @property
    def trending(self) -> bool:
        return self.correlation >= TRENDING


@dataclass(frozen=True)
class LoneCase:
    position: int
    share: float  # of the component's variance


def dominant_variables(spreads: Array) -> Indices:
    """The few variables, widest first, whose units give them most of the variance; often none."""
    order = np.argsort(-spreads, kind="stable")
    spreads = spreads[order] / spreads.max()
    shares, count = np.cumsum(spreads**2) / np.sum(spreads**2), 0
    for few in range(1, min(MOST_DOMINANT, len(spreads) - 1) + 1):
        outsized = spreads[few - 1] > DOMINANT_SPREAD * np.median(spreads[few:])
        if outsized and shares[few - 1] >= DOMINANT_SHARE:
            count = few
            if shares[few - 1] >= NEARLY_ALL:
                break
    return order[:count]


def lone_cases(analysis: Analysis, count: int) -> dict[int, LoneCase]:
    """By component, among the first `count`: any case that supplies much of it, beyond chance."""

    def find() -> dict[int, LoneCase]:
        n, scores, found = len(analysis.rows), leading_scores(analysis, count), {}
        least = np.sqrt(max(ONE_CASE, critical_z(n) ** 2 / n))
        for rows in row_slices(n, count):
            parts = np.abs(scores[rows]) / analysis.pca.singular_values[:count]
            if parts.max() >= least:
                for place, component in np.argwhere(parts >= least).tolist():
                    found[component] = LoneCase(rows.start + place, parts[place, component] ** 2)
        return found

    return analysis.memo(("lone cases", count), find) if analysis.has_cases else {}


def total_effect(analysis: Analysis) -> Total | None:
    """Only in values that no step has yet cleared of it."""
    recipe = analysis.recipe
    cleared = recipe.normalize != "none" or recipe.derivative or recipe.changes != "none"
    if cleared or not analysis.has_cases or len(analysis.variables) < LEAST_SUMMED or recipe.scaling == "raw":
        return None

    def find() -> Total | None:
        positions = spaced(len(analysis.rows), max(SAMPLE * LEAST_SUMMED // len(analysis.variables), 100))
        if len(positions) < 5:
            return None
        values = analysis.values[positions]
        own = analysis.prepared.undo(values, analysis.rows[positions])
        totals = np.column_stack([own.sum(axis=1), values.sum(axis=1)])
        correlation = float(np.abs(pca_core.correlate(analysis.pca.scores(values, 1), totals)).max())
        if correlation < FOLLOWS:
            return None
        if is_ordered(analysis):
            return Total("spectra", correlation) if correlation >= FOLLOWS_BASELINE else None
        return Total("counts", correlation) if _like_counts(own) else None

    return analysis.memo("total effect", find)


def _like_counts(values: Array) -> bool:
    """Amounts, whether whole numbers or of very different sizes, rather than measurements or ratings."""
    means = values.mean(axis=0)
    whole = values.max() > LARGEST_RATING and np.allclose(values, values.round(), rtol=0)
    return bool(values.min() > -1e-9 and (whole or means.max() > UNEVEN_MEANS * np.quantile(means, 0.25)))


def series(analysis: Analysis) -> Series | None:
    """None if the resemblance is slight, or due to a table that was only sorted."""
    groups = tuple(name for name in analysis.named("group") if name not in analysis.made_groups)
    extra = analysis.named("supplementary")

    def find() -> Series | None:
        n = len(analysis.rows)
        starts = spaced(n - 1, min(SAMPLE, max(SAMPLE * 200 // len(analysis.variables), 200)))
        pairs = np.concatenate([starts, starts + 1])
        values = analysis.values[pairs]
        scores = analysis.pca.scores(values, 2).T
        groupings = [np.zeros(len(pairs), int), *(analysis.groups(name)[0][pairs] + 1 for name in groups)]
        # Many small groups, such as the months of a daily series, would take the trend away with them.
        groupings = [codes for codes in groupings if len(np.unique(codes)) <= max(np.sqrt(n), 3)]
        first, second = (min(_successive(row, codes) for codes in groupings) for row in scores[[0, -1]])
        if first <= max(SERIAL, critical_z(10) / np.sqrt(n)):
            return None
        if not _in_time_order(analysis, pairs):
            keys = measured(analysis.table, extra).values[analysis.rows[pairs]] if extra else values[:, :0]
            if _sorted_by_a_variable(np.hstack([values, np.nan_to_num(keys)]), scores[0]) or _in_steps(
                scores[0]
            ):
                return None
        both = first * max(second, 0)  # the products of two scores are what turn a direction
        return Series(first, (1 - both) / (1 + both))

    return analysis.memo(("series", groups, extra), find) if analysis.has_cases else None


def _in_time_order(analysis: Analysis, pairs: Indices) -> bool:
    """Whether the table has dates or years, and nearly every row follows them, forwards or backwards."""
    table, rows = analysis.table, analysis.rows[pairs]
    if (name := clock_of(table)) is None:
        return False
    if (dates := as_dates(table.texts(name, rows))) is not None:
        before, after = np.split(dates, 2)
    elif (slot := table.column(name).slot) is not None:
        before, after = np.split(table.numbers[rows, slot], 2)
    else:
        return False
    return bool(max(np.mean(after > before), np.mean(after < before)) >= 1 - OUT_OF_ORDER)


def _sorted_by_a_variable(pairs: Array, scores: Array) -> bool:
    """Then that variable nearly always moves one way, and what it and PC1 do not explain has no order."""
    before, after = np.split(pairs, 2)
    ups, downs = np.sum(after > before, axis=0), np.sum(after < before, axis=0)
    in_order = np.minimum(ups, downs) < OUT_OF_ORDER * (ups + downs)
    if in_order.all() or not in_order.any():
        return False
    design = np.column_stack([np.ones(len(pairs)), scores, pairs[:, np.argmax(in_order)]])
    others = pairs[:, np.flatnonzero(~in_order)[:MOST_COMPARED]]
    left = others - design @ np.linalg.lstsq(design, others)[0]
    return bool(np.median([_successive(column, np.zeros(len(pairs), int)) for column in left.T]) <= SERIAL)


def _in_steps(pairs: Array) -> bool:
    """Whether a few jumps explain the order better than a trend, as with groups that no column names."""
    scores = np.split(pairs, 2)[0]
    codes, places = np.zeros(len(scores), np.intp), np.linspace(-1, 1, len(scores))
    for jumps in range(1, min(MOST_JUMPS, max(len(scores) // 15, 1)) + 1):
        sizes = np.bincount(codes)
        left = scores - (np.bincount(codes, scores) / sizes)[codes]
        behind = np.arange(1, len(scores) + 1) - (np.cumsum(sizes) - sizes)[codes]
        gains = ratio(np.cumsum(left) ** 2, behind * (1 - behind / sizes[codes]))
        codes[np.argmax(gains) + 1 :] += 1
        if _successive(pairs, np.tile(codes, 2)) < SERIAL / 2:
            trend = np.polynomial.Legendre.fit(places, scores, jumps)(places)
            return bool(left @ left - gains.max() < np.sum((scores - trend) ** 2))
    return False


def _successive(pairs: Array, codes: Indices) -> float:
    """The correlation of the first half of `pairs` with the second, within the groups."""
    within = pairs - (np.bincount(codes, pairs) / np.bincount(codes).clip(1))[codes]
    before, after = np.split(within, 2)
    return float(ratio(2 * before @ after, np.asarray(within @ within)))


def distinct_cases(analysis: Analysis) -> Indices | None:
    """The first of each set of identical cases, or None if none repeats, or if they may do so by coincidence.

    Among few, coarse variables, different cases are bound to agree. Then many more agree on most variables.
    """

    def find() -> Indices | None:
        values, n = analysis.values, len(analysis.rows)
        sample = np.sort(np.random.default_rng(SEED).choice(n, SAMPLE, replace=False)) if n > SAMPLE else None
        if sample is not None and len(np.unique(_fingerprints(values[sample])[0])) == SAMPLE:
            return None
        whole, partial = _fingerprints(values)
        firsts, nearly = np.unique(whole, return_index=True)[1], len(np.unique(partial))
        repeats, near_misses = n - len(firsts), len(firsts) - nearly
        copied = repeats > 5 * near_misses and near_misses <= 0.1 * len(firsts) and len(firsts) > 2
        return np.sort(firsts) if copied else None

    return analysis.data_memo("distinct cases", find) if analysis.has_cases else None


def _fingerprints(values: Array) -> tuple[Indices, Indices]:
    """For each case, a number from all its values, and one that skips every fourth variable."""
    weights = np.random.default_rng(SEED).integers(2**62, size=values.shape[1]) * 2 + 1
    whole, skipped = np.empty((2, len(values)), np.intp)
    for rows in row_slices(*values.shape, cells=2**18):
        bits = (values[rows] + 0.0).view(np.int64)  # adding 0 turns -0 into 0
        bits ^= bits >> 32
        bits *= weights
        whole[rows], skipped[rows] = bits.sum(axis=1), bits[:, ::4].sum(axis=1)
    return whole, whole - skipped
