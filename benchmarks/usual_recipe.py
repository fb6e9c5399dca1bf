"""The Overview as Dash tutorials would build it: dcc.Upload, dcc.Store, scikit-learn and plotly.express.

Run as `python -m benchmarks.usual_recipe PORT`. It is the baseline of the page benchmarks.
"""

import base64
import io
import sys

import numpy as np
import pandas as pd
import plotly.express as px
import waitress
from dash import Dash, Input, Output, dcc, html
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

PLOTS = ("scaling", "biplot", "approximation", "scree")

app = Dash(health_endpoint="health", enable_mcp=False)
app.layout = html.Div(
    [
        dcc.Upload(html.Button("Upload"), id="upload"),
        dcc.RadioItems(["Centered", "Standardized"], "Standardized", id="scaling", inline=True),
        dcc.Store(id="frame"),
        html.Div(
            [dcc.Graph(id=f"{plot}-plot", style={"height": 320}) for plot in PLOTS],
            style={"display": "grid", "gridTemplateColumns": "550px 550px"},
        ),
    ]
)


@app.callback(Output("frame", "data"), Input("upload", "contents"))
def keep(contents: str | None) -> str:
    """Like PCA Lab it opens on an example, so that plotly and WebGL are warm before any timing."""
    if contents is None:
        frame = px.data.iris().drop(columns="species_id").rename(columns={"species": "group"})
    else:
        frame = pd.read_csv(io.BytesIO(base64.b64decode(contents.partition(",")[2])))
    return frame.to_json(orient="split")


@app.callback(
    [Output(f"{plot}-plot", "figure") for plot in PLOTS], Input("frame", "data"), Input("scaling", "value")
)
def draw(stored: str, scaling: str) -> list[object]:
    frame = pd.read_json(io.StringIO(stored), orient="split")
    numbers = frame.select_dtypes("number")
    scaled = StandardScaler(with_std=scaling == "Standardized").fit_transform(numbers)
    pca = PCA().fit(scaled)
    scores = pca.transform(scaled)

    both = np.vstack([numbers.iloc[:, :2], scaled[:, :2]])
    panels = np.repeat(["Raw", scaling], len(frame))
    clouds = px.scatter(x=both[:, 0], y=both[:, 1], facet_col=panels)
    clouds.update_xaxes(matches=None).update_yaxes(matches=None)

    biplot = px.scatter(x=scores[:, 0], y=scores[:, 1], color=frame["group"])

    three = scaled[:, :3]
    fits = [PCA(rank).fit(three) for rank in (1, 2)]
    layers = np.vstack([three, *(fit.inverse_transform(fit.transform(three)) for fit in fits)])
    kinds = np.repeat(["points", "rank 1", "rank 2"], len(frame))
    approximation = px.scatter_3d(x=layers[:, 0], y=layers[:, 1], z=layers[:, 2], color=kinds)

    shares, components = pca.explained_variance_ratio_, np.arange(1, pca.n_components_ + 1)
    scree = px.bar(x=components, y=shares).add_scatter(x=components, y=shares.cumsum())
    return [clouds, biplot, approximation, scree]


if __name__ == "__main__":
    waitress.serve(app.server, listen=f"127.0.0.1:{sys.argv[1]}", _quiet=True)
