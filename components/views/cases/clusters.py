"""Groups made from the scores: how many clusters to make, and what sets each group apart."""

import numpy as np

from ...analysis import Analysis, tables
from ...analysis.clustering import MOST_SUGGESTED, cluster_count, hierarchy
from ...analysis.wording.shares import percent
from ...messages import Action, UserError
from ...spec import SETTINGS, Display
from ..control import Control
from ..drawing.choice_curve import choice_curve
from ..drawing.coloring import color_name
from ..formatting import shown_to
from ..view import Canvas, Panel, View


def draw(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    found, count = hierarchy(analysis), cluster_count(analysis)
    within, key = (
        found.within[: max(MOST_SUGGESTED, count)],
        "suggested" if count == found.suggested else "chosen",
    )
    caption = (
        f"With {count} clusters, {percent(float(within[count - 1]))} of the scores' spread lies within them."
    )
    if count != found.suggested:
        caption += f" The curve suggests {found.suggested}."
    caption += " Any cloud can be cut up, so trust clusters only if the score plot shows gaps between them."
    make = Action(f"Make {count} clusters", {"clusters": "auto", "color": None})
    return Panel(
        caption,
        choice_curve(canvas, within, 1, count, key, ["Clusters", "Spread within clusters"]),
        buttons=() if analysis.recipe.clusters else (make,),
        description="The share of the sum of squares of the scores on the components kept that lies "
        "within the clusters, for each cut of Ward's tree. The ring marks the number of clusters used.",
    )


def profiles(analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    if not analysis.made_groups:
        raise UserError("This needs groups made from the scores. Make clusters, or save a selection.")
    name = color_name(analysis, display)
    name = name if name in analysis.made_groups else next(iter(analysis.made_groups))
    frame = tables.group_profiles(analysis, name)
    frame = frame.iloc[np.argsort(-frame.abs().max(axis=1).to_numpy(), kind="stable")]
    caption = (
        f"How far the mean of each group in “{name}” lies from that of all cases, in standard deviations. "
        "They were made from these variables, so this describes them but does not show that they are real."
    )
    return Panel(caption, table=shown_to(frame, 2), shading=(frame / 2).clip(-1, 1))


VIEW = View(
    "clusters",
    "Clusters",
    draw,
    (Control("clusters", options={None: "None", **SETTINGS["clusters"].choices}),),
    slow=True,
    explanation="Ward's method joins the most similar cases, by their scores on the components kept, until "
    "a few clusters are left. More clusters always leave less spread within them, so look for where the "
    "curve flattens. The clusters become a group column that you can color by and export.",
    lesson="clustering",
)
PROFILES = View(
    "group_profiles",
    "What sets each group apart",
    profiles,
    kind="table",
    wide=True,
    slow=True,
    present=lambda analysis, display: bool(analysis.made_groups),
    explanation="Each column describes a cluster or a saved group. A value of 1 means that its cases "
    "average one standard deviation above all cases on that variable.",
    lesson="clustering",
)
