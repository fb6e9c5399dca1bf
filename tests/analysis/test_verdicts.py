"""The findings, the Components tab, the report and the methods give one account of each component."""

import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

from components import analyze
from components.analysis import trust
from components.analysis.wording.findings import findings
from components.exports.account import methods
from tests.analysis.test_findings import text
from tests.views.support import analysis_of, drawn, frame_of, normal, said

NAMES = r"PC\d+(?:(?:, | and | to )PC\d+)*"


def spoken_of(words, predicate):
    """The components that these sentences make the subject of `predicate`."""
    found = set()
    for names in re.findall(rf"({NAMES}) (?:{predicate})", words):
        for first, last in re.findall(r"PC(\d+)(?: to PC(\d+))?", names):
            found |= {f"PC{number}" for number in range(int(first), int(last or first) + 1)}
    return found


def random_analysis(seed):
    rng = np.random.default_rng(seed)
    n, p, rank = rng.choice([9, 15, 30, 60, 200, 900]), rng.choice([4, 8, 16, 40]), rng.integers(7)
    values = normal(n, rank, seed) * rng.lognormal(0, 0.6, rank) @ normal(rank, p, seed + 1)
    values += rng.standard_t(rng.choice([3, 30]), (n, p))
    group = np.where(values[:, 0] + rng.normal(size=n) > np.median(values[:, 0]), "a", "b")
    values[rng.random((n, p)) < rng.choice([0, 0, 0.05])] = np.nan
    scaling = str(rng.choice(["standardized", "standardized", "centered", "pareto"]))
    return analysis_of(frame_of(values, kind=group), scaling=scaling, components=int(rng.integers(1, 8)))


@pytest.mark.parametrize("seed", range(60))
def test_no_account_contradicts_another(seed):
    analysis = random_analysis(seed)
    if not trust.can_resample(analysis):
        assert "trusted" not in trust.verdicts(analysis)
        return
    table, tab = drawn("stability", analysis).table, said(drawn("trust", analysis))
    told, paragraph = text(findings(analysis)), methods(analysis)

    def called(word):
        return set(table.index[table["verdict"] == word])

    interpreted = "is mostly|is a broad mix|moves|contrasts|peaks|is the|separates|differs"
    assert spoken_of(told, interpreted) == called("trusted") == spoken_of(tab, "can be trusted")
    assert spoken_of(paragraph, "(?:was|were) stable") == called("trusted")
    assert spoken_of(text(findings(analysis, brief=True)), f"{interpreted}|can be trusted") == called(
        "trusted"
    )
    for word, predicate in {"unstable": "unstable", "tied": "(?:each )?nearly tied"}.items():
        assert spoken_of(tab, f"(?:is|are) {predicate}") == called(word)
        assert spoken_of(told, f"(?:is|are) {predicate}") == spoken_of(paragraph, f"(?:was|were) {predicate}")
        assert spoken_of(told, f"(?:is|are) {predicate}") <= called(word)
    assert set(re.findall(r"PC\d+", f"{tab} {told}")) <= set(table.index)

    count = trust.suggestion(analysis).components
    number = f"{count} component" if count else "no component"
    assert all(number in words.lower() for words in (told, paragraph))
    for run in trust.stability(analysis).tied:
        shown = table.iloc[[component for component in run if component < len(table)]]
        assert (shown["95% from"].to_numpy()[:-1] <= shown["95% to"].to_numpy()[1:]).all()


def distinct_factors(sizes):
    """Each factor has four variables of its own, with long names."""
    values = (normal(3_000, len(sizes)) * sizes).repeat(4, axis=1) + 0.3 * normal(3_000, 4 * len(sizes), 1)
    return pd.DataFrame(values).add_prefix("a rather long name for measurement number ")


def test_no_trusted_component_is_dropped_from_the_findings_or_the_report(tmp_path):
    result = analyze(distinct_factors([3, 2.6, 2.2, 1.8, 1.5, 1.2]), scaling="centered")
    report = unescape(result.export(tmp_path / "report.html")[0].read_text("utf-8"))
    assert spoken_of(" ".join(result.findings), "is mostly") == {f"PC{number}" for number in range(1, 7)}
    assert all(finding in report for finding in result.findings)
    assert "PC2 to PC6 can be trusted too." in said(drawn("findings", result.analysis))


@pytest.mark.parametrize("name", ["penguins", "wine", "digits", "decathlon"])
def test_the_first_screen_says_no_more_than_its_lines_hold(name):
    assert len(said(drawn("findings", analysis_of(name)))) <= 370


def test_the_first_screen_sums_up_many_doubts_in_one_sentence():
    analysis = analysis_of("digits", scaling="centered")
    told = said(drawn("findings", analysis))
    doubted = {f"PC{v.component + 1}" for v in trust.judged(analysis) if v.word in ("tied", "unstable")}
    assert spoken_of(told, "are tied in size or unstable") == doubted
    assert len(told) < 0.7 * len(text(findings(analysis)))


def test_the_ends_of_a_component_are_the_groups_with_the_extreme_means():
    doses = np.repeat(["Control", "Low dose", "High dose"], [60, 60, 5])
    values = np.repeat([-0.8, 0.6, 2.4], [60, 60, 5])[:, None] + 0.5 * normal(125, 6)
    assert "High dose high, Control low" in text(findings(analysis_of(frame_of(values, dose=doses))))


def test_each_group_column_is_named_on_its_own_component():
    treated, line = np.arange(8) % 2, np.arange(8) // 4
    values = (
        np.outer(treated, 3 * normal(1, 300)) + np.outer(line, 2.5 * normal(1, 300, 1)) + normal(8, 300, 2)
    )
    frame = frame_of(values, dex=np.array(["no", "yes"])[treated], line=np.array(["x", "y"])[line])
    told = text(findings(analysis_of(frame, scaling="centered")))
    assert re.search("PC1 separates the groups of dex|dex lie apart along PC1", told)
    assert re.search("PC2 separates the groups of line|line lie apart along PC2", told)
