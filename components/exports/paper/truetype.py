"""TrueType copies of fonts with PostScript outlines, as Noto's Chinese has.

matplotlib puts every font into a PDF as if it were TrueType, and a strict viewer refuses one that is not.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

from .fonts import FAMILY, family_of, opened


@contextmanager
def in_truetype(texts: Sequence[Text]) -> Iterator[None]:
    """Set `texts` in such copies, which matplotlib knows only until the block ends."""
    characters = {character for text in texts for character in text.get_text()} - {"\n"}
    with ExitStack() as cleanup:
        for family in filter(None, set(map(family_of, characters)) - {FAMILY}):
            font = cleanup.enter_context(opened(family))
            if "glyf" in font:
                continue
            path = Path(cleanup.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), "copy.ttf")
            alias = f"{family} TrueType"
            _write_copy(font, {each for each in characters if family_of(each) == family}, alias, path)
            fontManager.addfont(path)
            cleanup.callback(fontManager.ttflist.remove, fontManager.ttflist[-1])
            for text in texts:
                text.set_fontfamily([alias if name == family else name for name in text.get_fontfamily()])
        yield


def _write_copy(font: TTFont, characters: set[str], family: str, path: Path) -> None:
    codes, outlines = font.getBestCmap(), font.getGlyphSet()
    names = {ord(character): codes[ord(character)] for character in sorted(characters)}
    glyphs = {}
    for name in (".notdef", *names.values()):
        pen = TTGlyphPen(None)
        outlines[name].draw(Cu2QuPen(pen, max_err=1, reverse_direction=True))
        glyphs[name] = pen.glyph()
    copy = FontBuilder(font["head"].unitsPerEm)
    copy.updateHead(created=font["head"].created, modified=font["head"].modified)
    copy.setupGlyphOrder(list(glyphs))
    copy.setupCharacterMap(names)
    copy.setupGlyf(glyphs)
    copy.setupHorizontalMetrics({name: font["hmtx"][name] for name in glyphs})
    copy.setupHorizontalHeader(ascent=font["hhea"].ascent, descent=font["hhea"].descent)
    copy.setupNameTable(
        {"familyName": family, "styleName": "Regular", "psName": font["name"].getDebugName(6)}
    )
    copy.setupOS2(sTypoAscender=font["OS/2"].sTypoAscender, sTypoDescender=font["OS/2"].sTypoDescender)
    copy.setupPost()
    copy.save(path)
