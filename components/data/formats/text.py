"""A text file, plain or compressed, as blocks of whole UTF-8 lines."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import TextIOWrapper
from pathlib import Path

import numpy as np

from ...messages import Action, ReadingError, UserError
from ...progress import report
from ..limits import MEGABYTE, Limits
from ..reading import Reading
from ..source import DelimitedText, Sheet
from .archives import SAVE_AS_A_TABLE, check_unpacked_size, is_compressed, unpacked

HEAD_BYTES, HEAD_LINES, LONGEST_HEAD = MEGABYTE // 8, 200, 4 * MEGABYTE
BLOCK_BYTES = 2 * MEGABYTE
_NOT_TABLES = {
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
    rb"(?i)\s*<(!doctype|\?xml)": "XML",
    rb"\x89HDF": "in the HDF5 format",
    rb"\x80[\2-\5][\x95c(}\]]": "a Python pickle, which can run code",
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
_GUESS_ENCODING = Action("Guess the encoding", {"encoding": None})


def recognizes(path: Path, start: bytes) -> bool:
    return True


@contextmanager
def opened(path: Path, reading: Reading, limits: Limits) -> Iterator[list[Sheet]]:
    check_unpacked_size(path, limits)
    try:
        yield [Sheet(None, partial(_survey, path, reading.encoding, limits))]
    except UnicodeError:
        raise ReadingError("The file is not in the chosen encoding.", _GUESS_ENCODING) from None


def decoded(path: Path, encoding: str | None) -> tuple[str, str]:
    """All of a text file at once, and its encoding."""
    content = path.read_bytes()
    if not encoding and (not content.isascii() or b"\0" in content[:100]):
        encoding = _detect(content[: 4 * MEGABYTE])
    encoding = _codec(encoding or "utf-8")
    return content.decode(encoding, "replace").lstrip("\ufeff"), encoding


def _survey(path: Path, encoding: str | None, limits: Limits) -> DelimitedText:
    """One quick pass, since the matrix needs its height, and the only accent may be on the last line."""
    size, lines, chunk = 0, 0, b""
    with unpacked(path) as file:
        for chunk in iter(partial(file.read, MEGABYTE), b""):
            if not size:
                _refuse_other_kinds(chunk[:1024].removeprefix(codecs.BOM_UTF8))
            if not encoding and (not chunk.isascii() or (not size and b"\0" in chunk[:100])):
                encoding = _detect(chunk := chunk + file.readline(1024))  # so as not to cut a letter
            size, lines = size + len(chunk), lines + _line_ends(chunk)
            limits.check_file(size, unpacked=True)
            report("Reading the file", 0)
    if not chunk.endswith(b"\n"):
        lines += 1
    encoding = _codec(encoding or "utf-8")  # which ASCII is
    padded = chunk[-12:].decode(encoding, "ignore").rstrip("\r\n").endswith(tuple(_PADDING))
    portable = encoding in _PORTABLE and not padded and not is_compressed(path)
    return DelimitedText(partial(_blocks, path, encoding, size, lines), encoding, size, lines, portable)


def _blocks(path: Path, encoding: str, size: int, lines: int) -> Iterator[bytes]:
    """First a head long enough to show the table's layout, then the rest."""
    line_bytes = size // lines
    head_bytes = max(HEAD_BYTES, min(HEAD_LINES * line_bytes, LONGEST_HEAD), 5 * line_bytes)
    with unpacked(path) as file, TextIOWrapper(file, encoding, "replace", newline="") as text:
        rest = text.read(head_bytes).lstrip("\ufeff").encode(errors="replace")
        while more := text.read(BLOCK_BYTES):
            cut = _last_row_end(rest)
            if cut:
                yield rest[:cut]
            rest = rest[cut:] + more.encode(errors="replace")
            report("Reading the file", 0.9 * file.tell() / size)
    if rest := rest.rstrip(f"{_PADDING}\r\n".encode()):
        yield rest + b"\n"


def _refuse_other_kinds(start: bytes) -> None:
    for pattern, kind in _NOT_TABLES.items():
        if re.match(pattern, start):
            raise UserError(f"This file is {kind}, not a table. {SAVE_AS_A_TABLE}")


def _detect(chunk: bytes) -> str:
    """The sample is the cells beyond ASCII, since numbers say nothing of the language."""
    import chardet

    sample = b"".join(_CELL_BEYOND_ASCII.findall(chunk))
    if not (encoding := chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"]):
        cause = ": it holds NUL bytes" if b"\0" in chunk else ""
        raise UserError(
            f"This file is not text, nor in another format that PCA Lab reads{cause}. {SAVE_AS_A_TABLE}"
        )
    return encoding


def _codec(encoding: str) -> str:
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, ValueError):
        raise ReadingError(
            f"There is no encoding named “{encoding}”. Try utf-8 or cp1252.", _GUESS_ENCODING
        ) from None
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
    stop = len(text) - 1 if end == b"\r" else len(text)  # a line feed may follow a final carriage return
    last = cut = text.rfind(end, 0, stop) + 1
    inside = b'"' in text and text.count(b'"', 0, cut) % 2
    for _ in range(100):
        if not inside or not cut:
            return cut
        earlier = text.rfind(end, 0, cut - 1) + 1
        inside, cut = (inside + text.count(b'"', earlier, cut)) % 2, earlier
    return last
