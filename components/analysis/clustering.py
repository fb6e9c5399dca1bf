"""Ward's clustering of the cases by their scores on the components kept."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pca_core import Array
from pca_core.matrix import SEED, row_slices

from ..messages import Action, UserError, counted
from ..progress import report
from ..spec.recipe import MOST_CLUSTERS

if TYPE_CHECKING:
    from .analysis import Analysis

MOST_LINKED = 4_000  # Ward's method holds the distance between every two cases
CELLS, SAMPLED = 128, 20_000  # for k-means on a longer table
MOST_WEIGHED = 100_000  # the cases that give the cells their sizes
COPIES = 1_500
MOST_SUGGESTED = 10

Codes = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """The cuts of Ward's tree into 1, 2, 3... clusters. Its leaves are cases, or cells of like cases."""

    centers: Array | None  # of the cells; None where each case is a leaf
    cuts: Codes  # a row for each cut: each leaf's cluster, from 0, in order of the clusters' means on PC1
    within: Array  # for each cut, the share of the scores' sum of squares that lies within the clusters

    @property
    def suggested(self) -> int:
        """The cut that shrinks what lies within clusters by the largest factor, as in FactoMineR's HCPC."""
        within = self.within[:MOST_SUGGESTED]
        if self.centers is None:  # among few cases, the last cuts leave next to nothing within
            within = within[: max(2, self.cuts.shape[1] // 2)]
        return 2 + int(np.argmin(within[1:] / within[:-1]))

    def clusters(self, scores: Array, count: int) -> Codes:
        """Each case's cluster, from 1."""
        numbers: Codes = self.cuts[count - 1] + 1
        return numbers if self.centers is None else numbers[_nearest(scores, self.centers)]


def hierarchy(analysis: "Analysis", known: Hierarchy | None = None) -> Hierarchy:
    """`known` hands a tree on to an analysis that differs only in its group columns."""
    undo = Action("No clusters", {"clusters": None}) if analysis.recipe.clusters else None
    try:
        analysis.require_cases("Clustering")
    except UserError as error:
        raise UserError(str(error), undo) from None
    if (n := len(analysis.rows)) < 3:
        raise UserError(f"Clustering needs at least 3 cases, and there are {n}.", undo)
    k = analysis.k
    found = analysis.memo(("ward", k), lambda: known or ward(analysis.scores(range(k))))
    if len(found.cuts) < 2:
        raise UserError("Clustering needs cases whose scores differ.", undo)
    return found


def cluster_count(analysis: "Analysis") -> int:
    """The number that was asked for, or else the one suggested."""
    found, asked = hierarchy(analysis), analysis.recipe.clusters
    if not isinstance(asked, int):
        return found.suggested
    if asked > len(found.cuts):
        raise UserError(
            f"These cases have too few different scores for {asked} clusters. They can form at most "
            f"{counted(len(found.cuts), 'cluster')}.",
            Action("Suggest a number", {"clusters": "auto"}),
        )
    return asked


def clusters(analysis: "Analysis") -> Codes:
    """Each case's cluster, from 1."""
    found, count, k = hierarchy(analysis), cluster_count(analysis), analysis.k
    return analysis.memo(("clusters", k, count), lambda: found.clusters(analysis.scores(range(k)), count))


def cluster_sizes(analysis: "Analysis") -> list[int] | None:
    """None unless clusters were asked for."""
    if not analysis.recipe.clusters:
        return None
    sizes: list[int] = np.bincount(clusters(analysis))[1:].tolist()
    return sizes


def ward(scores: Array) -> Hierarchy:
    from scipy.cluster.hierarchy import linkage

    centers = None
    if len(scores) > MOST_LINKED:
        scores = _sample(scores)
    n, unit = len(scores), np.abs(scores).max()
    scores = scores / unit
    if n <= MOST_LINKED:
        sizes, means, copies = np.ones(n), scores, np.ones(n, np.intp)
    else:
        centers = _centers(scores)
        used, leaves = np.unique(_nearest(scores, centers), return_inverse=True)
        centers = centers[used] * unit
        sizes = np.bincount(leaves).astype(np.float64)
        means = _sums(leaves, scores) / sizes[:, None]
        # scipy's linkage takes no weights, so each cell goes in as copies of its mean, by its size.
        copies = np.maximum(np.rint(sizes * COPIES / n), 1).astype(np.intp)
    center = sizes @ means / n
    centered = scores - center
    total, means = float(np.vdot(centered, centered)), means - center
    cuts, within = [np.zeros(len(means), np.int32)], [1.0]
    if len(means) > 1:
        tree = linkage(np.repeat(means, copies, axis=0), "ward")
        splits = int(np.count_nonzero(tree[:, 2] > 1e-9))
        for cut in islice(_cuts(tree), min(MOST_CLUSTERS - 1, splits)):
            codes = cut[np.cumsum(copies) - 1]
            counts, sums = np.bincount(codes, sizes), _sums(codes, means * sizes[:, None])
            cuts.append(np.argsort(np.argsort(sums[:, 0] / counts))[codes].astype(np.int32))
            within.append(max(1 - float((sums**2).sum(axis=1) @ (1 / counts)) / total, 1e-15))
    return Hierarchy(centers, np.array(cuts), np.array(within))


def _cuts(tree: NDArray[Any]) -> Iterator[Codes]:
    """Each leaf's cluster, as the merges are undone one by one from the last. So ties part in their order."""
    from scipy.cluster.hierarchy import leaves_list

    leaves, n = leaves_list(tree), len(tree) + 1
    sizes = np.r_[np.ones(n), tree[:, 3]].astype(np.intp)
    codes = np.zeros(n, np.int32)
    starts = {2 * n - 2: 0}  # each node's leaves are a run among `leaves`
    for code, (left, right) in enumerate(tree[::-1, :2].astype(np.intp), 1):
        starts[left] = starts[2 * n - 1 - code]
        starts[right] = starts[left] + sizes[left]
        codes[leaves[starts[right] :][: sizes[right]]] = code
        yield codes.copy()


def _sample(scores: Array) -> Array:
    """Cases in random order, led by those furthest out on each component, which a sample could miss."""
    n = len(scores)
    extremes = np.unique([place for column in scores.T for place in (column.argmin(), column.argmax())])
    drawn = np.random.default_rng(SEED).choice(n, min(n, MOST_WEIGHED), replace=False)
    return np.asarray(scores[np.r_[extremes, drawn[~np.isin(drawn, extremes)]]])


def _centers(sample: Array) -> Array:
    from scipy.cluster.vq import kmeans

    seeds = np.unique(sample[: CELLS + 2 * sample.shape[1]], axis=0)
    return np.asarray(kmeans(sample[:SAMPLED], seeds, thresh=2e-4 * sample[:, 0].std() or 1)[0])


def _nearest(scores: Array, centers: Array) -> Codes:
    from scipy.cluster.vq import vq

    cells = np.empty(len(scores), np.int32)
    for rows in row_slices(*scores.shape):
        cells[rows] = vq(scores[rows], centers, check_finite=False)[0]
        report("Clustering", rows.stop / len(scores))
    return cells


def _sums(codes: NDArray[np.integer], values: Array) -> Array:
    return np.column_stack([np.bincount(codes, column) for column in values.T])
