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
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Literal, Self

import numpy as np

from ...messages import Action, UserError
from ...progress import report
from ..limits import MEGABYTE, Limits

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
# What spreadsheets and instruments write. Each rarer encoding would win some tables that have only an accent.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "euc_jp", "gb18030", "big5", "euc_kr"),
)
_CELL_BEYOND_ASCII = re.compile(rb"(?s)(?<![^\t\n\r,;])[^\t\n\r,;]*?[\0\x80-\xff][^\t\n\r,;]*.?")
_PORTABLE = ("utf-8", "utf-8-sig", "cp1252", "iso8859-1", "utf-16")  # R knows these by the same names
_PADDING = "\x1a\0"  # old programs end a file with these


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
    portable: bool  # pandas and R can open it as it is

    @classmethod
    def survey(cls, path: Path, format: Format, encoding: str | None, limits: Limits) -> Self:
        """One quick pass, since the matrix needs its height, and the only accent may be on the last line."""
        size, lines, chunk = 0, 0, b""
        with _opened(path, format) as file:
            for chunk in iter(partial(file.read, MEGABYTE), b""):
                if not size:
                    _refuse_other_kinds(chunk[:1024].removeprefix(codecs.BOM_UTF8))
                if not encoding and (not chunk.isascii() or (not size and b"\0" in chunk[:100])):
                    encoding = _detect(chunk := chunk + file.readline(1024))  # so as not to cut a letter
                size, lines = size + len(chunk), lines + _line_ends(chunk)
                limits.check_file(size, unpacked=True)
                report("Reading the file", 0)
            encoding = _codec(encoding or "utf-8")  # which ASCII is
            padded = chunk[-12:].decode(encoding, "ignore").rstrip("\r\n").endswith(tuple(_PADDING))
        portable = format == "text" and encoding in _PORTABLE and not padded
        return cls(path, format, encoding, size, lines + (not chunk.endswith(b"\n")), portable)

    def blocks(self) -> Iterator[bytes]:
        """First a head long enough to show the table's layout, then the rest."""
        line = self.size // self.lines
        head = max(HEAD_BYTES, min(HEAD_LINES * line, LONGEST_HEAD), 5 * line)
        with (
            _opened(self.path, self.format) as file,
            TextIOWrapper(file, self.encoding, "replace", newline="") as text,
        ):
            rest = text.read(head).lstrip("\ufeff").encode(errors="replace")
            while more := text.read(BLOCK_BYTES):
                cut = _last_row_end(rest)
                if cut:
                    yield rest[:cut]
                rest = rest[cut:] + more.encode(errors="replace")
                report("Reading the file", 0.9 * file.tell() / self.size)
        if rest := rest.rstrip(f"{_PADDING}\r\n".encode()):
            yield rest + b"\n"


@contextmanager
def _opened(path: Path, format: Format) -> Iterator[IO[bytes] | gzip.GzipFile]:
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
    """The sample is the cells beyond ASCII, since numbers say nothing of the language."""
    import chardet

    sample = b"".join(_CELL_BEYOND_ASCII.findall(chunk))
    if not (encoding := chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]):
        cause = ": it holds NUL bytes" * (b"\0" in chunk)
        raise UserError(f"This file is not text, a workbook or Parquet{cause}. {_ADVICE}")
    return encoding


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
