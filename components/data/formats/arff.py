"""Weka's ARFF: a list of attributes, and then comma-separated rows, which pandas reads."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import StringIO
from pathlib import Path

from ...messages import UserError
from ...progress import report
from ..limits import Limits
from ..reading import Reading
from ..source import Sheet, TypedColumns
from .damage import refusing_damage
from .text import decoded

HEAD_BYTES = 2**17  # some files begin with pages of comments
_ATTRIBUTE = re.compile(
    r"""(?im)^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))\s*(\{|\w+)"""
)
_NUMERIC = ("numeric", "real", "integer")


def recognizes(path: Path, start: bytes) -> bool:
    if not start.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"%", b"@")):
        return False
    with path.open("rb") as file:
        return bool(re.search(rb"(?im)^(\xef\xbb\xbf)?[ \t]*@relation\s", file.read(HEAD_BYTES)))


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    yield [Sheet(None, partial(_columns, path, reading, limits))]


def _columns(path: Path, reading: Reading, limits: Limits) -> TypedColumns | None:
    import pandas as pd

    report("Reading the file", 0)
    text, encoding = decoded(path, reading.encoding)
    header, *rest = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)
    attributes = _ATTRIBUTE.findall(header)
    names, kinds = ["".join(parts[:3]) for parts in attributes], [parts[3].lower() for parts in attributes]
    data = re.sub(r"(?m)^[ \t]*%.*\n?", "", "".join(rest)).strip()
    if not names or not data:
        return None
    if data.startswith("{") or "relational" in kinds:
        raise UserError("This ARFF file is sparse or relational. Save it from Weka as CSV.")
    limits.check_columns(data.count("\n") + 1, len(names))
    limits.check_growth((data.count("\n") + 1) * len(names) * 8, len(data))  # short rows would be padded
    quote = re.search("['\"]", data)
    with refusing_damage("ARFF"):
        frame = pd.read_csv(
            StringIO(data),
            sep="," if "," in data else "\t",
            header=None,
            dtype={
                place: float if kind in _NUMERIC else "category" if kind == "{" else str
                for place, kind in enumerate(kinds)
            },
            quotechar=quote[0] if quote else "'",
            escapechar="\\",
            comment="%",
            skipinitialspace=True,
            na_values=["?"],
            keep_default_na=False,
        )
        frame = frame.iloc[:, : len(names)].set_axis(names, axis=1)  # a weight may follow
    return TypedColumns(frame, encoding=encoding)
