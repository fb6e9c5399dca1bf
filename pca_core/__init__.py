"""Exact principal component analysis on numpy alone. Arrays go in, and frozen values come out."""

from .adequacy import Adequacy, Bartlett, adequacy, bartlett
from .cases import Diagnostics, case_contributions, case_cos2, diagnose
from .cross_validation import CrossValidation, cross_validate
from .equations import Relation, relations
from .fill import Filled, fill_means, fill_pca
from .matrix import Array, DataError, Divisor, Progress, Scaling
from .parallel import Parallel, parallel_analysis
from .pca import PCA
from .rotation import Rotation, oblimin, promax, varimax
from .stability import Bootstrap, bootstrap
from .summary import Summary, fit, summarize
from .supplementary import Groups, correlate, group_statistics
from .textbook import cluster_variables, gram_route, kernel_route

__all__ = [
    "PCA",
    "Adequacy",
    "Array",
    "Bartlett",
    "Bootstrap",
    "CrossValidation",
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
    "adequacy",
    "bartlett",
    "bootstrap",
    "case_contributions",
    "case_cos2",
    "cluster_variables",
    "correlate",
    "cross_validate",
    "diagnose",
    "fill_means",
    "fill_pca",
    "fit",
    "gram_route",
    "group_statistics",
    "kernel_route",
    "oblimin",
    "parallel_analysis",
    "promax",
    "relations",
    "summarize",
    "varimax",
]
