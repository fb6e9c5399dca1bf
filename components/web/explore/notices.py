"""The line under the plots: what is selected, and what was done to the data."""

from ...analysis import Analysis
from ...analysis.wording.selection import describe_selection
from ...messages import Action, Notice
from ...spec import Display
from . import actions
from .ids import Updates
from .outcome import Outcome

SLOTS = [("notices", "children"), ("refusal", "children")]


def fill(outcome: Outcome) -> Updates:
    notices = list(outcome.table.notices) if outcome.table else []
    if analysis := outcome.analysis:
        notices = [*_marked_cases(analysis, outcome.spec.display), *analysis.notices]
    return {
        ("notices", "children"): actions.notices("notices", notices),
        ("refusal", "children"): actions.explained("refusal", outcome.refusal) if outcome.refusal else [],
    }


def _marked_cases(analysis: Analysis, display: Display) -> list[Notice]:
    notices = []
    if len(analysis.positions(display.selected)):
        leave_out = Action("Leave out and refit", {"leave_out": None})
        notices.append(Notice(describe_selection(analysis, display.selected), leave_out))
        notices.append(Notice("", Action("Clear", {"selected": []})))
    if display.case is not None and len(circled := analysis.positions([display.case])):
        inspect = None if display.tab == "cases" else Action("Inspect it", {"tab": "cases", "expanded": None})
        notices.append(Notice(f"{analysis.names(circled)[0]} is circled.", inspect))
        notices.append(Notice("", Action("Uncircle", {"case": None})))
    if analysis.new_cases:
        text = f"{analysis.new_cases.name} is projected onto the fit, in the Cases tab."
        notices.append(Notice(text, Action("Remove it", {"new_cases": None})))
    return notices
