"""Clusters of the scores, beside FactoMineR's HCPC, and saved selections: both are ordinary group columns."""

import numpy as np
import pandas as pd
import pytest

from components import UserError, analyze
from components.analysis import clustering, run, tables
from components.analysis.made_groups import saving_selection
from components.data import read
from components.memo import Memo
from components.spec import Recipe
from tests.core.support import close, from_r, noise
from tests.exports.samples import EXAMPLES, USARRESTS


def agreement(ours, theirs):
    """The share of cases on which two partitions agree, whatever their numbers."""
    counts = pd.crosstab(np.asarray(ours), np.asarray(theirs)).to_numpy()
    return min(counts.max(axis=0).sum(), counts.max(axis=1).sum()) / counts.sum()


def blobs(sizes, seed=0):
    truth = np.random.default_rng(seed).permutation(np.repeat(np.arange(len(sizes)), sizes))
    return noise(len(truth), len(sizes), seed) + 12 * np.eye(len(sizes))[truth], truth


@pytest.mark.parametrize("name", ["usarrests", "wine"])
def test_clusters_match_hcpc(name):
    theirs = from_r("after_fit")["hcpc"][name]
    for clusters, expected in ("auto", "suggested"), (None, "suggested"), (5, "five"):
        result = analyze(EXAMPLES / f"{name}.csv", components=theirs["k"], clusters=clusters)
        assert agreement(result.clusters, theirs[expected]) == 1
        assert result.scores["PC1"].groupby(result.clusters).mean().is_monotonic_increasing


def test_a_long_table_goes_through_k_means_and_keeps_its_unequal_groups():
    values, truth = blobs([20_000, 6_000, 3_000, 600])
    result = analyze(values, scaling="centered", components=3, clusters=4)
    assert agreement(result.clusters, truth) == 1
    assert "k-means" in result.methods
    scores = result.scores.iloc[:, :3]
    within = ((scores - scores.groupby(result.clusters).transform("mean")) ** 2).sum(axis=None)
    close(clustering.hierarchy(result.analysis).within[3], within / (scores**2).sum(axis=None))
    assert analyze(blobs([3_000] * 5)[0], components=4).clusters.max() == 5


def test_cases_outside_the_sample_join_their_cluster_and_a_few_far_ones_get_their_own(monkeypatch):
    monkeypatch.setattr(clustering, "MOST_WEIGHED", 5_000)
    values, truth = blobs([30_000, 20_000, 3])
    values[truth == 2] *= 100
    assert agreement(analyze(values, scaling="centered", clusters=3).clusters, truth) == 1


def test_the_column_reaches_the_exports_and_is_no_evidence(tmp_path):
    result = analyze(USARRESTS, clusters=12, left_out="Alaska")
    scores, book = result.export(tmp_path / "out.csv", tmp_path / "out.xlsx")
    column = pd.read_csv(scores, index_col="State")["cluster"]
    assert np.isnan(column["Alaska"]) and column.drop("Alaska").tolist() == result.clusters.tolist()
    assert pd.read_excel(book, "groups", engine="calamine")["cluster"].tolist() == result.clusters.tolist()
    assert result.analysis.groups("cluster")[1] == tuple(map(str, range(1, 13)))
    assert tables.supplements(result.analysis).empty
    assert not any("cluster" in finding for finding in analyze(USARRESTS, clusters=2).findings)
    assert list(analyze(scores, clusters=2).analysis.made_groups) == ["cluster 2"]


def test_nothing_cached_outlives_the_clusters_it_was_made_for():
    table, memo = read(USARRESTS), Memo()
    for recipe in Recipe(clusters=3), Recipe(clusters=4), Recipe(clusters=4, scaling="centered"):
        for components in 1, 3:
            changed = Recipe(**vars(recipe) | {"components": components})
            cached, fresh = run(table, changed, memo), run(table, changed)
            assert (cached.groups("cluster")[0] == fresh.groups("cluster")[0]).all()


def test_too_few_different_cases_are_refused():
    repeated = np.tile([[1.5, 2.5], [3.5, 1.5], [9.5, 9.5]], (5, 1))
    assert analyze(repeated).clusters.nunique() == 3
    with pytest.raises(UserError, match="at most 3 clusters"):
        analyze(repeated, clusters=4)


def test_a_selection_is_saved_and_takes_its_cases_from_earlier_groups():
    table = read(USARRESTS)
    first = saving_selection(table, Recipe(), [0, 1, 2], " South ")
    assert first == {"saved_groups": {"South": [0, 1, 2]}, "selected": [], "color": "saved group"}
    groups = saving_selection(table, Recipe(saved_groups=first["saved_groups"]), [2, 3])["saved_groups"]
    result = analyze(USARRESTS, saved_groups=groups)
    found = tables.made_groups(result.analysis)["saved group"]
    assert found[:5].tolist() == ["South", "South", "group 1", "group 1", "other"]
    data = pd.read_csv(USARRESTS, index_col=0)
    expected = ((data - data.mean()) / data.std(ddof=0)).groupby(found).mean().T
    close(tables.group_profiles(result.analysis, "saved group"), expected)
    with pytest.raises(UserError, match="in both"):
        analyze(USARRESTS, saved_groups={"a": [1], "b": [1]})


def test_clusters_can_be_named():
    values = np.random.default_rng(0).normal(size=(30, 3))
    result = analyze(values, clusters=2, rename_groups={"cluster": {"1": "mild", "2": "grave"}})
    codes, levels = result.analysis.groups("cluster")
    assert levels == ("mild", "grave")
    assert (codes + 1 == result.clusters).all()
    with pytest.raises(UserError, match="cluster has no group 3"):
        analyze(values, clusters=2, rename_groups={"cluster": {"3": "mild"}})
