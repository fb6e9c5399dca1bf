"""Users' text in figures: kept literal, and measured."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;", "\n": " "})

# Advance widths of Helvetica and Arial, in thousandths of the font size.
_WIDTHS = {
    character: width
    for width, characters in {
        222: "ijl'",
        278: " !,./:;I[\\]ft|",
        333: "()-`r{}",
        389: '"*',
        500: "Jcksvxyz^",
        556: "#$0123456789?L_abdeghnopqu",
        611: "+<=>FTZ~",
        667: "&ABEKPSVXY",
        722: "CDHNRUw",
        778: "GOQ",
        833: "Mm",
        1000: "%W@…",
    }.items()
    for character in characters
}


def literal(text: str) -> str:
    """plotly obeys tags, templates and TeX in text; these entities show as the plain characters."""
    return text.translate(_ENTITIES)


def literal_3d(text: str) -> str:
    """WebGL text decodes no entities, but a zero-width space stops a tag from being one."""
    return text.replace("<", "<\u200b").replace("&", "&\u200b").replace("\n", " ")


@lru_cache(4096)
def _character_width(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    return _WIDTHS.get(base, 1000 if unicodedata.east_asian_width(character) in "WF" else 750) / 1000


def text_width(text: str, font_size: float) -> float:
    return font_size * sum(map(_character_width, text))


def shortened(text: str, pixels: float, font_size: float) -> str:
    """`text`, with its middle cut out if need be: names that share a start often differ at the end."""
    width = text_width(text, font_size)
    if width <= pixels:
        return text
    keep = max(2, int(len(text) * (pixels - font_size) / width))
    return f"{text[: keep - keep // 3].rstrip()}…{text[len(text) - keep // 3 :].lstrip()}"


def told_apart(names: Sequence[str], pixels: float, font_size: float) -> list[str]:
    """`names`, shortened. Where that makes two alike, as with a survey's questions, what all share goes."""
    short = [shortened(name, pixels, font_size) for name in names]
    if len(set(short)) == len(set(names)):
        return short
    start = _shared(names)
    end = _shared([name[start:][::-1] for name in names])
    cores = ("…" * bool(start) + name[start : len(name) - end] + "…" * bool(end) for name in names)
    return [shortened(core, pixels, font_size) for core in cores]


def _shared(names: Sequence[str]) -> int:
    """The length of the whole words that all start with."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return len(re.sub(r"[^\W_]+$", "", "".join(letters[0] for letters in alike)))
