"""Recipe + table -> Analysis."""

from .analysis import Analysis, run
from .cases import Indices
from .memo import Cache, Memo
from .settings import Display, Recipe, Tab
from .spec import Spec

__all__ = ["Analysis", "Cache", "Display", "Indices", "Memo", "Recipe", "Spec", "Tab", "run"]
