"""Numbers and names in sentences. A share is never rounded up to all, or down to nothing."""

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


def in_sentence(name: str) -> str:
    """A name that is a number, such as a wavelength, is quoted, or it would read as a count or a value."""
    return f"“{name}”" if name.replace(".", "").isdigit() else name
