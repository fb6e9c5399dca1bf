"""A table and a Recipe become an Analysis."""

from ..prepare import Indices
from .analysis import Analysis
from .running import run

__all__ = ["Analysis", "Indices", "run"]
