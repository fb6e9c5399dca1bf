"""The views of the Components tab."""

from ..control import Control
from ..view import View
from . import cross_validation, resampled, variance

VIEWS = (
    View(
        "trust",
        "What can be trusted",
        resampled.what_to_trust,
        kind="text",
        wide=True,
        slow=True,
        explanation="A component is trusted when it passes two tests. It is larger than noise alone would "
        "make it, and its direction barely changes when the cases are drawn again at random.",
        lesson="variance-explained",
    ),
    View(
        "stability",
        "Each component's verdict",
        resampled.stability,
        kind="table",
        wide=True,
        slow=True,
        explanation="The cases are drawn again at random many times, and the analysis is repeated on each "
        "draw. A component's wobble is the typical angle by which its direction turns. It is unstable past "
        "20°, and tied if its size cannot be told from a neighbor's.",
        lesson="next-directions",
    ),
    View(
        "parallel",
        "Which components are larger than noise?",
        resampled.parallel,
        (Control("log_scale"),),
        slow=True,
        explanation="Even pure noise has a largest component. Each component is compared with the largest "
        "that noise could give once the components before it are allowed for. Testing stops at the first "
        "that falls short.",
        lesson="variance-explained",
    ),
    cross_validation.VIEW,
    View(
        "variance_intervals",
        "How sure is each size?",
        resampled.variances,
        slow=True,
        explanation="Another sample of cases would give somewhat different variances, and the whiskers show "
        "how different. Where those of two neighbors overlap much, their order may be chance.",
        lesson="variance-explained",
    ),
    View(
        "loading_intervals",
        "How sure is each loading?",
        resampled.loading_intervals,
        resampled.LOADING_CONTROLS,
        tall=True,
        slow=True,
        explanation="A loading is a variable's weight in a component, and its interval shows how far it "
        "could move with another sample of cases. If the interval crosses 0, even its sign is in doubt.",
        lesson="first-direction",
    ),
    View(
        "variance",
        "Variance",
        variance.table,
        kind="table",
        follows_k=False,
        explanation="A component's variance says how widely the cases spread along it, and is also called "
        "its eigenvalue. The variances add up to the total of all the variables' variances.",
        lesson="variance-explained",
    ),
)
