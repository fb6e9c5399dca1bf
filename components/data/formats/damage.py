"""A library's failure on a file, as a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...messages import UserError
from ...progress import Cancelled


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Parsers of binary formats raise errors of nearly any type on damaged input, and document none."""
    try:
        yield
    except (UserError, Cancelled):
        raise
    except Exception as error:
        raise UserError(f"This {kind} file is damaged or cut off. Save or download it again.") from error
