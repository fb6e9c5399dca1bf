"""What a column is taken to hold. Rules go by its `Kind`; the words are only for the user."""

from dataclasses import dataclass
from enum import Enum

from ..table import Role


class Kind(Enum):
    NUMBERS = "numbers"
    TEXT = "text"
    MIXED = "numbers mixed with text"
    ROW_NUMBERS = "row numbers"
    IDENTIFIER = "an identifier"
    DATES = "dates"
    YEARS = "years"
    AXIS = "an axis"
    CLASS_CODE = "a class code"
    BESIDE_SERIES = "a named column beside a numbered series"
    EMPTY = "empty"
    MOSTLY_EMPTY = "mostly empty"
    CONSTANT = "constant"
    ONE_LEVEL = "the same throughout"
    BELOW_DETECTION = "all below detection"


@dataclass(frozen=True)
class Guess:
    role: Role
    reason: str
    kind: Kind | None = None  # None where the source settles the role

    @staticmethod
    def of(role: Role, kind: Kind) -> "Guess":
        return Guess(role, kind.value, kind)
