"""A table and a Recipe become an Analysis."""

from ..prepare.prepared import Indices
from .analysis import Analysis, run

__all__ = ["Analysis", "Indices", "run"]
