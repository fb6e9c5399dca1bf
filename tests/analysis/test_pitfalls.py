"""What makes a component large without being a pattern is noticed, and nothing else is."""

import numpy as np
import pandas as pd
import pytest

from components import analyze
from components.analysis import trust
from components.analysis.wording.findings import findings
from components.analysis.wording.trust import methods_sentences, statement
from tests.analysis.test_findings import text
from tests.views.support import analysis_of, frame_of, normal, planted, spectra


def counts(n=10, genes=800):
    """Libraries of very different sizes, half of them treated."""
    rng, treated = np.random.default_rng(0), np.arange(n) % 2
    effects = np.outer(treated, rng.normal(0, 1, genes) * (rng.random(genes) < 0.2))
    means = rng.lognormal(4, 1.5, genes) * np.linspace(0.3, 2, n)[rng.permutation(n), None] * np.exp(effects)
    values = rng.poisson(means * rng.lognormal(0, 0.1, means.shape))
    return frame_of(values, dose=np.array(["control", "treated"])[treated])


def curves(n=600):
    places = np.linspace(-1, 1, 10)
    shapes = np.array([np.ones(10), 0.5 * places, 0.3 * (places**2 - 0.4)])
    changes = normal(n, 3) @ shapes + 0.03 * normal(n, 10, 1)
    return pd.DataFrame(changes.cumsum(axis=0), columns=[f"{years} years" for years in range(3, 33, 3)])


def test_library_size_is_named_and_one_click_finds_the_treatment():
    headline = findings(analysis_of(counts()))[0]
    assert headline.text.startswith("PC1 is little more than each case's total (correlation 0.9")
    usual = {"normalize": "total", "transform": "log1p", "most_variable": 500, "scaling": "centered"}
    assert headline.action.change == usual
    said = text(findings(analysis_of(counts(), **usual)))
    assert "the groups of dose lie apart along PC1" in said and "total" not in said


def test_a_baseline_is_named_and_one_click_removes_it():
    frame = spectra() + 5 * normal(40, 1, 2)
    headline = findings(analysis_of(frame))[0]
    assert "each case's baseline" in headline.text
    assert "baseline" not in text(findings(analysis_of(frame, **headline.action.change)))


def test_the_general_factor_of_a_questionnaire_is_a_finding():
    answers = np.digitize(normal(300, 1) + normal(300, 30, 1), [-1.5, -0.5, 0.5, 1.5]) + 1.0
    assert "PC1 moves all the variables together" in text(findings(analysis_of(frame_of(answers + 0.5))))


def test_filtered_noise_is_not_taken_for_components():
    frame = spectra() + 0.01 * normal(40, 100, 5)
    assert trust.suggestion(analysis_of(frame, derivative=1, window=9, scaling="centered")).components == 3


def test_a_trend_is_not_interpreted_and_its_changes_are_level_slope_and_curvature():
    analysis = analysis_of(curves())
    headline = findings(analysis)[0]
    assert "series with a trend" in headline.text and headline.action.change == {"changes": "difference"}
    assert "PC1 is" not in text(findings(analysis)) and "trusted" not in trust.verdicts(analysis)
    assert headline in statement(analysis) and "successive scores" in " ".join(methods_sentences(analysis))
    said = text(findings(analysis_of(curves(), scaling="centered", **headline.action.change)))
    assert said.startswith("3 components stand out")
    assert "PC1 is the level" in said and "PC2 is the slope: 3 years against 30 years" in said
    assert "PC3 is the curvature" in said


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("n", [60, 400, 30_000])
def test_walks_and_straight_trends_are_noticed(n, seed):
    for values in normal(n, 6, seed).cumsum(axis=0), np.linspace(0, 8, n)[:, None] + normal(n, 6, seed):
        assert "resembles the one before" in findings(analysis_of(frame_of(values)))[0].text


def test_a_table_that_was_only_sorted_is_no_series():
    values = planted(300, 6, 1)
    clusters = 3 * normal(6, 10).repeat(40, axis=0) + normal(240, 10, 1)
    iris = analysis_of("iris").values
    for data in (
        "iris",
        "penguins",
        "wine",
        *map(frame_of, (values[np.argsort(values[:, 2])], clusters, iris)),
    ):
        assert "resembles" not in text(statement(analysis_of(data)))


def test_mildly_correlated_cases_count_as_fewer():
    values = planted(1_000, 6, 1, noise=1)
    for row in range(1, len(values)):
        values[row] += 0.65 * values[row - 1]
    analysis, shuffled = (
        analysis_of(frame_of(rows)) for rows in (values, values[np.argsort(normal(1_000, 1)[:, 0])])
    )
    assert "independent cases" in findings(analysis)[0].text
    assert trust.stability(analysis).angles[0] > 1.3 * trust.stability(shuffled).angles[0]


@pytest.mark.parametrize(("n", "p", "copies"), [(40, 8, 5), (20, 300, 2), (15_000, 6, 3)])
def test_repeated_rows_are_noticed_and_are_no_evidence(n, p, copies):
    once = analysis_of(frame_of(normal(n, p)))
    repeated = analysis_of(frame_of(np.tile(normal(n, p), (copies, 1))))
    assert f"only the {n:,} different cases count" in findings(repeated)[0].text
    assert trust.suggestion(repeated).components == trust.suggestion(once).components == 0
    assert trust.independent_cases(repeated) == n


def test_repeated_rows_do_not_make_groups_differ():
    def told(seed):
        frame = frame_of(normal(9, 5, seed), kind=[*"abc"] * 3)
        return text(findings(analysis_of(pd.concat([frame] * 8, ignore_index=True))))

    assert sum("kind" in told(seed) for seed in range(20)) <= 3


def test_coarse_answers_that_agree_by_coincidence_are_not_repeats():
    answers = 0.5 + (normal(2_000, 1) + normal(2_000, 8, 1) > 0)
    assert findings(analysis_of(frame_of(answers)))[0].text.startswith("1 component stands out")


@pytest.mark.parametrize("seed", range(8))
def test_unrelated_variables_of_large_spread_dominate_and_hide_no_factor(seed):
    frame = frame_of(np.column_stack([20 * normal(300, 4, seed + 50), planted(300, 12, 3, seed)]))
    first, second = findings(analysis_of(frame, scaling="centered"))
    assert all(f"v{place}" in first.text for place in range(4)) and "dominate: in their units" in first.text
    assert second.text == "Once standardized, 3 components stand out from noise."


def test_a_clock_tells_a_series_from_a_sorted_table_only_if_the_rows_follow_it():
    random = np.random.default_rng(0)
    size = np.linspace(0, 10, 40)
    frame = pd.DataFrame(size[:, None] + random.normal(size=(40, 4)), columns=list("abcd")).assign(size=size)
    days = pd.date_range("2020-01-01", periods=40).astype(str)

    def is_series(table):
        return "resembles the one before" in analyze(table).findings[0]

    assert not is_series(frame)
    assert is_series(frame.assign(year=range(1980, 2020)))
    assert is_series(frame.set_axis(pd.DatetimeIndex(days[::-1])))
    assert not is_series(frame.assign(born=random.permutation(days)))
