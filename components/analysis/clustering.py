"""Ward's clustering of the cases by their scores on the components kept."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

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
COPIES = 1_500
MOST_SUGGESTED = 10

Codes = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """The cuts of Ward's tree into 1, 2, 3... clusters. Its leaves are cases, or cells of like cases."""

    leaves: Codes  # each case's leaf
    cuts: Codes  # a row for each cut: each leaf's cluster, from 0, in order of the clusters' means on PC1
    within: Array  # for each cut, the share of the scores' sum of squares that lies within the clusters

    @property
    def suggested(self) -> int:
        """The cut that shrinks what lies within clusters by the largest factor, as in FactoMineR's HCPC."""
        within = self.within[: min(MOST_SUGGESTED, max(2, len(self.leaves) // 2))]
        return 2 + int(np.argmin(within[1:] / within[:-1]))

    def clusters(self, count: int) -> Codes:
        """Each case's cluster, from 1."""
        return np.asarray((self.cuts[count - 1] + 1)[self.leaves])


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


def ward(scores: Array) -> Hierarchy:
    from scipy.cluster.hierarchy import fcluster, linkage

    n = len(scores)
    scores = scores / np.abs(scores).max()
    if n <= MOST_LINKED:
        leaves, sizes, means, copies = np.arange(n, dtype=np.int32), np.ones(n), scores, np.ones(n, np.intp)
    else:
        leaves = _cells(scores)
        sizes = np.bincount(leaves).astype(np.float64)
        means = _sums(leaves, scores) / sizes[:, None]
        # scipy's linkage takes no weights, so each cell goes in as copies of its mean, by its size.
        copies = np.maximum(np.rint(sizes * COPIES / n), 1).astype(np.intp)
    report("Clustering", 0.9)
    center = sizes @ means / n
    centered = scores - center
    total, means = float(np.vdot(centered, centered)), means - center
    cuts, within = [np.zeros(len(means), np.int32)], [1.0]
    if len(means) > 1:
        tree = linkage(np.repeat(means, copies, axis=0), "ward")
        # Merges that tie would be undone together, so the tree is cut by their order instead.
        splits = int(np.count_nonzero(tree[:, 2] > 1e-9))
        tree[:, 2] = np.arange(len(tree))
        for count in range(2, min(MOST_CLUSTERS, splits + 1) + 1):
            codes = fcluster(tree, len(tree) - count + 0.5, "distance")[np.cumsum(copies) - 1] - 1
            counts, sums = np.bincount(codes, sizes), _sums(codes, means * sizes[:, None])
            cuts.append(np.argsort(np.argsort(sums[:, 0] / counts))[codes].astype(np.int32))
            within.append(max(1 - float((sums**2).sum(axis=1) @ (1 / counts)) / total, 1e-15))
    return Hierarchy(leaves, np.array(cuts), np.array(within))


def _cells(scores: Array) -> Codes:
    """Each case's cell, from 0, by k-means on a sample. The cases furthest out are always in the sample."""
    from scipy.cluster.vq import kmeans, vq

    random, n = np.random.default_rng(SEED), len(scores)
    drawn = scores[random.choice(n, min(n, SAMPLED), replace=False)]
    extremes = scores[np.r_[scores.argmin(axis=0), scores.argmax(axis=0)]]
    seeds = np.unique(np.vstack([drawn[:CELLS], extremes]), axis=0)
    centers = kmeans(np.vstack([drawn, extremes]), seeds, thresh=2e-4 * drawn[:, 0].std() or 1)[0]
    cells = np.empty(n, np.int32)
    for rows in row_slices(*scores.shape):
        cells[rows] = vq(scores[rows], centers, check_finite=False)[0]
        report("Clustering", 0.9 * rows.stop / n)
    return np.asarray((np.cumsum(np.bincount(cells) > 0, dtype=np.int32) - 1)[cells])


def _sums(codes: Codes, values: Array) -> Array:
    return np.column_stack([np.bincount(codes, column) for column in values.T])
