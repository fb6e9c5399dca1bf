import re

import numpy as np
import pandas as pd

from components import analyze
from components.exports.account import settings
from tests.exports.samples import USARRESTS, measurements, with_gaps


def test_the_methods_give_the_scaling_divisor_and_shares():
    text = analyze(USARRESTS, divisor="n-1").methods
    for fact in "50 cases and 4 variables", "correlation matrix", "divisor n − 1", "86.8%", "PC1 62.0%":
        assert fact in text
    assert "excluded" not in text
    assert "total mean square" in analyze(USARRESTS, scaling="raw").methods


def test_the_methods_tell_all_that_was_done():
    frame = with_gaps(measurements())
    text = analyze(
        frame, missing="leave_out", left_out=[0], transform="log", flipped=2, most_variable=3
    ).methods
    assert "Of 40 cases, 1 was excluded by the analyst." in text
    lost = frame[1:][list(np.log(frame.iloc[1:, 1:]).std().nlargest(3).index)].isna().any(axis=1).sum()
    assert re.search(rf"Of 39 cases, {lost} (was|were) excluded for missing values", text)
    for fact in "log(x)", "reversed for PC2", "the 3 with the largest variance among 5":
        assert fact in text
    assert "4 missing values (2% of the cells) were imputed by the variable's mean" in (
        analyze(frame, missing="mean").methods
    )
    text = analyze(frame, missing="pca", supplementary="v4").methods
    assert "iterative PCA" in text
    assert "v4 was treated as supplementary" in text


def test_the_methods_name_unused_columns_empty_cases_and_the_evidence_for_k():
    frame = measurements()
    frame.loc[frame.index[3], frame.select_dtypes("number").columns] = None
    text = analyze(frame, roles={"v1": "ignored"}).methods
    assert "1 was excluded for having no values" in text
    assert "The column v1 was excluded by the analyst" in text
    assert "found 1 component larger" in analyze(USARRESTS).methods


def test_a_matrix_is_not_said_to_be_centered_or_scaled():
    frame = measurements().select_dtypes("number")
    result = analyze(frame.corr(), scaling="centered")
    for text in result.methods, result.caption("circle"):
        assert "correlation matrix" in text
        assert "covariance" not in text
        assert "centered" not in text
    assert "The covariances were turned into correlations." in analyze(frame.cov()).methods


def test_the_methods_say_how_worded_answers_were_scored():
    answers = np.random.default_rng(0).choice(["Disagree", "Neutral", "Agree"], (60, 3))
    result = analyze(pd.DataFrame(answers, columns=["calm", "tidy", "bold"]))
    assert "the answers “Disagree”, “Neutral” and “Agree” were scored in that order" in result.methods


def test_adequacy_is_stated_only_where_it_means_something():
    frame = measurements()
    assert "The Kaiser-Meyer-Olkin" in analyze(frame).methods
    assert (
        "With the filled values taken as measured, the Kaiser"
        in analyze(with_gaps(frame), missing="pca").methods
    )
    assert "Kaiser" not in analyze(frame, normalize="median").methods
    assert "Kaiser" not in analyze(np.random.default_rng(0).normal(size=(300, 4)).cumsum(axis=0)).methods


def test_a_caption_says_how_its_clusters_were_made():
    assert "3 clusters by Ward's method" in analyze(USARRESTS, clusters=3).caption("biplot")


def test_the_settings_give_every_reading_option_in_words():
    facts = dict(settings(analyze(USARRESTS, skip_rows=[3, 4]).analysis))
    assert facts["Rows to skip"] == "3 and 4"
    assert not {"{}", "()", "None", "False", ","} & set(facts.values())


def test_a_figure_finds_a_renamed_variable_by_either_name():
    result = analyze(USARRESTS, rename={"UrbanPop": "Cities"})
    captions = {result.caption("biplot", named_variables=name) for name in ("UrbanPop", "Cities")}
    assert len(captions) == 1
    assert "1 of 4 variables" in captions.pop()
