"""The error in predicting held-out cells, for each number of components."""

from ...analysis import Analysis
from ...analysis.cross_validation import cross_validation, stretch
from ...analysis.wording.shares import percent
from ...messages import Action, Notice, counted
from ...spec import Display
from ..drawing.choice_curve import choice_curve
from ..view import Canvas, Panel, View


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found = cross_validation(analysis)
    errors, best, last = found.errors, found.suggested, len(found.errors) - 1
    if best == 0:
        caption = "No number of components predicts a hidden cell clearly better than none does."
    else:
        caption = (
            f"With {counted(best, 'component')}, the error in predicting a hidden cell falls to "
            f"{percent(float(errors[best]))} of that with none. "
        )
        caption += "No more could be tried." if best == last else "More do not predict clearly better."
    notes = []
    if (together := stretch(analysis)) > 1:
        notes.append(Notice(f"Neighbors would give a cell away, so {together} are hidden at a time."))
    if analysis.filled is not None:
        notes.append(Notice("Filled cells are not counted, but they help to predict, so the errors run low."))
    return Panel(
        caption,
        choice_curve(canvas, errors, 0, best, "enough to predict", ["Components", "Error in held-out cells"]),
        notes=tuple(notes),
        buttons=(Action(f"Keep {best}, enough to predict", {"components": best}),)
        if best not in (0, analysis.k)
        else (),
        description="Squared error in predicting each cell from its case's other cells, by components fitted "
        "without that case (seven folds), as a percentage of the error with no component. The ring marks "
        "the fewest components within one standard error of the lowest.",
    )


VIEW = View(
    "cross_validation",
    "Cross-validation",
    draw,
    slow=True,
    explanation="Each cell is hidden in turn, and predicted from the rest of its case by components that "
    "were fitted without that case. Real components lower the error, and components that fit noise raise "
    "it again. A weak component can be real and still predict little, so this may ask for fewer than "
    "stand out from noise.",
    lesson="low-rank",
)
