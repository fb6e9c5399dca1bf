"""Formulas as MathML, which browsers typeset themselves.

Letters are italic and "quoted words" upright. `_`, `^` and `÷` make a subscript, a superscript and a
fraction, `{}` groups, `¯` bars the letter before it, and `;` is a place to break the line. `#` holds a live
number, vector or matrix; `#%` holds a share, `#°` an angle and `#!` a whole number.
"""

import re
from collections.abc import Iterator
from html import escape

TOKEN = re.compile(r'"[^"]*"|#[%°!]?|\d+(?:\.\d+)?|\S')
JOINS = {"_": "msub", "^": "msup", "÷": "mfrac"}
SLOTS = {"#": "number", "#%": "share", "#°": "angle", "#!": "whole"}
TIGHT, SPACED = "()‖⟨⟩′/*", "+−=≈≥≤±·"


def mathml(formula: str, shapes: Iterator[tuple[int, ...]] | None = None) -> str:
    """`shapes` gives the rows and columns of each `#` in turn."""
    shapes = shapes or iter(())
    rows = [
        _row(iter(TOKEN.findall(line)), shapes, signed=place == 0)
        for place, line in enumerate(formula.split(";"))
    ]
    return " ".join(f"<math>{row}</math>" for row in rows)


def prose(text: str) -> str:
    """Sentences, with a formula between each pair of dollar signs."""
    stretches = enumerate(text.split("$"))
    markup = "".join(mathml(stretch) if place % 2 else escape(stretch) for place, stretch in stretches)
    # A line must not break between a formula and its punctuation.
    return re.sub(r"<math>(?:(?!<math>).)*?</math>[.,:;?]", r'<span class="unbroken">\g<0></span>', markup)


def _row(tokens: Iterator[str], shapes: Iterator[tuple[int, ...]], signed: bool = True) -> str:
    """`signed` says that a leading minus is a sign, and does not go on from the line before."""
    atoms: list[str] = []
    while (token := next(tokens, "}")) != "}":
        if token == "¯":
            atoms[-1] = atoms[-1].replace('class="letter"', 'class="letter barred"')
        elif token in JOINS:
            tag, base = JOINS[token], atoms.pop()
            if token == "^" and base.startswith("<msub>"):
                tag, base = "msubsup", base.removeprefix("<msub>").removesuffix("</msub>")
            atoms.append(f"<{tag}>{base}{_atom(next(tokens), tokens, shapes)}</{tag}>")
        elif token == "′" and atoms[-1].startswith("<msub>"):
            atoms.append('<mtext class="tucked">′</mtext>')
        elif token == "−" and ((atoms and atoms[-1].endswith(">(</mo>")) or (not atoms and signed)):
            atoms.append("<mtext>−</mtext>")
        else:
            atoms.append(_atom(token, tokens, shapes))
    return f"<mrow>{''.join(atoms)}</mrow>"


def _atom(token: str, tokens: Iterator[str], shapes: Iterator[tuple[int, ...]]) -> str:
    if token == "{":
        return _row(tokens, shapes)
    if token in SLOTS:
        return _slot(f'<mn data-format="{SLOTS[token]}"></mn>', *next(shapes))
    if token.startswith('"'):
        return f"<mtext>{escape(token[1:-1]).replace(' ', '&nbsp;')}</mtext>"
    if token[0].isdigit():
        return f"<mn>{token}</mn>"
    if token.isalpha():  # slanted by the style sheet, since MathML's own italics need a mathematical font
        return f'<mi mathvariant="normal" class="letter">{token}</mi>'
    spacing = ""
    if token in TIGHT:
        spacing = ' lspace="0" rspace="0"'
    elif token in SPACED:
        spacing = ' lspace="0.22em" rspace="0.22em"'
    return f'<mo stretchy="false" largeop="false"{spacing}>{escape(token)}</mo>'


def _slot(number: str, rows: int, columns: int) -> str:
    if rows > 1:
        cells = f"<mtd>{number}</mtd>" * columns
        return f"<mtable>{f'<mtr>{cells}</mtr>' * rows}</mtable>"
    numbers = "<mo>,</mo>".join([number] * columns)
    return f"<mrow><mtext>(</mtext>{numbers}<mtext>)</mtext></mrow>" if columns > 1 else number
