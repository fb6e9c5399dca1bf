"""A figure's caption: what was analysed and how, and then what each panel's marks mean."""

from collections.abc import Sequence

from ...analysis import Analysis
from ...messages import counted
from ...views import Panel, View
from ..account import cluster_sentences, scaling_sentences

LETTERS = "abcd"


def caption(analysis: Analysis, panels: Sequence[tuple[View, Panel]]) -> str:
    """Ready to paste under the figure."""
    steps = [step.methods() for step in analysis.prepared.steps]
    sentences = [_subject(analysis), *steps, *scaling_sentences(analysis), *cluster_sentences(analysis)]
    for letter, (view, panel) in zip(LETTERS, panels, strict=False):
        sentences.append(f"({letter}) {view.title}." if len(panels) > 1 else "")
        # A description says all that matters on paper. The page's caption and notes stand in for one.
        sentences += [panel.description] if panel.description else [panel.caption]
        sentences += [note.text for note in panel.notes if note.text not in panel.description]
    return " ".join(filter(None, sentences))


def _subject(analysis: Analysis) -> str:
    variables = counted(len(analysis.variables), "variable")
    if analysis.has_cases:
        return f"Principal component analysis of {variables} in n = {counted(len(analysis.rows), 'case')}."
    size = f" (n = {analysis.recipe.sample_size:,})" if analysis.recipe.sample_size else ""
    return f"Principal component analysis of the {analysis.table.matrix} matrix of {variables}{size}."
