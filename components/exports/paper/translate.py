"""A view's figure, which is written for plotly, on a matplotlib Figure. No view is drawn a second time."""

from ...views import Figure
from ..figures import decoded
from . import decorations, keys
from .axes import Plots
from .pen import Pen
from .space import flattened
from .traces import Drawing, draw_trace, shared_shades, side_by_side


def translate(figure: Figure, pen: Pen) -> None:
    figure = decoded(figure)
    if "scene" in figure["layout"]:
        figure = flattened(figure)
    layout = figure["layout"]
    plots = Plots(pen, layout, figure["data"])
    for image in layout.get("images", ()):
        decorations.image(plots, image)
    for layer, trace in enumerate(side_by_side(figure["data"], layout), 1):
        draw_trace(Drawing(pen, plots, layout, trace, layer))
    plots.finish()
    for shape in layout.get("shapes", ()):
        decorations.shape(pen, plots, shape)
    for note in layout.get("annotations", ()):
        decorations.annotation(pen, plots, note)
    for name, axis in layout.items():
        if name.startswith("coloraxis") and "colorbar" in axis and axis.get("showscale", True):
            keys.colorbar(pen, axis["colorbar"], shared_shades(axis))
    if "legend" in layout and layout.get("showlegend", True):
        keys.legend(pen, layout["legend"], figure["data"])
