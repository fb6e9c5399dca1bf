"""From a table's columns to the matrix that is fitted, by steps in a fixed order."""

from .matrix import Indices, Matrix
from .prepared import Prepared, prepare

__all__ = ["Indices", "Matrix", "Prepared", "prepare"]
