"""X = U D V' in numbers: linked matrices, rank-1 layers, and the names of the pieces."""

from html import escape

import numpy as np

from pca_core import Array

from ..engine.data import StepData, example, indexed
from ..engine.formula import mathml
from ..engine.lesson import Lesson, LessonStep, Needs
from ..engine.live import lift
from ..engine.scene import COMPONENT_COLORS, Color, Diagram, Drag, Mark, Readout, Scene
from ..engine.widgets import Widgets
from ..engine.worked import worked_sum
from .shared import matrix, outline

SMALL_TRIPLE = Needs(3, 3, 3, most_cases=9)
TITLES = {"X": "X", "U": "= U", "D": "× D", "V": "× V′", "Z": "Z = XV"}
# The button, the symbol, Vardeman's words and Tibshirani's.
PIECES = (
    ("Case", "x^{(i)}", "data case", "observation"),
    ("Direction", "v_j", "PC direction", "PC direction"),
    ("Loading", "v_{jl}", "component weight, or loading", "(entry of a direction)"),
    ("Scores", "z_j = Xv_j", "principal component", "PC score"),
    ("Score", "x^{(i)} · v_j", "PC score for case i", "score"),
    ("u", "u_j", "singular vector", "normalized PC score"),
    ("d", "d_j", "singular value", "(d²/n is the variance explained)"),
)


def _factors(data: StepData) -> dict[str, Array]:
    d, scores = data.pca.singular_values, data.points @ data.pca.directions
    return {"X": data.points, "U": scores / d, "D": np.diag(d), "V": data.pca.directions.T, "Z": scores}


def _diagrams(data: StepData, frames: dict[str, list[Mark]], pick: bool) -> list[Diagram]:
    middles = lift(np.column_stack([np.zeros(data.n), -0.5 - np.arange(data.n)]))
    return [
        matrix(
            TITLES[name],
            f"The matrix {name}, {len(values)} by 3, with the chosen part framed.",
            values,
            rows=data.n,
            marks=frames.get(name, []),
            drag=Drag(pick="case", among=middles) if pick and name in "XUZ" else None,
        )
        for name, values in _factors(data).items()
    ]


def _one(place: int) -> range:
    return range(place, place + 1)


def linked_matrices(data: StepData, widgets: Widgets) -> Scene:
    i = widgets.count("case", "Case i", 1, data.n, 1) - 1
    j = widgets.choice("component", "Component j", ["1", "2", "3"], start=1, first=1) - 1
    row, entry = outline("row", _one(i), range(3)), outline("entry", _one(i), _one(j), "accent")
    frames = {
        "X": [row],
        "U": [entry],
        "D": [outline("entry", _one(j), _one(j), "accent")],
        "V": [outline("row", _one(j), range(3))],
        "Z": [row, entry],
    }
    factors = _factors(data)
    score, like = factors["Z"][i, j], float(np.abs(factors["Z"][:, j]).max())

    def worked(formula: str, pairs: list[tuple[float, float]], color: Color) -> Readout:
        return Readout(formula, *np.ravel(pairs), score, color=color, texts=worked_sum(pairs, score, like))

    return Scene(
        "abcde",
        _diagrams(data, frames, pick=True),
        [
            worked(
                f"x^{{({i + 1})}} · v_{j + 1} = (#)(#); + (#)(#); + (#)(#); = #",
                list(zip(data.points[i], factors["V"][j], strict=True)),
                "ink",
            ),
            worked(
                f"u_{{{i + 1}{j + 1}}} d_{j + 1} = (#)(#); = #",
                [(factors["U"][i, j], factors["D"][j, j])],
                "accent",
            ),
        ],
    )


def rank_one_layers(data: StepData, widgets: Widgets) -> Scene:
    factors, limit = _factors(data), float(np.abs(data.points).max())
    layers = [np.outer(z, v) for z, v in zip(factors["Z"].T, factors["V"], strict=True)]
    on = [widgets.switch(f"layer{j + 1}", f"Layer {j + 1}", j == 0) for j in range(3)]
    total, sizes = np.sum(np.array(layers)[on], axis=0), np.abs(data.points).max(axis=0)
    diagrams = [
        matrix(
            f"{z}{v}′{'' if used else ' (off)'}",
            f"A layer of rank 1, {'in' if used else 'left out of'} the sum.",
            layer,
            limit,
            like=sizes,
            faded=not used,
            color=color if used else "muted",
        )
        for z, v, layer, used, color in zip(
            indexed("z", 3), indexed("v", 3), layers, on, COMPONENT_COLORS, strict=True
        )
    ]
    diagrams += [
        matrix(
            "Sum",
            "The sum of the layers that are on.",
            total,
            limit,
            like=sizes,
            marks=[outline("sum", range(data.n), range(3))],
        ),
        matrix(
            "X − sum",
            "The residual: what the layers that are off would add.",
            data.points - total,
            limit,
            like=sizes,
        ),
    ]
    residual = float(np.sum((data.points - total) ** 2))
    squares = [
        Readout(f"‖z_{j + 1}v_{j + 1}′‖^2 = d_{j + 1}^2 = #", np.sum(layer**2), color=color)
        for j, (layer, color) in enumerate(zip(layers, COMPONENT_COLORS, strict=True))
    ]
    return Scene(
        "abcde",
        diagrams,
        [*squares, Readout('‖X − "sum"‖^2 = #', residual, like=max(residual, data.pca.error(2)))],
    )


def _glossary(chosen: int) -> Diagram:
    head = "".join(f'<th scope="col">{title}</th>' for title in ("Piece", "Vardeman says", "Tibshirani says"))
    body = ""
    for place, (_, symbol, vardeman, tibshirani) in enumerate(PIECES):
        body += '<tr aria-current="true">' if place == chosen else "<tr>"
        body += f'<th scope="row">{mathml(symbol)}</th>'
        body += f"<td>{escape(vardeman)}</td><td>{escape(tibshirani)}</td></tr>"
    markup = f"<table><thead><tr>{head}</tr></thead>{body}</table>"
    return Diagram("", "The two lecturers' words", markup=markup)


def named_pieces(data: StepData, widgets: Widgets) -> Scene:
    chosen, factors = widgets.choice("piece", "Piece", [piece[0] for piece in PIECES], 1), _factors(data)
    first, every, across = range(1), range(data.n), range(3)
    name, rows, columns = (
        ("X", first, across),
        ("V", first, across),
        ("V", first, first),
        ("Z", every, first),
        ("Z", first, first),
        ("U", every, first),
        ("D", first, first),
    )[chosen]
    piece = factors[name][np.ix_(rows, columns)]
    symbol = PIECES[chosen][1].translate(str.maketrans("ijl", "111")).partition(" =")[0]
    return Scene(
        "abcde fffff",
        [
            *_diagrams(data, {name: [outline("piece", rows, columns, "accent")]}, pick=False),
            _glossary(chosen),
        ],
        [
            Readout(f"‖{symbol}‖ = #", float(np.linalg.norm(piece)), color="accent")
            if rows == every
            else Readout(
                f"{symbol} = #", piece, color="accent", like=np.abs(factors[name]).max(axis=0)[columns]
            )
        ],
    )


LESSON = Lesson(
    "svd",
    "Inside the SVD",
    "X = U D V′ in plain numbers, layer by layer, with every piece named.",
    (
        LessonStep(
            "A score is a row of X times a direction",
            linked_matrices,
            example("nine_points"),
            SMALL_TRIPLE,
            text="The singular value decomposition splits the centered table into unit columns $U$, sizes "
            "$D$ and directions $V$. Case $x^{(i)}$ is row $i$ of $X$, and its score can be reached from "
            "either side.",
            formula="X = UDV′,; Z = XV = UD",
            task="Pick a case and a component, and follow the frames.",
            question="What would a loading of 0 mean?",
            answer="That variable’s term drops out, so the component ignores it.",
            options=(
                "This component ignores that variable",
                "That variable is constant",
                "That variable matters to no component",
            ),
        ),
        LessonStep(
            "The table is a sum of rank-1 layers",
            rank_one_layers,
            example("nine_points"),
            SMALL_TRIPLE,
            text="Each layer is one column of scores times one direction. Its squared entries add up to "
            "$d_j^2$, so the layers come in order of size.",
            formula="X = z_1v_1′ + z_2v_2′ + z_3v_3′",
            task="Switch layers on and off, and watch the residual fade.",
            question="Which two layers leave the smallest residual?",
            answer="The first two. The residual’s sum of squares is the sum of the $d_j^2$ left out.",
            options=(
                "The first two",
                "The last two, which are the smallest",
                "Any two, since they are orthogonal",
            ),
        ),
        LessonStep(
            "Two lecturers, one set of pieces",
            named_pieces,
            lambda: example("nine_points")().thinned(4),
            Needs(3, 3, 3, most_cases=4),
            text="The same objects go by different names. Vardeman writes $N$ cases and $X′$, and "
            "Tibshirani $n$ observations and $X^T$. PC stands for principal component.",
            formula="X = UDV′,; z_j = Xv_j = d_ju_j",
            task="Pick a piece to find it in the matrices.",
            question="Is a “PC score” a number or a vector?",
            answer="For Vardeman it is one case’s number. For Tibshirani it is the whole column $Xv_j$.",
            options=(
                "It depends on the author",
                "It is one number for each variable",
                "It is another name for a direction",
            ),
        ),
    ),
    cover=(1, 3),
)
