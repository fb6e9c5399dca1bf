"""The views of the Variables tab. The last few stay out of sight until they apply, or are asked for."""

from ..view import View
from . import circle, heatmap, loadings, rotated, variable_tables

VIEWS = (
    View(
        "circle",
        "Correlation circle",
        circle.draw,
        circle.CONTROLS,
        follows_k=False,
        explanation="Each arrow ends at a variable's correlations with the two components. An arrow that "
        "nears the circle is well described by them, and a short one lives in other components. Long arrows "
        "at right angles are unrelated variables, and opposite ones move against each other.",
        lesson="biplot",
    ),
    View(
        "loadings",
        "Loadings",
        loadings.draw,
        loadings.CONTROLS,
        explanation="A component is a weighted sum of the variables, and its loadings are the weights. "
        "Variables with large weights give the component its meaning. As curves, a level one moves all the "
        "variables together, and one that crosses 0 sets some against the others.",
        lesson="first-direction",
    ),
    View(
        "variable_table",
        "Every variable",
        variable_tables.measures,
        variable_tables.CONTROLS,
        kind="table",
        explanation="Read down a column to see what a component is made of, and along a row to see where a "
        "variable went. Darker cells are larger. Loadings and correlations tell the same story on different "
        "scales, and programs differ in which of the two they call loadings.",
        lesson="svd",
    ),
    View(
        "heatmap",
        "Pairs of variables",
        heatmap.draw,
        heatmap.CONTROLS,
        follows_k=False,
        explanation="PCA starts from this matrix of how each pair of variables moves together. A block of "
        "strong color is a set of variables that one component can sum up.",
        lesson="three-routes",
    ),
    View(
        "rotated",
        "Rotated components",
        rotated.loadings,
        rotated.CONTROLS,
        kind="table",
        wide=True,
        slow=True,
        explanation="Rotation turns the components that you keep until each variable leans on as few as "
        "possible, which makes them easier to name. Varimax keeps them uncorrelated, while promax and "
        "oblimin let them correlate. The other plots are not rotated.",
        lesson="next-directions",
    ),
    View(
        "varimax",
        "Rotated circle",
        circle.draw_rotated,
        circle.ROTATED_CONTROLS,
        wide=True,
        slow=True,
        present=lambda analysis, display: display.expanded == "varimax",
        explanation="This is the correlation circle after rotation. Where it has worked well, the arrows "
        "gather along the axes.",
        lesson="next-directions",
    ),
    View(
        "component_correlations",
        "Correlations of the rotated components",
        rotated.correlations,
        kind="table",
        wide=True,
        slow=True,
        present=lambda analysis, display: (
            rotated.components_correlate(analysis, display) or display.expanded == "component_correlations"
        ),
        explanation="Promax and oblimin let the components correlate, as traits such as anxiety and low "
        "mood do. A paper reports these correlations beside the pattern loadings.",
        lesson="next-directions",
    ),
    View(
        "varimax_table",
        "Structure of the rotated components",
        rotated.structure,
        kind="table",
        wide=True,
        slow=True,
        present=lambda analysis, display: (
            rotated.components_correlate(analysis, display) or display.expanded == "varimax_table"
        ),
        explanation="When components correlate, a variable can correlate with one merely through another. "
        "The structure shows the plain correlations, and the pattern shows each component's own part.",
        lesson="next-directions",
    ),
    View(
        "supplementary",
        "Supplementary variables and groups",
        variable_tables.supplements,
        kind="table",
        wide=True,
        slow=True,
        present=variable_tables.has_supplements,
        explanation="These columns were left out of the fit, and are compared with the components "
        "afterwards. A component that follows one of them found that pattern without being told.",
        lesson="biplot",
    ),
    View(
        "equations",
        "Constant combinations",
        variable_tables.equations,
        variable_tables.EQUATION_CONTROLS,
        kind="table",
        wide=True,
        slow=True,
        present=variable_tables.shows_equations,
        explanation="A component with almost no variance is an equation that every case obeys, such as "
        "parts that add up to a total. One variable in each equation tells you nothing new.",
        lesson="small-singular-values",
    ),
)
