"""Files and DataFrames in, tables with column roles out."""

from .columns import Column, Columns, Role
from .inherit import read_like
from .kinds import Kind, RowUse
from .limits import Limits
from .metadata import join
from .reader import from_frame, read
from .reading import Reading
from .table import Table
from .unfitted import too_few_variables, unfitted_notice

__all__ = [
    "Column",
    "Columns",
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
