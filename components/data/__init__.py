"""Files and DataFrames in, tables with column roles out."""

from .inherit import read_like
from .kinds import Kind, RowUse
from .limits import Limits
from .metadata import join
from .reader import from_frame, read
from .reading import Reading
from .table import Column, Role, Table
from .unfitted import too_few_variables, unfitted_notice

__all__ = [
    "Column",
    "Kind",
    "Limits",
    "Reading",
    "Role",
    "RowUse",
    "Table",
    "from_frame",
    "join",
    "read",
    "read_like",
    "too_few_variables",
    "unfitted_notice",
]
