"""Exact principal component analysis on numpy alone. Arrays go in, and frozen values come out."""

from .cases import Diagnostics, case_contributions, case_cos2, diagnose
from .equations import Relation, relations
from .fill import Filled, fill_means, fill_pca
from .matrix import Array, DataError, Divisor, Progress, Scaling
from .parallel import Parallel, parallel_analysis
from .pca import PCA
from .rotation import Rotation, varimax
from .stability import Bootstrap, bootstrap
from .summary import Summary, fit, summarize
from .supplementary import Groups, correlate, group_statistics
from .textbook import cluster_variables, gram_route, kernel_route

__all__ = [
    "PCA",
    "Array",
    "Bootstrap",
    "DataError",
    "Diagnostics",
    "Divisor",
    "Filled",
    "Groups",
    "Parallel",
    "Progress",
    "Relation",
    "Rotation",
    "Scaling",
    "Summary",
    "bootstrap",
    "case_contributions",
    "case_cos2",
    "cluster_variables",
    "correlate",
    "diagnose",
    "fill_means",
    "fill_pca",
    "fit",
    "gram_route",
    "group_statistics",
    "kernel_route",
    "parallel_analysis",
    "relations",
    "summarize",
    "varimax",
]
