"""The views of the Components tab."""

from ..control import Control
from ..view import View
from . import resampled, variance

VIEWS = (
    View("trust", "What can be trusted", resampled.what_to_trust, kind="text", wide=True, slow=True),
    View("parallel", "Scree plot against noise", resampled.parallel, (Control("log_scale"),), slow=True),
    View("variance_intervals", "How sure is each size?", resampled.variances, slow=True),
    View(
        "loading_intervals",
        "How sure is each loading?",
        resampled.loading_intervals,
        resampled.LOADING_CONTROLS,
        tall=True,
        slow=True,
    ),
    View("stability", "Stability", resampled.stability, kind="table", slow=True),
    View("variance", "Variance", variance.table, kind="table"),
)
