"""Exact principal component analysis on numpy alone. Arrays go in, and frozen values come out."""

from .pca import PCA
from .summary import Summary, fit, summarize
from .table import Array, DataError, Divisor, Progress, Scaling

__all__ = ["PCA", "Array", "DataError", "Divisor", "Progress", "Scaling", "Summary", "fit", "summarize"]
