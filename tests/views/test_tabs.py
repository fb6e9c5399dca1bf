"""The views that interpret, against FactoMineR's answers for decathlon and against identities."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.analysis import outliers, trust
from components.messages import UserError
from components.views import markup
from components.views.approximation import rebuilt
from components.views.cases import inspector
from tests.views.support import (
    CARD,
    REFERENCE,
    analysis_of,
    cases,
    decoded,
    drawn,
    frame_of,
    labels,
    named,
    normal,
    planted,
    points,
    said,
    tips,
)

FACTOMINER = json.loads((REFERENCE / "decathlon.json").read_text())
DECATHLON = pd.read_csv(REFERENCE / "decathlon.csv")


def assert_same_up_to_signs(ours, theirs):
    ours, theirs = np.asarray(ours, float), np.asarray(theirs)
    assert_allclose(ours, theirs * np.sign(np.sum(ours * theirs, axis=0)), rtol=0, atol=1e-8)


@pytest.fixture(params=["centered", "standardized"])
def both(request):
    return analysis_of("decathlon", scaling=request.param, components=4), FACTOMINER[request.param]


def test_the_table_of_variables_matches_factominer(both):
    analysis, theirs = both
    for measure, name in {"correlations": "cor", "cos2": "cos2", "contributions": "contrib"}.items():
        table = drawn("variable_table", analysis, variable_measure=measure).table
        assert_same_up_to_signs(table.iloc[:10, :4], theirs["variables"][name])


def test_the_table_of_cases_matches_factominer(both):
    analysis, theirs = both
    for measure, name in {"scores": "coord", "cos2": "cos2", "contributions": "contrib"}.items():
        table = drawn("scores", analysis, case_measure=measure).table
        assert_same_up_to_signs(table.iloc[:, :4], theirs["cases"][name])


def test_supplementary_columns_match_factominer(both):
    analysis, theirs = both
    table = drawn("supplementary", analysis).table.set_index("measure").loc[:, "PC1":"PC4"]
    assert_same_up_to_signs(table.loc["correlation"], theirs["supplementary"])
    assert_same_up_to_signs(table.loc["v-test"], theirs["groups"]["v.test"])
    assert_allclose(table.loc[["eta²"]], theirs["groups"]["eta2"], atol=1e-8)


def test_the_circle_draws_correlations_with_the_supplementary_ones_dashed():
    analysis = analysis_of("decathlon")
    panel, scores = drawn("circle", analysis), pd.DataFrame(analysis.scores([0, 1]))
    for trace in named(panel, "variables"), named(panel, "supplementary"):
        assert_allclose(tips(trace), [scores.corrwith(DECATHLON[name]) for name in trace["text"][1::3]])
    assert trace["line"]["dash"] == "dash" and tips(trace)[0, 0] == pytest.approx(-0.956, abs=5e-4)
    assert {text for text, *_ in labels(panel.figure)} == {*analysis.variables, "Rank", "Points"}


@pytest.mark.parametrize("k", [2, 3, 4])
def test_varimax_matches_r_and_is_labelled_rc(k):
    analysis = analysis_of("decathlon", components=k)
    table, panel = drawn("varimax_table", analysis).table, drawn("varimax", analysis, y_rotated=k)
    assert_same_up_to_signs(table, FACTOMINER["standardized"]["varimax"][k - 2])
    arrows = named(panel, "variables")
    assert_allclose(tips(arrows), table.loc[arrows["text"][1::3], ["RC1", f"RC{k}"]])
    assert panel.figure["layout"]["yaxis"]["title"]["text"].startswith(f"RC{k} (")


def test_loadings_are_sorted_bars_or_curves_along_the_wavelengths():
    (bars,) = drawn("loadings", analysis_of("usarrests")).figure["data"]
    assert bars["y"] == ["Assault", "Rape", "Murder", "UrbanPop"]
    assert_allclose(decoded(bars["x"]), [0.5831836, 0.5434321, 0.5358995, 0.2781909], atol=1e-7)
    analysis = analysis_of("spectra")
    curve = points(named(drawn("loadings", analysis), "PC2"))
    assert_allclose(curve.T, [np.arange(900, 1300, 4), analysis.pca.directions[:, 1]])


@pytest.mark.parametrize(("scaling", "method"), [("standardized", "corr"), ("centered", "cov")])
def test_the_heatmap_follows_the_scaling(scaling, method):
    (trace,) = drawn("heatmap", analysis_of("decathlon", scaling=scaling, divisor="n-1")).figure["data"]
    assert_allclose(decoded(trace["z"]), getattr(DECATHLON[trace["x"]], method)(), atol=1e-10)


def test_equations_are_written_in_the_users_names():
    values, turn = normal(60, 2), np.linspace(0, 6, 60)
    parts = pd.DataFrame(values, columns=["rent", "food"]).eval("total = rent + 2 * food + 5")
    (equation,) = drawn("equations", analysis_of(parts)).table["equation"]
    left, right = equation.replace("−", "-").replace("×", "*").split(" = ")
    assert_allclose(parts.eval(left), float(right), atol=1e-7)
    ring = analysis_of(pd.DataFrame({"x": 3 * np.cos(turn), "y": 3 * np.sin(turn)}))
    assert "No combination" in drawn("equations", ring).caption
    assert list(drawn("equations", ring, squares=True).table["equation"]) == ["x² + y² = 9"]


def test_t2_against_q_with_limits_and_the_unusual_cases_named():
    analysis = analysis_of("usarrests")
    panel, limits = drawn("outliers", analysis), outliers.limits(analysis)
    u, d, _ = np.linalg.svd(analysis.pca.scaled(analysis.values), full_matrices=False)
    assert_allclose(cases(panel)[1].T, [50 * np.sum(u[:, :2] ** 2, 1), np.sum((u * d)[:, 2:] ** 2, 1)])
    for level, name in enumerate(["95%", "99%"]):
        assert_allclose(points(named(panel, name))[1], [limits.t2[level], limits.q[level]])
    assert {"Alaska", "Mississippi", "99%"} <= {text for text, *_ in labels(panel.figure)}
    assert "0 cases on T² and 1 on Q" in panel.caption


def test_the_inspector_opens_on_the_most_unusual_case_and_follows_a_click():
    analysis = analysis_of("usarrests")
    assert drawn("case", analysis).caption.startswith(
        "Alaska breaks the pattern (Q past 99%), mostly in Rape"
    )
    panel, table = drawn("case", analysis, case=45), drawn("case_table", analysis, case=45).table
    assert panel.caption.startswith("Virginia is ordinary")
    assert table.loc["Assault", "value"] == 156
    case, found = outliers.inspect(analysis, analysis.values[45]), outliers.diagnostics(analysis)
    assert_allclose([case.t2.sum(), case.q.sum()], [found.t2[45], found.q[45]])
    assert_allclose(table.loc[list(analysis.variables), "% of T²"], 100 * case.t2 / found.t2[45])
    assert_allclose(table["rebuilt"], drawn("reconstruction", analysis).table.loc["Virginia", table.index])
    dots = named(panel, "this case")
    z = pd.Series(analysis.pca.scaled(analysis.values)[45], analysis.variables)
    assert_allclose(decoded(dots["x"]), z[dots["y"]])


def test_cases_are_found_by_name_among_those_in_the_fit():
    names = inspector.CaseNames(analysis_of("usarrests", left_out=(0,)))
    assert [row for row, name in names.items() if "Dakota" in name] == [33, 40]
    assert (len(names), names[1], names.get(0)) == (49, "Alaska", None)


def test_a_selection_is_set_against_the_rest():
    analysis = analysis_of("decathlon")
    rows = DECATHLON.index[DECATHLON["Competition"] == "Decastar"]
    panel = drawn("selection", analysis, selected=tuple(rows))
    table = panel.table
    assert_allclose(table["mean of the selected"], DECATHLON.loc[rows, table.index].mean())
    assert_allclose(table["mean of the rest"], DECATHLON.drop(rows)[table.index].mean())
    assert table["difference in sd"].abs().is_monotonic_decreasing
    assert panel.buttons[0].label == "Leave out and refit"


def test_the_scatter_matrix_pairs_the_components_and_marks_the_selection():
    analysis = analysis_of("usarrests")
    panel = drawn("scatter_matrix", analysis, selected=(4, 7))
    for axis, pair in {"x": [0, 1], "x4": [0, 3], "x6": [2, 3]}.items():
        assert_allclose(cases(panel, axis)[1], analysis.scores(pair))
        assert_allclose(panel.coordinates(axis), analysis.scores(pair))
    assert [trace["selectedpoints"] for trace in panel.figure["data"]] == [[4, 7]] * 6


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
def test_new_cases_are_matched_by_name_and_placed_as_factominer_does(scaling):
    events = DECATHLON.iloc[:, :11]
    analysis = analysis_of(events[:36], events[36:].iloc[:, ::-1], scaling=scaling)
    table = drawn("new_cases", analysis).table
    assert list(table.index) == list(events["Athlete"][36:])
    assert_same_up_to_signs(table.iloc[:, :4], FACTOMINER[scaling]["new_cases"]["coord"])
    for slug, columns in {"biplot": ["PC1", "PC2"], "outliers": ["T²", "Q"]}.items():
        assert_allclose(points(named(drawn(slug, analysis), "new cases")), table[columns])
    unit = points(named(drawn("biplot", analysis, biplot="correlation"), "new cases"))
    assert_allclose(unit * analysis.pca.deviations[:2], table[["PC1", "PC2"]])


def test_new_cases_that_do_not_suit_the_fit_say_why_and_spare_the_plots():
    analysis = analysis_of(frame_of(normal(20, 3)), frame_of(normal(4, 2)))
    with pytest.raises(UserError, match="lack 1 column of the fit: v2"):
        drawn("new_cases", analysis)
    assert all(len(cases(drawn(slug, analysis))[0]) == 20 for slug in ("biplot", "outliers"))
    gappy = analysis_of(frame_of(normal(20, 3)), frame_of(normal(4, 3), v1=[0.5, np.nan, 0.1, 0.2]))
    assert "1 new case not placed: missing v1" in said(drawn("new_cases", gappy))
    assert len(points(named(drawn("biplot", gappy), "new cases"))) == 3


def test_a_new_case_is_inspected_like_a_fitted_one_unless_it_was_not_placed():
    fitted = frame_of(np.exp(planted(80, 5, 1) / 2))
    new = fitted[:3].copy()
    new.loc[1, "v2"] *= 100
    new.loc[2, "v4"] = np.nan
    analysis = analysis_of(fitted, new, transform="log", components=1)
    assert "2 of 3 new cases placed" in drawn("new_cases", analysis).caption
    assert "Of those placed, 1 is past" in drawn("new_cases", analysis).caption
    assert drawn("new_cases", analysis).table.iloc[2].isna().all()
    assert re.match("New case 2 .*Q past 99%.*, mostly in v2", drawn("new_case", analysis).caption)
    as_new, as_fitted = drawn("new_case_table", analysis, new_case=0), drawn("case_table", analysis, case=0)
    assert_allclose(as_new.table.sort_index(), as_fitted.table.sort_index())
    assert_allclose(as_new.table["value"].sort_index(), fitted.iloc[0])
    with pytest.raises(UserError, match="New case 3 was not placed: it has no usable value for v4"):
        drawn("new_case", analysis, new_case=2)


def test_parallel_analysis_has_kaisers_line_only_when_standardized():
    analysis = analysis_of("usarrests")
    panel = drawn("parallel", analysis)
    assert_allclose(points(named(panel, "limit of noise"))[:, 1], 100 * trust.suggestion(analysis).noise)
    assert_allclose(points(named(panel, "one variable's share"))[:, 1], 25)
    assert "Suggested: 1 component" in said(panel) and panel.notes[0].action.change == {"components": 1}
    assert "one variable" not in str(drawn("parallel", analysis_of("iris", scaling="centered")).figure)


def test_the_page_says_that_decathlons_pc2_to_pc4_are_unstable():
    analysis = analysis_of("decathlon")
    table = drawn("stability", analysis).table
    assert_allclose(table["variance"][:4], [3.272, 1.737, 1.405, 1.057], atol=5e-4)
    assert list(table["verdict"][:4]) == ["trusted", "unstable", "unstable", "unstable"]
    wobble = table["wobble in degrees"]
    assert 12 < wobble["PC1"] < 16 and (wobble["PC2":"PC4"] > 25).all()
    statement = said(drawn("trust", analysis))
    assert "PC1 can be trusted" in statement and "PC2 to PC5 are unstable" in statement


def test_whiskers_span_the_bootstrap_intervals():
    analysis = analysis_of("decathlon")
    found = trust.stability(analysis, loadings=True)
    (bars,) = drawn("variance_intervals", analysis).figure["data"]
    assert_allclose(decoded(bars["y"]) + decoded(bars["error_y"]["array"]), found.variance_high)
    (bars,) = drawn("loading_intervals", analysis, component=2).figure["data"]
    places = [analysis.variables.index(name) for name in bars["y"]]
    assert_allclose(decoded(bars["x"]) - decoded(bars["error_x"]["arrayminus"]), found.loading_low[places, 1])


def test_data_is_approximation_plus_residual():
    analysis = analysis_of("usarrests")
    data, fitted, residual = (decoded(trace["z"]) for trace in drawn("residuals", analysis).figure["data"])
    assert_allclose(data, fitted + residual, atol=1e-12)
    assert np.linalg.matrix_rank(fitted) == 2
    assert np.sum(residual**2) == pytest.approx(50 * (0.35656318 + 0.17343009))


def test_a_large_table_is_rebuilt_only_when_asked(monkeypatch):
    monkeypatch.setattr(rebuilt, "MOST_REBUILT_UNASKED", 100)
    with pytest.raises(UserError, match="all 200 values") as refusal:
        drawn("reconstruction", analysis_of("usarrests"))
    assert drawn("reconstruction", analysis_of("usarrests"), **refusal.value.action.change).table.size == 200


def test_penguins_and_nci60_have_their_known_shares():
    penguins, nci60 = analysis_of("penguins"), analysis_of("nci60")
    assert len(penguins.rows) == 342 and "year" not in penguins.variables
    assert_allclose(drawn("variance", penguins).table["share"], [0.688, 0.193, 0.091, 0.027], atol=5e-4)
    shares = drawn("variance", nci60).table["share"]
    assert len(shares) == 63
    assert_allclose(shares[:3], [0.1136, 0.0676, 0.0575], atol=5e-5)


def test_a_column_shares_its_decimals_without_hiding_small_numbers():
    frame = pd.DataFrame({"PC1": [12.5, -1e-17], "variance": [6870.9, 0.002], "cumulative": [0.999999, 1]})
    cells = [cell.split("<")[0] for cell in markup.table(frame).split("<td>")[1:]]
    assert cells == ["12.50", "6,870.90", "over 99.999%", "0.00", "0.00200", "100%"]


def test_columns_of_one_kind_share_their_decimals():
    frame = pd.DataFrame({"PC1": [12.5], "PC2": [3.25], "% of T²": [0.0028], "% of Q": [14.8]})
    cells = [cell.split("<")[0] for cell in markup.table(frame).split("<td>")[1:]]
    assert cells == ["12.50", "3.25", "0.00", "14.80"]


def test_names_are_whole_where_there_is_room_and_differ_along_a_curve():
    penguins = analysis_of("penguins")
    layout = drawn("heatmap", penguins, CARD).figure["layout"]
    assert set(layout["xaxis"]["ticktext"]) == set(layout["yaxis"]["ticktext"]) == set(penguins.variables)
    yields = analysis_of(pd.DataFrame(normal(30, 10), columns=[f"RIFLGFCY{c}_N.B" for c in "ABCDEFGHIJ"]))
    ticks = drawn("loadings", yields, CARD, loadings="curves").figure["layout"]["xaxis"]["ticktext"]
    assert ticks == list("ABCDEFGHIJ")


def test_intervals_say_when_filling_or_instability_weakens_them():
    for slug in "variance_intervals", "stability", "loading_intervals":
        assert "illing" in said(drawn(slug, analysis_of("incomplete")))
        assert "illing" not in said(drawn(slug, analysis_of("decathlon")))
    assert "It is unstable" in drawn("loading_intervals", analysis_of("decathlon"), component=2).caption


def test_long_names_that_start_and_end_alike_keep_the_part_that_differs():
    topics = ["pay", "safety", "managers"]
    names = [
        f"How strongly do you agree with the statement about {topic} at your place of work?"
        for topic in topics
    ]
    analysis = analysis_of(pd.DataFrame(normal(30, 3), columns=names))
    ticks = drawn("loadings", analysis, CARD).figure["layout"]["yaxis"]["ticktext"]
    for shown in ticks, [text for text, *_ in labels(drawn("circle", analysis, CARD).figure)]:
        assert sorted(topic for text in shown for topic in topics if topic in text) == sorted(topics)
