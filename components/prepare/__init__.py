"""From a table's columns to the matrix that is fitted."""

from .prepared import Indices

__all__ = ["Indices"]
