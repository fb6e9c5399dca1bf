"""Files and DataFrames in, tables with column roles out."""

from .limits import Limits
from .metadata import join
from .reader import from_frame, read
from .reading import Reading
from .table import Column, Role, Table

__all__ = ["Column", "Limits", "Reading", "Role", "Table", "from_frame", "join", "read"]
