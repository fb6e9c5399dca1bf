"""Users' text in figures: kept literal, measured, wrapped and shortened."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from pathlib import Path

WIDTHS_FILE = Path(__file__).with_name("font_widths.json")  # written by tests/views/measure_font.py
LINE_HEIGHT = 1.3  # plotly's, in font sizes
# A line may end after a space, after a separator within a name, or after a Chinese or Japanese character.
_BREAKS = re.compile(r"(?<=[\s_/,;\u3000-\u9fff])(?=\S)|(?<=\w[.-])(?=[^\W\d])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "$": "&#36;", "\n": " "})


def literal(text: str) -> str:
    """plotly obeys tags, templates and TeX in text; these entities show as the plain characters."""
    return text.translate(_ENTITIES)


def literal_3d(text: str) -> str:
    """WebGL text decodes no entities, but a zero-width space stops a tag from being one."""
    return text.replace("<", "<\u200b").replace("&", "&\u200b").replace("\n", " ")


@cache
def _font_widths() -> dict[str, float]:
    """The width of each character that the font has, as a share of the font size."""
    font = json.loads(WIDTHS_FILE.read_bytes())
    return {
        character: int(width) / font["units_per_em"]
        for width, characters in font["characters_by_width"].items()
        for character in characters
    }


def _character_width(character: str) -> float:
    if (width := _font_widths().get(character)) is not None:
        return width
    # Only users' text gets here. Some other font will draw it, so leave it ample room.
    return 1.25 if unicodedata.east_asian_width(character) in ("W", "F") else 1.0


def text_width(text: str, font_size: float) -> float:
    """The pixels that `text` takes in Liberation Sans."""
    return font_size * sum(map(_character_width, text))


def shortened(text: str, pixels: float, font_size: float) -> str:
    """`text`, with its middle cut out if need be: names that share a start often differ at the end."""
    width = text_width(text, font_size)
    if width <= pixels:
        return text
    keep = max(2, int(len(text) * (pixels - font_size) / width))
    return f"{text[: keep - keep // 3].rstrip()}…{text[len(text) - keep // 3 :].lstrip()}"


def wrapped(text: str, pixels: float, font_size: float, most_lines: int = 3) -> list[str]:
    """`text` on lines of about equal length, none over `pixels`. Only past `most_lines` is any of it cut."""
    width = text_width(text, font_size)
    if width <= pixels:
        return [text]
    words = [piece for word in _BREAKS.split(text) for piece in _pieces(word, pixels, font_size)]
    lines = _filled(words, pixels, font_size)
    if len(lines) > most_lines:
        rest = shortened("".join(lines[most_lines - 1 :]), pixels, font_size)
        return [line.strip() for line in (*lines[: most_lines - 1], rest)]
    for slack in (1.05, 1.2, 1.4):
        even = _filled(words, min(pixels, slack * width / len(lines)), font_size)
        if len(even) == len(lines):
            return [line.strip() for line in even]
    return [line.strip() for line in lines]


def narrowed(text: str, lines: list[str], font_size: float) -> list[str]:
    """`text`, which is on `lines`, on one line more, if that breaks no word and leaves none very short."""
    longest_word = max(text_width(word.rstrip(), font_size) for word in _BREAKS.split(text))
    room = max(1.2 * text_width(text, font_size) / (len(lines) + 1), longest_word)
    narrow = wrapped(text, room, font_size, len(text))
    return narrow if len(narrow) == len(lines) + 1 and min(map(len, narrow)) > 2 else lines


def _pieces(word: str, pixels: float, font_size: float) -> list[str]:
    """A word that is too long for a line breaks wherever it must."""
    if text_width(word.rstrip(), font_size) <= pixels:
        return [word]
    return _filled(list(word), pixels, font_size)


def _filled(words: list[str], pixels: float, font_size: float) -> list[str]:
    lines = words[:1]
    for word in words[1:]:
        if text_width((lines[-1] + word).rstrip(), font_size) <= pixels:
            lines[-1] += word
        else:
            lines.append(word)
    return lines


def told_apart(names: Sequence[str], pixels: float, font_size: float) -> list[str]:
    """`names`, shortened. Where that makes two alike, as with a survey's questions, what all share goes."""
    short = [shortened(name, pixels, font_size) for name in names]
    if len(set(short)) == len(set(names)):
        return short
    start = _shared_start(names)
    end = _shared_start([name[start:][::-1] for name in names])
    before, after = "…" if start else "", "…" if end else ""
    return [shortened(before + name[start : len(name) - end] + after, pixels, font_size) for name in names]


def _shared_start(names: Sequence[str]) -> int:
    """The length of the whole words that all start with."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return len(re.sub(r"[^\W_]+$", "", "".join(letters[0] for letters in alike)))
