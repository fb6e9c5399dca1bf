"""A short digest of what a table was read from. It tells tables apart, and proves nothing against forgery."""

import hashlib
from pathlib import Path

import numpy as np

from .arrays import Floats, spaced

BLOCK_BYTES, MOST_BLOCKS = 2**16, 64
MOST_ROWS, MOST_COLUMNS = 500, 20


def origin_of_file(path: Path) -> str:
    """From its size and its bytes: all of them up to 4 MB, and past that a sample from end to end."""
    size = path.stat().st_size
    digest = hashlib.blake2b(str(size).encode(), digest_size=8)
    with path.open("rb") as file:
        for block in spaced(-(-size // BLOCK_BYTES), MOST_BLOCKS).tolist():
            file.seek(block * BLOCK_BYTES)
            digest.update(file.read(BLOCK_BYTES))
    return digest.hexdigest()


def origin_of_numbers(numbers: Floats) -> str:
    rows, columns = numbers.shape
    sample = numbers[np.ix_(spaced(rows, MOST_ROWS), spaced(columns, MOST_COLUMNS))]
    return hashlib.blake2b(str(numbers.shape).encode() + sample.tobytes(), digest_size=8).hexdigest()
