"""What kind of file this is, by its content, and a text file as blocks of whole UTF-8 lines."""

import codecs
import errno
import gzip
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import IO, Literal, Self

import numpy as np

from ..messages import Action, UserError
from ..progress import report
from .settings import MEGABYTE, Limits

Format = Literal["text", "gzip", "zip", "workbook", "parquet"]

HEAD_BYTES, HEAD_LINES, LONGEST_HEAD = MEGABYTE // 8, 200, 4 * MEGABYTE
BLOCK_BYTES = 2 * MEGABYTE
EMPTY = "The file is empty. Choose one with a row for each case and a column for each variable."
_ADVICE = "Save the table as CSV or as an Excel workbook, or copy its cells and paste them."
_NOT_TABLES = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
    rb"(?i)\s*<(!doctype|html|table|\?xml)": "a web page or XML",
    rb'\s*(\[\s*[\[{]|\{\s*")': "JSON",
    rb"\{\\rtf": "a text document",
    rb"[^\0]*\0\0\0\0|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!": "in a binary format that PCA Lab does not read",
}
# £5 and µg are often a table's only letters beyond ASCII, and no model of a language expects them.
_SIGNS = {
    rb"\xa3(?<![\x80-\xff].) ?\d": ["cp1252"],
    rb"\xb5(?<![\x80-\xff].)(?:[gmlLMsS]|mol)\b": [
        "cp1252",
        "cp1250",
        "cp1251",
        "cp1253",
        "cp1254",
        "cp1257",
    ],
}


def format_of(path: Path, limits: Limits) -> Format:
    limits.check_file(path.stat().st_size)
    with path.open("rb") as file:
        start = file.read(4)
    if start == b"PK\3\4":
        with _unpacking(), zipfile.ZipFile(path) as archive:
            limits.check_file(sum(member.file_size for member in archive.infolist()), unpacked=True)
            sheets = any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist())
        return "workbook" if sheets else "zip"
    known: dict[bytes, Format] = {b"\xd0\xcf\x11\xe0": "workbook", b"PAR1": "parquet"}
    return "gzip" if start.startswith(b"\x1f\x8b") else known.get(start, "text")


@dataclass(frozen=True)
class TextFile:
    path: Path
    format: Format
    encoding: str
    size: int  # once decompressed
    lines: int  # no fewer than its rows

    @classmethod
    def survey(cls, path: Path, format: Format, encoding: str | None, limits: Limits) -> Self:
        """One quick pass, since the matrix needs its height, and the only accent may be on the last line."""
        size, lines, chunk = 0, 0, b""
        with _opened(path, format) as file:
            for chunk in iter(partial(file.read, MEGABYTE), b""):
                if not size:
                    _refuse_other_kinds(chunk[:1024].removeprefix(codecs.BOM_UTF8))
                if not encoding and (not chunk.isascii() or (not size and b"\0" in chunk[:100])):
                    encoding = _detect(chunk)
                size, lines = size + len(chunk), lines + _line_ends(chunk)
                limits.check_file(size, unpacked=True)
                report("Reading the file", 0)
        return cls(path, format, _codec(encoding or "utf-8"), size, lines + (not chunk.endswith(b"\n")))

    def blocks(self) -> Iterator[bytes]:
        """First a head long enough to show the table's layout, then the rest."""
        decoder = codecs.getincrementaldecoder(self.encoding)("replace")
        as_is = b"a,\n".decode(self.encoding, "replace") == "a,\n" and "2022" not in self.encoding
        size = min(max(HEAD_BYTES, HEAD_LINES * self.size // self.lines), LONGEST_HEAD)
        size, rest, first = max(size, 5 * self.size // self.lines), b"", True
        with _opened(self.path, self.format) as file:
            while chunk := file.read(size):
                if first or not (as_is and chunk.isascii()) or decoder.getstate()[0]:
                    text = decoder.decode(chunk)
                    chunk = (text.lstrip("\ufeff") if first else text).encode(errors="replace")
                cut = _last_row_end(rest := rest + chunk)
                if cut and file.tell() < self.size:
                    yield rest[:cut]
                    rest = rest[cut:]
                size, first = BLOCK_BYTES, False
                report("Reading the file", 0.9 * file.tell() / self.size)
        if rest := rest.rstrip(b"\x1a\0"):
            yield rest


@contextmanager
def _opened(path: Path, format: Format) -> Iterator[IO[bytes] | BufferedIOBase]:
    with _unpacking():
        if format != "zip":
            with gzip.open(path) if format == "gzip" else path.open("rb") as file:
                yield file
            return
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/", name)]
            if len(names) != 1 or archive.getinfo(names[0]).flag_bits & 1:
                raise UserError(f"This is a document or an archive, not a table. {_ADVICE}")
            with archive.open(names[0]) as member:
                yield member


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (EOFError, NotImplementedError, OSError, zlib.error, zipfile.BadZipFile) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the disk's fault, not the content's
            raise
        raise UserError(
            "This workbook or compressed file is damaged or cut off. Save or download it again."
        ) from None
    except UnicodeError:
        undo = Action("Guess the encoding", {"encoding": None})
        raise UserError("The file is not in the chosen encoding.", undo) from None


def _refuse_other_kinds(start: bytes) -> None:
    for pattern, kind in _NOT_TABLES.items():
        if re.match(pattern, start):
            raise UserError(f"This file is {kind}, not a table. {_ADVICE}")


def _detect(chunk: bytes) -> str:
    import chardet

    among = None
    if b"\0" not in chunk:
        among = next((names for sign, names in _SIGNS.items() if re.search(sign, chunk)), None)
        # Digits say nothing of the language, and would drown the few words that do.
        lines = b"\n".join(line for line in chunk.splitlines() if not line.isascii())
        chunk = re.sub(rb"[-\d.,;|\t ]{4,}", b" ", lines)
    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(chunk, encoding_era=era, include_encodings=among, prefer_superset=True)
    if not found["encoding"]:
        raise UserError(f"This file is not text, a workbook or Parquet. {_ADVICE}")
    return found["encoding"]


def _codec(encoding: str) -> str:
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError):
        undo = Action("Guess the encoding", {"encoding": None})
        raise UserError(f"There is no encoding named “{encoding}”. Try utf-8 or cp1252.", undo) from None
    return codecs.lookup(encoding).name


def _line_ends(chunk: bytes) -> int:
    codes = np.frombuffer(chunk, np.uint8)
    ends = codes == ord("\n")
    if b"\r" in chunk:
        ends |= (codes == ord("\r")) & ~np.r_[ends[1:], False]
    return int(np.count_nonzero(ends))


def _last_row_end(text: bytes) -> int:
    """Just past the last line end outside quotation marks. A lone mark, as in 5", is given up on."""
    end = b"\n" if b"\n" in text else b"\r"
    last = cut = text.rfind(end, 0, len(text) - (end == b"\r")) + 1
    inside = b'"' in text and text.count(b'"', 0, cut) % 2
    for _ in range(100):
        if not inside or not cut:
            return cut
        earlier = text.rfind(end, 0, cut - 1) + 1
        inside, cut = (inside + text.count(b'"', earlier, cut)) % 2, earlier
    return last
