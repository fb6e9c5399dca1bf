"""The view of the Prepare panel."""

from ..view import View
from . import before_and_after

PREPARATION = View(
    "preparation",
    "Before and after",
    before_and_after.draw,
    follows_k=False,
    explanation="The first picture shows the values as they were read, and each later one shows them after "
    "one more step. The last is what the components are found from. A step is worth taking if it removes "
    "a difference between the cases that you do not care about.",
    lesson="centering",
)
