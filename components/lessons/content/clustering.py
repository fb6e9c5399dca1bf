"""Clustering the variables reduces the dimension too, and never with less error than PCA."""

import numpy as np

import pca_core
from pca_core import Array

from ...analysis import Indices
from ..engine.data import StepData, example
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import lift
from ..engine.scene import Axis, Color, Diagram, Drag, Mark, Readout, Scene, dots, labels, lines, path, tiles
from ..engine.widgets import Widgets
from .shared import column, named_ticks

MANY = Needs(2, 24, 1)
MOST_DRAWN = 180


def clustered(data: StepData, k: int) -> tuple[Indices, float]:
    """Each variable's cluster, and the share of the sum of squares lost."""
    # DV' is small, and has the distances between X's columns.
    compact = data.pca.singular_values[:, None] * data.pca.directions.T
    clusters, centers = pca_core.cluster_variables(compact, k)
    return clusters, float(np.sum((compact - centers) ** 2)) / data.pca.error(0)


def _sorted_cases(data: StepData) -> Array:
    order = np.argsort(data.points @ data.pca.directions[:, 0])
    return np.asarray(
        data.points[order[np.linspace(0, len(order) - 1, min(len(order), MOST_DRAWN)).astype(int)]]
    )


def _by_centers(X: Array, clusters: Indices) -> Array:
    together = clusters[:, None] == clusters
    return np.asarray(X @ (together / together.sum(axis=0)))


def _heatmap(
    data: StepData, title: str, X: Array, color: Color, *marks: Mark, up: Axis | None = None
) -> Diagram:
    grid = tiles("tiles", X.T, 2 * float(np.sqrt(np.diag(data.covariance).max())))
    alt = f"{title}. A row for each variable, and a column for each case in the order of PC1."
    return Diagram(title, alt, (0, len(X), -X.shape[1], 0), [grid, *marks], up=up, color=color)


def cluster_centers(data: StepData, widgets: Widgets) -> Scene:
    p = len(data.names)
    k = widgets.count("k", "Clusters k", 1, p, min(3, p - 1))
    (clusters, lost), X = clustered(data, k), _sorted_cases(data)
    order = np.argsort(clusters, kind="stable")
    edges = -column(np.flatnonzero(np.diff(clusters[order], prepend=-1, append=-1)))
    borders = lines("borders", edges * [0, 1], edges * [0, 1] + [len(X), 0], "ink", width=2.5)
    names = Axis("", named_ticks([data.names[place] for place in order], -0.5, -1))
    return Scene(
        "aaabb",
        [
            _heatmap(data, f"{p} variables", X[:, order], "ink", borders, up=names),
            _heatmap(
                data,
                f"Replaced by {k} centers" if k > 1 else "Replaced by one center",
                _by_centers(X, clusters)[:, order],
                "ink",
                borders,
            ),
        ],
        [Readout('"sum of squares lost" = #%', lost, color="warm")],
    )


def against_pca(data: StepData, widgets: Widgets) -> Scene:
    p, pca = len(data.names), data.pca
    k = widgets.count("k", "Dimensions k", 1, p, min(3, p - 1))
    counts, X = range(1, p + 1), _sorted_cases(data)
    trials = [clustered(data, count) for count in counts]
    by_clusters = np.array([(count, 100 * lost) for count, (_, lost) in enumerate(trials, 1)], np.float64)
    by_pca = np.array([(count, 100 * pca.error(count) / pca.error(0)) for count in counts], np.float64)
    marks = [lines("k", [k, 0], by_clusters[k - 1], "muted", dashed=True)]
    curves: tuple[tuple[str, Array, Color, float], ...] = (
        ("clustering", by_clusters, "warm", 1),
        ("PCA", by_pca, "accent", -1),
    )
    for name, curve, color, side in curves:
        marks += [
            path(name, curve, color, width=3.5),
            dots(name, curve[k - 1], color, size=1.8),
            labels(name, curve[k - 1], [name], color, toward=[side, side], large=True),
        ]
    top, kept = max(by_clusters[0, 1], 1), pca.leading(k)
    return Scene(
        "aaabb aaacc",
        [
            Diagram(
                "",
                "The error of each method against k. PCA's curve is never above clustering's.",
                (0.3, p + 0.5, -0.04 * top, 1.12 * top),
                marks,
                Axis("Dimensions k", [(count, str(count)) for count in counts]),
                Axis("% of the sum of squares lost"),
                drag=Drag(pick="k", among=lift(by_pca * [1, 0])),
            ),
            _heatmap(data, "What clustering loses", X - _by_centers(X, trials[k - 1][0]), "warm"),
            _heatmap(data, "What PCA loses", X - X @ kept @ kept.T, "accent"),
        ],
        [
            Readout('"clustering loses " #%', by_clusters[k - 1, 1] / 100, color="warm"),
            Readout('"PCA loses " #%', by_pca[k - 1, 1] / 100, color="accent"),
        ],
    )


LESSON = Lesson(
    "clustering-or-pca",
    "Clustering or PCA?",
    "Merge similar variables, or mix them all: two ways down to k dimensions.",
    (
        LessonStep(
            "Clustering the variables reduces the dimension",
            cluster_centers,
            example("wine", "standardized"),
            MANY,
            text="Each row here is a variable, orange where a case is high and violet where it is low. "
            "K-means groups the variables that look alike. Replace each by its cluster’s center, and only "
            "$k$ different ones remain.",
            formula='x_j ≈; "mean of the variables in its cluster"',
            task="Change $k$, and see which variables stay together.",
            question="Do two variables with correlation −1 join up?",
            answer="No. They hold the same information, but they are as far apart as can be.",
            options=(
                "No: they are as far apart as can be",
                "Yes: they hold the same information",
                "No: they are unrelated",
            ),
        ),
        LessonStep(
            "At the same k, PCA never loses more",
            against_pca,
            example("wine", "standardized"),
            MANY,
            text="A table with only $k$ different columns has rank at most $k$. PCA gives the best of all "
            "tables of that rank, so the clustered table $C$ can at most tie with it.",
            formula="‖X − C‖^2 ≥ d_{k+1}^2 + … + d_r^2",
            task="Drag $k$ along, and look for a place where clustering wins.",
            question="Why cluster the variables, then?",
            answer="A center is a plain average of a few named variables. A component mixes all of them, "
            "and can be harder to explain.",
            options=(
                "Its centers are easier to explain",
                "It loses less when the clusters are tight",
                "Its centers are uncorrelated",
            ),
        ),
    ),
    cover=(0, 1),
)
