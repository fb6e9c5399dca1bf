"""A table and a Recipe become an Analysis."""

from ..prepare import Indices
from .analysis import Analysis, run

__all__ = ["Analysis", "Indices", "run"]
