"""Colors and type for every figure. assets/css/style.css holds the same values for the page."""

from dataclasses import dataclass

from pca_core import Scaling

# The page and the report bring the first. A notebook may lack it, and Arial has the same widths.
FONT = "'Liberation Sans', Arial, Helvetica, sans-serif"


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str
    grid: str
    rule: str
    accent: str
    raw: str
    centered: str
    standardized: str
    palette: tuple[str, ...]  # after Okabe and Ito; 12 colors and 7 symbols never pair twice in 84 groups
    shades: tuple[str, ...]  # for numbers: viridis, without the end that is lost against the paper

    def scaling_color(self, scaling: Scaling) -> str:
        return {"raw": self.raw, "centered": self.centered, "standardized": self.standardized}.get(
            scaling, self.accent
        )

    def palette_color(self, index: int) -> str:
        return self.palette[index % len(self.palette)]

    def shade(self, fraction: float) -> str:
        """The color for a number that is this far from the lowest to the highest."""
        place = min(max(fraction, 0), 1) * (len(self.shades) - 1)
        below = min(int(place), len(self.shades) - 2)
        return _mixed(self.shades[below + 1], self.shades[below], place - below)

    def tint(self, color: str, strength: float) -> str:
        """Paler than `color` however many marks pile up, which a translucent color is not."""
        return _mixed(color, self.paper, strength)

    @property
    def diverging(self) -> list[tuple[float, str]]:
        """Purple to orange, since red and blue already mean raw and standardized."""
        return [(0, "#6a4fb3"), (0.5, self.paper), (1, "#d9770a")]


LIGHT = Theme(
    paper="#ffffff",
    ink="#1c2430",
    muted="#5a6472",
    grid="#edf0f3",
    rule="#b9c0ca",
    accent="#0b7a75",
    raw="#c93434",
    centered="#9a6700",
    standardized="#2264c7",
    palette=(
        "#009e73",
        "#e08e00",
        "#8461c9",
        "#3fa5de",
        "#cc6fa3",
        "#d55e00",
        "#7f8a12",
        "#3d4654",
        "#005f8c",
        "#8a4a2b",
        "#99195c",
        "#9aa5b1",
    ),
    shades=("#440154", "#414487", "#2a788e", "#22a884", "#9bd93c"),
)
DARK = Theme(
    paper="#1a2029",
    ink="#e6eaf0",
    muted="#a3adba",
    grid="#262e3a",
    rule="#566170",
    accent="#4cc7bd",
    raw="#ff7b72",
    centered="#e3b341",
    standardized="#6cb0ff",
    palette=(
        "#2cc59a",
        "#f2ab27",
        "#ab8df0",
        "#6ac1f0",
        "#e592c1",
        "#f58238",
        "#cbd34a",
        "#c9d1dc",
        "#4d86e8",
        "#b98a6a",
        "#e8538f",
        "#7a8796",
    ),
    shades=("#5560b0", "#2a788e", "#22a884", "#7ad151", "#fde725"),
)


def _mixed(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * one + (1 - share) * two) for one, two in pairs).hex()


def translucent(color: str, opacity: float) -> str:
    return f"{color}{round(255 * opacity):02x}"  # plotly parses this several times faster than rgba()
