"""What `analyze` returns: the fit as labelled tables, figures and files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from pca_core import Bartlett

from . import exports, printout
from .analysis import Analysis, Indices, adequacy, clustering, projection, tables
from .analysis.cross_validation import cross_validation
from .analysis.trust import suggestion
from .analysis.wording.findings import findings
from .data import Limits, Table, read_like
from .data.formats.frames import typed_columns
from .data.guess.headers import distinct
from .data.kinds import RowUse
from .exports import paper
from .inputs import Data, FilePath, Inputs, path_of, refuse_files, table_of
from .messages import Question, UserError
from .spec import Display
from .spec.names import with_columns_renamed
from .spec.settings import RECIPE
from .terminal import progress_bar
from .view_choices import require_honored
from .views import VIEWS, Canvas, Panel, View, markup, view_named

if TYPE_CHECKING:
    import matplotlib.figure
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A PCA with its labels. Tables by case or by variable hold ten components, or `components` if more."""

    analysis: Analysis
    inputs: Inputs
    _index: pd.Index | None  # the caller's name for each row of the table

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Each case's coordinates, UD. A case that was left out has no row."""
        return tables.scores(self.analysis, index=self._labels(self.analysis.rows))

    @cached_property
    def loadings(self) -> pd.DataFrame:
        """The entries of V: each column is a direction of unit length."""
        return tables.loadings(self.analysis)

    @cached_property
    def variance(self) -> pd.DataFrame:
        """d, d², variance, share and cumulative share, for all the components."""
        return tables.variance(self.analysis)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        """Of each variable with each component's scores; the supplementary variables come last."""
        return tables.correlations(self.analysis)

    @cached_property
    def contributions(self) -> pd.DataFrame:
        """The percentage of each component that each variable supplies."""
        return tables.contributions(self.analysis)

    @cached_property
    def diagnostics(self) -> pd.DataFrame:
        """Each case's T², Q and cos² on the components kept. It needs centering."""
        return self._relabelled(tables.diagnostics(self.analysis), self.analysis.rows)

    @cached_property
    def reconstruction(self) -> pd.DataFrame:
        """The variables rebuilt from the components kept, in their own units."""
        return self._relabelled(tables.reconstruction(self.analysis), self.analysis.rows).copy()

    @property
    def kmo(self) -> float:
        """The Kaiser-Meyer-Olkin measure of sampling adequacy."""
        return adequacy.kmo(self.analysis).overall

    @cached_property
    def kmo_by_variable(self) -> pd.Series:
        return pd.Series(
            adequacy.kmo(self.analysis).by_variable, tables.variable_index(self.analysis), name="KMO"
        )

    @property
    def bartlett(self) -> Bartlett:
        """Bartlett's test of sphericity: (statistic, df, p_value)."""
        return adequacy.bartlett(self.analysis)

    @cached_property
    def communalities(self) -> pd.Series:
        """The share of each variable that the components kept carry."""
        values = adequacy.communalities(self.analysis)
        return pd.Series(values, tables.variable_index(self.analysis), name="communality")

    @cached_property
    @progress_bar()
    def rotated_loadings(self) -> pd.DataFrame:
        """The components kept, rotated, on the scale of correlations: the pattern, if they correlate."""
        return tables.rotated_loadings(self.analysis)

    @cached_property
    def rotated_structure(self) -> pd.DataFrame:
        """Each variable's correlation with each rotated component. For varimax these are the loadings."""
        return tables.rotated_structure(self.analysis)

    @cached_property
    def component_correlations(self) -> pd.DataFrame:
        """Among the rotated components."""
        return tables.component_correlations(self.analysis)

    @cached_property
    def rotated_variance(self) -> pd.DataFrame:
        """Each rotated component's sum of squared loadings, share and cumulative share."""
        return tables.rotated_variance(self.analysis)

    @cached_property
    def rotated_scores(self) -> pd.DataFrame:
        """Each case's scores on the rotated components, which have variance 1."""
        return self._relabelled(tables.rotated_scores(self.analysis), self.analysis.rows)

    @cached_property
    @progress_bar()
    def clusters(self) -> pd.Series:
        """Each case's cluster, from 1. There are as many as `clusters=` says, or else as suggested."""
        analysis = self.analysis
        numbers = clustering.clusters(analysis).astype(np.int64)
        frame = pd.DataFrame({"cluster": numbers}, tables.case_index(analysis))
        return self._relabelled(frame, analysis.rows)["cluster"]

    @cached_property
    @progress_bar()
    def cross_validation(self) -> pd.Series:
        """The error in predicting held-out cells from 0, 1, 2... components, as a share of that from none."""
        errors = cross_validation(self.analysis).errors
        return pd.Series(errors, pd.RangeIndex(len(errors), name="components"), name="error")

    @property
    def questions(self) -> list[Question]:
        """Other ways to read the table. Each has `text`, and `choices` of keywords for `analyze`."""
        return list(self.analysis.table.questions)

    @property
    @progress_bar()
    def suggested_components(self) -> int:
        """How many components stand out from noise, each tested given those before it; 0 if none does."""
        return suggestion(self.analysis).components

    @property
    @progress_bar()
    def findings(self) -> list[str]:
        return [finding.text for finding in findings(self.analysis)]

    @property
    def notices(self) -> list[str]:
        """All that was done to the data."""
        return [notice.text for notice in self.analysis.notices]

    @property
    def methods(self) -> str:
        """A paragraph ready to paste into a paper."""
        return exports.methods(self.analysis)

    @property
    def views(self) -> dict[str, str]:
        """The title of each view, by the name that `figure` takes."""
        return {view.slug: view.title for view in VIEWS}

    def project(self, new: Data) -> pd.DataFrame:
        """The scores of new cases on this fit, in the columns of `scores`; NaN for an incomplete case.

        Columns are matched by name. An array has a case a row, and the fitted table's columns or
        just its variables.
        """
        table, index = self._new_cases(new)
        found = projection.project(self.analysis, table)
        names = tables.component_names(found.scores.shape[1])
        return pd.DataFrame(found.scores, found.labels if index is None else index, names)

    def figure(self, view: str, *, width: int = 900, height: int = 620, **display: Any) -> "go.Figure":
        """Any view as a plotly Figure, such as `figure("biplot", color="species", y_component=3)`.

        `display` takes the view's controls, and `new_cases`, as for `project`, to draw on the fit.
        """
        if min(width, height) < 200:
            raise UserError(f"A figure needs 200 pixels or more each way, not {width} by {height}.")
        chosen, canvas = view_named(view), Canvas(width, height, for_paper=True)
        analysis, shown = self._checked([chosen], **paper.keywords([chosen], display))
        panel = _panel(
            chosen,
            analysis,
            shown,
            replace(canvas, named_cases=shown.named_cases, named_variables=shown.named_variables),
        )
        caption = paper.caption(analysis, [(chosen, panel)]) if panel.figure else ""
        return exports.plotly_figure(panel, canvas, caption)

    def save_figure(self, view: str | Sequence[str], path: FilePath, **choices: Any) -> str:
        """Write a .pdf, .svg, .png or .tiff for a paper, and return its caption.

        Two to four views make panels. `choices` are as for `figure`, and such as `width_mm=89`.
        """
        return paper.save(self._sheet(view, choices), Path(path).expanduser(), self.inputs.files)

    def matplotlib_figure(self, view: str | Sequence[str], **choices: Any) -> "matplotlib.figure.Figure":
        """What `save_figure` would write, to change further."""
        return self._sheet(view, choices).figure()

    def caption(self, view: str | Sequence[str], **choices: Any) -> str:
        """The caption that `save_figure` would return."""
        return self._sheet(view, choices).caption

    def table(self, view: str, **display: Any) -> pd.DataFrame:
        """A view's table, as the dashboard shows it but at full precision."""
        chosen = view_named(view)
        panel = _panel(chosen, *self._checked([chosen], **display), Canvas())
        if panel.table is None:
            others = ", ".join(other.slug for other in VIEWS if other.kind == "table")
            raise UserError(f"The view {view!r} has no table here. The tables are {others}.")
        return (panel.table if panel.rows is None else self._relabelled(panel.table, panel.rows)).copy()

    @progress_bar()
    def export(self, *paths: FilePath) -> list[Path]:
        """Write a .csv, .xlsx, .html, .py, .R or .json file at each path. Returns the files written."""
        inputs, targets = self.inputs, [Path(path).expanduser() for path in paths]
        return exports.save(self.analysis, inputs.spec.display, targets, inputs.source, inputs.files)

    @progress_bar()
    def __repr__(self) -> str:
        return printout.text(self.analysis)

    def _repr_html_(self) -> str:
        analysis, count = self.analysis, printout.COMPONENTS
        variables, omitted = printout.strongest_variables(analysis)
        return "".join(
            [
                '<div class="tex2jax_ignore mathjax_ignore">',  # or a name such as $a$ would be typeset
                _paragraph(printout.heading(analysis), "b"),
                _paragraph(" ".join(self.findings)),
                markup.table(tables.variance(analysis).head(count)),
                _paragraph(f"Loadings{omitted}", "b"),
                markup.table(tables.loadings(analysis, count).iloc[variables]),
                *map(_paragraph, self.notices),
                "</div>",
            ]
        )

    def _relabelled(self, frame: pd.DataFrame, rows: Indices) -> pd.DataFrame:
        return frame if self._index is None else frame.set_axis(self._index[rows])

    def _labels(self, rows: Indices) -> pd.Index | None:
        """For ascending rows."""
        if self._index is None:
            return None
        return self._index.copy() if len(rows) == len(self._index) else self._index[rows]

    def _new_cases(self, new: Data) -> tuple[Table, pd.Index | None]:
        if hasattr(new, "nnz"):  # a sparse matrix, which is made dense only within the limits
            new = typed_columns(new, Limits.from_environment()).frame.to_numpy()
        if not path_of(new) and not hasattr(new, "columns") and not isinstance(new, Mapping):
            new = new.to_frame().T.infer_objects() if isinstance(new, pd.Series) else self._named(new)
        table = read_like(self.inputs.table, lambda reading: table_of(new, reading))
        names = [column.name for column in table.columns]
        bare = table.numbers.shape[1] == len(names) and names == distinct("" for _ in names)
        if path_of(new) and bare and not set(self.analysis.prepared.variables_needed()) <= set(names):
            return self._new_cases(table.numbers)[0], None  # a file of bare numbers is an array
        return table, index_of(new, table)

    def _named(self, array: Any) -> pd.DataFrame:
        frame = pd.DataFrame(np.atleast_2d(array))
        prepared, columns = self.analysis.prepared, self.inputs.table.columns
        active = [column.name for column in columns if column.role == "active"]
        choices = [column.name for column in columns], list(prepared.variables_needed()), active
        for names in choices:
            if len(names) == frame.shape[1]:
                return frame.set_axis(names, axis=1)
        raise UserError(f"The new cases have {frame.shape[1]} columns, and the fit has {len(choices[1])}.")

    @progress_bar()
    def _sheet(self, view: str | Sequence[str], choices: Mapping[str, Any]) -> paper.Sheet:
        views = paper.views_named(view)
        return paper.compose(*self._checked(views, **paper.keywords(views, choices)), views)

    def _checked(
        self, views: Sequence[View], /, new_cases: "Data | None" = None, **choices: Any
    ) -> tuple[Analysis, Display]:
        """What to draw `views` from, once every choice is known to apply."""
        refuse_files(choices)
        if misplaced := sorted(choices.keys() & RECIPE):
            raise UserError(f"{misplaced[0]} changes the numbers, so pass it to analyze().")
        choices = with_columns_renamed(choices, self.analysis.recipe.rename)
        analysis, display = self.analysis, self.inputs.spec.replaced(choices).display
        if new_cases is not None:
            analysis = replace(analysis, new_cases=self._new_cases(new_cases)[0])
        require_honored(analysis, views, display, choices)
        return analysis, display


@progress_bar()
def _panel(view: View, analysis: Analysis, display: Display, canvas: Canvas) -> Panel:
    display = replace(display, expanded=view.slug)  # some views wait to be asked for
    if not view.present(analysis, display):
        raise UserError(f"The view {view.slug!r} has nothing to show in this analysis.")
    return view.panel(analysis, display, canvas)


def index_of(data: Data, table: Table) -> pd.Index | None:
    """The caller's own name for each row of `table`. A file has none, nor has a table that was reshaped."""
    if path_of(data) or table.reading.transpose or table.sheet_columns or table.matrix:
        return None
    index = (
        data.index
        if isinstance(data, pd.DataFrame)
        else pd.RangeIndex(max(len(table.row_uses), table.n_rows))
    )
    return index.copy(deep=True) if len(index) == table.n_rows else index[table.row_uses == RowUse.DATA]


def _paragraph(text: str, tag: str = "span") -> str:
    return f"<p><{tag}>{escape(text)}</{tag}></p>"
