"""The fit as labelled tables, shared by the page, the exports and the Python API."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

import pca_core
from pca_core import Array
from pca_core.matrix import shifted_blocks

from ..messages import UserError, counted
from . import adequacy, outliers, rotation, supplementary, trust
from .analysis import Analysis
from .control_limits import LEVELS, ControlLimits
from .projection import Projection
from .reconstruction import errors, rebuilt

LEADING = 10
PERCENT_COLUMNS = ("share", "cumulative")  # these hold fractions, and are shown as percentages


def leading(analysis: Analysis) -> int:
    """How many components a table shows: ten, or k if that is more."""
    return min(analysis.pca.rank, max(LEADING, analysis.k))


def component_names(count: int, prefix: str = "PC") -> list[str]:
    return [f"{prefix}{number}" for number in range(1, count + 1)]


def case_index(analysis: Analysis) -> pd.Index:
    """The cases' labels, or else their numbers in the table, from 1."""
    if (label := analysis.label) is None:
        return pd.Index(analysis.rows + 1, name="case")
    return analysis.data_memo(
        ("labels", label), lambda: analysis.table.frame(analysis.rows, [label]).set_index(label).index
    )


def variable_index(analysis: Analysis) -> pd.Index:
    return pd.Index(analysis.variables, name="variable")


def by_variable(analysis: Analysis, values: Array, prefix: str = "PC") -> pd.DataFrame:
    return pd.DataFrame(values, variable_index(analysis), component_names(values.shape[1], prefix))


def by_case(analysis: Analysis, values: Array, copy: bool = True, prefix: str = "PC") -> pd.DataFrame:
    return pd.DataFrame(values, case_index(analysis), component_names(values.shape[1], prefix), copy=copy)


def variance(analysis: Analysis) -> pd.DataFrame:
    pca = analysis.pca
    columns = {
        "d": pca.singular_values,
        "d²": np.square(pca.singular_values),
        analysis.spread_name: pca.variances,
        "share": pca.proportion,
        "cumulative": pca.cumulative,
    }
    if not analysis.has_cases and analysis.recipe.sample_size is None:
        del columns["d"], columns["d²"]  # they grow with the number of cases
    return pd.DataFrame(columns, index=pd.Index(component_names(pca.rank), name="component"))


def loadings(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    return by_variable(analysis, analysis.pca.directions[:, : count or leading(analysis)])


def scores(analysis: Analysis, count: int | None = None, index: pd.Index | None = None) -> pd.DataFrame:
    """Worked out afresh, which costs hardly more than a copy of the cached ones, and half the memory."""
    values = analysis.pca.scores(analysis.values, count or leading(analysis))
    index = case_index(analysis) if index is None else index
    return pd.DataFrame(values, index, component_names(values.shape[1]), copy=False)


def correlations(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    """Of each variable with each component's scores: the active variables, then the supplementary ones."""
    count = min(count or leading(analysis), analysis.pca.rank)
    values = np.vstack(
        [_leading_columns(analysis, "correlations", count), supplementary.correlations(analysis, count)]
    )
    index = pd.Index([*analysis.variables, *analysis.named("supplementary")], name="variable")
    return pd.DataFrame(values, index, component_names(count))


def contributions(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    """In percent: each column adds up to 100."""
    return by_variable(analysis, _leading_columns(analysis, "contributions", count))


def cos2(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    return by_variable(analysis, _leading_columns(analysis, "cos2", count))


def communalities(analysis: Analysis) -> pd.DataFrame:
    """Each variable's communality on the components kept and, where there is one, its KMO."""
    columns = {"communality": adequacy.communalities(analysis)}
    with suppress(UserError):
        columns["KMO"] = adequacy.kmo(analysis).by_variable
    return pd.DataFrame(columns, variable_index(analysis))


def rotated_loadings(analysis: Analysis) -> pd.DataFrame:
    """The pattern matrix, on the scale of correlations."""
    return by_variable(analysis, rotation.rotated(analysis).pattern, "RC")


def rotated_structure(analysis: Analysis) -> pd.DataFrame:
    """Each variable's correlations with the rotated components."""
    return by_variable(analysis, rotation.rotated(analysis).structure, "RC")


def rotated_scores(analysis: Analysis) -> pd.DataFrame:
    return by_case(analysis, rotation.rotated_scores(analysis), copy=False, prefix="RC")


def component_correlations(analysis: Analysis) -> pd.DataFrame:
    values, names = rotation.rotated(analysis).correlations, component_names(analysis.k, "RC")
    return pd.DataFrame(values, pd.Index(names, name="component"), names)


def rotated_variance(analysis: Analysis) -> pd.DataFrame:
    found = rotation.rotated(analysis)
    columns = {
        "sum of squares": found.sums_of_squares,
        "share": found.proportion,
        "cumulative": np.minimum(np.cumsum(found.proportion), 1),
    }
    return pd.DataFrame(columns, pd.Index(component_names(analysis.k, "RC"), name="component"))


def with_labels(analysis: Analysis, frame: pd.DataFrame) -> pd.DataFrame:
    """A table by variable, led by any labels that the file gave, such as a survey's questions."""
    labels = {column.name: column.description for column in analysis.table.columns if column.description}
    if labels.keys().isdisjoint(frame.index):
        return frame
    return frame.assign(label=[labels.get(name, "") for name in frame.index])[["label", *frame.columns]]


def made_groups(analysis: Analysis) -> pd.DataFrame:
    """Each case's cluster and saved group."""
    return analysis.table.frame(analysis.rows, list(analysis.made_groups)).set_axis(case_index(analysis))


def group_profiles(analysis: Analysis, name: str) -> pd.DataFrame:
    """How far each group's mean lies from the mean of all cases, in each variable's standard deviations."""
    codes, levels = analysis.groups(name)
    counts, summary = np.bincount(codes + 1, minlength=len(levels) + 1)[1:], analysis.summary
    present = np.flatnonzero(counts)

    def compute() -> Array:
        sums = np.zeros((len(present), len(summary.mean)))
        for rows, block in shifted_blocks(analysis.values, summary.mean):
            sums += (present[:, None] == codes[rows]) @ block
        return np.asarray(sums.T / counts[present] / summary.sd[:, None])

    kind = "cluster " if analysis.made_groups.get(name) == "clusters" else ""
    headings = [f"{kind}{levels[code]} ({counted(counts[code], 'case')})" for code in present]
    return pd.DataFrame(analysis.data_memo(("profiles", name), compute), variable_index(analysis), headings)


def outside_groups(analysis: Analysis) -> list[str]:
    """The group columns that can be tested. Those made from the scores differ in them by construction."""
    return [name for name in analysis.named("group") if name not in analysis.made_groups]


def supplements(analysis: Analysis, count: int | None = None) -> pd.DataFrame:
    """A line for each supplementary variable, each group column and, unless the fit is raw, each group."""
    analysis.require_cases()
    count = min(count or leading(analysis), analysis.pca.rank)
    lines = [
        (name, "correlation", supplementary.count_of(analysis, name), *values)
        for name, values in zip(
            analysis.named("supplementary"), supplementary.correlations(analysis, count), strict=True
        )
    ]
    for name in outside_groups(analysis):
        groups, levels = supplementary.groups(analysis, name, count), analysis.groups(name)[1]
        lines.append((name, "eta²", groups.counts.sum(), *groups.eta_squared))
        if analysis.recipe.scaling != "raw":
            lines += [
                (f"{name}: {levels[code]}", "v-test", groups.counts[code], *groups.v_tests[code])
                for code in np.flatnonzero(groups.counts)
            ]
    headings = ["name", "measure", "cases", *component_names(count)]
    return pd.DataFrame(lines, columns=headings).set_index("name")


def diagnostics(analysis: Analysis) -> pd.DataFrame:
    """Each case against the first k components. A raw fit has no limits, and raises UserError."""
    limits, found = outliers.limits(analysis), outliers.diagnostics(analysis)
    columns = {"T²": found.t2, "Q": found.q, "cos²": outliers.cos2(found)}
    return pd.DataFrame(columns | _past_limits(found, limits), case_index(analysis), copy=False)


def stability(analysis: Analysis) -> pd.DataFrame:
    """The resampled components: each one's size with its 95% interval, its wobble, and a verdict."""
    found = trust.stability(analysis)
    count = len(found.angles)
    columns = {
        analysis.spread_name: analysis.pca.variances[:count],
        "95% from": found.variance_low,
        "95% to": found.variance_high,
        "wobble in degrees": found.angles,
        "verdict": trust.verdicts(analysis),
    }
    return pd.DataFrame(columns, pd.Index(component_names(count), name="component"))


def projected(projection: Projection) -> pd.DataFrame:
    """New cases' scores and, unless the fit is raw, how they stand against its limits."""
    scores, found = projection.scores, projection.diagnostics
    frame = pd.DataFrame(scores, projection.labels, component_names(scores.shape[1]))
    if projection.limits is None:
        return frame
    past: dict[str, Any] = _past_limits(found, projection.limits)
    if (unplaced := np.isnan(found.t2)).any():  # neither within the limits nor past them
        past = {name: pd.arrays.BooleanArray(values, unplaced.copy()) for name, values in past.items()}
    return frame.assign(**{"T²": found.t2, "Q": found.q}, **past)


def reconstruction(analysis: Analysis) -> pd.DataFrame:
    """The table at rank k, in its own units."""
    return pd.DataFrame(rebuilt(analysis), case_index(analysis), list(analysis.variables), copy=False)


def reconstruction_errors(analysis: Analysis) -> pd.DataFrame:
    return pd.DataFrame(errors(analysis), variable_index(analysis), ["sd", "typical error", "largest error"])


def _leading_columns(analysis: Analysis, measure: str, count: int | None) -> Array:
    """The fit works a measure out for every component, which is slow on a wide table."""
    count = count or leading(analysis)
    return analysis.memo((measure, count), lambda: np.array(getattr(analysis.pca, measure)[:, :count]))


def _past_limits(found: pca_core.Diagnostics, limits: ControlLimits) -> dict[str, Array]:
    return {
        f"{name} past {level:.0%}": values > limit
        for name, values, limit_by_level in (("T²", found.t2, limits.t2), ("Q", found.q, limits.q))
        for level, limit in zip(LEVELS, limit_by_level, strict=True)
    }
