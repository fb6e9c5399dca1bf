"""Shares of a whole, in words that never round a part up to all or down to nothing."""

from pca_core import PCA

MOST_DIGITS = 3


def percent(share: float, digits: int = 1) -> str:
    """`62.0%`, but `99.98%` where `100.0%` would say that nothing is left, and `100%` where that is so."""
    if share in (0, 1):
        return f"{share:.0%}"
    for shown in range(digits, MOST_DIGITS + 1):
        if 0 < round(100 * share, shown) < 100:
            return f"{share:.{shown}%}"
    return "over 99.999%" if share > 0.5 else "under 0.001%"


def component_title(pca: PCA, component: int) -> str:
    """`PC1 (62.0%)`, for a component counted from 0."""
    return f"PC{component + 1} ({percent(pca.proportion[component])})"
