"""The shipped font, other fonts for the characters that it lacks, and both embedded in an SVG."""

import base64
import io
from collections.abc import Iterable
from functools import cache, lru_cache

from fontTools import subset, ttLib
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties

from ...paths import assets_folder

FAMILY = "Liberation Sans"


@cache
def _families() -> list[str]:
    """Ours, and then the machine's, with plain sans-serif and Simplified Chinese first."""
    fonts = font_manager.fontManager.ttflist
    others = {
        font.name
        for font in fonts
        if (font.style, font.weight) == ("normal", 400) and "Last Resort" not in font.name
    }
    for path in (assets_folder() / "vendor" / "fonts").glob("*.ttf"):
        # At the front, so that another version on this machine does not change the figure.
        fonts.insert(0, font_manager.ttfFontProperty(font_manager.get_font(path)))
    return [
        FAMILY,
        *sorted(
            others, key=lambda name: ("Sans" not in name, "Mono" in name, not name.endswith(" SC"), name)
        ),
    ]


@cache
def _characters(family: str) -> frozenset[str]:
    path = font_manager.findfont(FontProperties(family=[family], style="normal", weight="normal"))
    return frozenset(map(chr, font_manager.get_font(path).get_charmap()))


@lru_cache(4096)
def family_of(character: str) -> str | None:
    return next((family for family in _families() if character in _characters(family)), None)


def font_for(text: str, size: float, bold: bool = False, italic: bool = False) -> FontProperties:
    needed = {family_of(character) for character in f"{text} ".replace("\n", "")} - {FAMILY}
    # An editor that ignores an SVG's embedded font falls back on the generic name: see `writing.STYLE`.
    families = [FAMILY, *sorted(filter(None, needed)), "sans-serif"]
    return FontProperties(
        family=families,
        style="italic" if italic else "normal",
        weight="bold" if bold else "normal",
        size=size,
    )


def font_faces(texts: Iterable[tuple[str, FontProperties]]) -> str:
    """CSS that holds each font that `texts` are set in, cut down to the characters that they use."""
    used: dict[tuple[str, str, str], set[str]] = {}
    for text, font in texts:
        for character in text.replace("\n", ""):
            if family := family_of(character):
                used.setdefault((family, font.get_style(), str(font.get_weight())), set()).add(character)
    return "".join(
        f"@font-face {{font-family: {family!r}; font-style: {style}; font-weight: {weight}; "
        f"src: url(data:font/woff;base64,{_subset(family, style, weight, frozenset(characters))})}} "
        for (family, style, weight), characters in sorted(used.items())
    )


def opened(family: str, style: str = "normal", weight: str = "normal") -> ttLib.TTFont:
    face = FontProperties(family=[family], style=style, weight=weight)  # type: ignore[arg-type]
    path = font_manager.findfont(face)
    return ttLib.TTFont(str(path), fontNumber=getattr(path, "face_index", 0), recalcTimestamp=False)


@lru_cache(16)
def _subset(family: str, style: str, weight: str, characters: frozenset[str]) -> str:
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    cutter.options.drop_tables += ["FFTM", "MATH"]
    cutter.populate(text="".join(characters))
    with opened(family, style, weight) as font:
        cutter.subset(font)
        font.flavor = "woff"
        font.save(stream := io.BytesIO())
    return base64.b64encode(stream.getvalue()).decode()
