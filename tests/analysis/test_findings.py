"""What is said in words is supported, and what matters is said."""

from functools import partial

import numpy as np
import pytest

from components.analysis import trust
from components.analysis.wording.findings import findings
from components.analysis.wording.meaning import meaning
from components.analysis.wording.selection import describe_selection
from components.analysis.wording.shares import percent
from components.analysis.wording.trust import statement
from components.messages import UserError
from components.progress import Cancelled, watching
from tests.views.support import analysis_of, frame_of, normal, planted, spectra


def text(notices):
    return " ".join(notice.text for notice in notices)


def tied_pair():
    return np.repeat(np.linalg.qr(normal(400, 2))[0] * 20, 3, axis=1) + 0.3 * normal(400, 6, 1)


@pytest.mark.parametrize("scaling", ["centered", "standardized"])
def test_noise_seldom_gets_a_claim(scaling):
    said = [
        text(findings(analysis_of(frame_of(normal(30, 6, seed), kind=[*"abc"] * 10), scaling=scaling)))
        for seed in range(60)
    ]
    quiet = "No component stands out from noise. The loadings may be chance, so read little into them."
    assert np.mean([words.startswith(quiet) for words in said]) >= 0.9
    assert np.mean(["kind" in words for words in said]) <= 0.05


def test_filled_noise_is_not_taken_for_evidence():
    def suggested(seed):
        values = normal(40, 6, seed)
        values[normal(40, 6, seed + 100) > 0.84] = np.nan
        return trust.suggestion(analysis_of(frame_of(values), missing="pca")).components

    assert np.count_nonzero([suggested(seed) for seed in range(30)]) <= 4


@pytest.mark.parametrize(("n", "p", "rank"), [(100, 12, 3), (3000, 20, 4), (30, 300, 2)])
def test_a_planted_rank_is_found(n, p, rank):
    found = findings(analysis_of(frame_of(planted(n, p, rank))))
    assert found[0].text.startswith(f"{rank} components stand out from noise")
    assert (found[0].action and found[0].action.change["components"]) == (rank if rank != 2 else None)


def test_units_that_dominate_come_first_with_a_remedy():
    first = findings(analysis_of("usarrests", scaling="centered"))[0]
    assert first.text.startswith("Assault dominates: in its units it holds 95.6%")
    assert first.action.change == {"scaling": "standardized"}
    assert "dominates" not in text(findings(analysis_of("usarrests")))
    assert "dominates" not in text(findings(analysis_of(frame_of(planted(50, 4, 2)), scaling="centered")))


def test_drivers_and_groups_are_named():
    assert "PC1 is mostly Assault, Rape and Murder." in text(findings(analysis_of("usarrests")))
    assert "PC1 separates the groups of species: Gentoo high, Adelie low." in text(
        findings(analysis_of("penguins"))
    )
    assert "broad mix" in text(findings(analysis_of("decathlon")))


def test_along_a_spectrum_a_contrast_needs_two_sides():
    frame = spectra() + 5 * normal(40, 1, 2)
    assert meaning(analysis_of(frame.iloc[:, ::6]), 0).endswith("moves all the variables together")
    frame = frame.iloc[:, ::6].assign(purity=-0.5 * frame["900 nm"])
    assert meaning(analysis_of(frame, scaling="centered"), 0) == "PC1 moves nearly all the variables together"
    assert "contrasts the range around" in meaning(
        analysis_of(spectra(400), scaling="centered", normalize="snv"), 0
    )


def test_a_raw_fit_is_said_to_point_at_the_mean():
    assert "points at the mean" in findings(analysis_of("usarrests", scaling="raw"))[0].text


def test_tied_components_mean_something_only_as_a_plane():
    analysis = analysis_of(frame_of(tied_pair()))
    assert "PC1 and PC2 are nearly tied in size: they mean something only together, as a plane" in text(
        statement(analysis)
    )
    assert "trusted" not in trust.verdicts(analysis)


def test_resampling_is_seeded_can_be_cancelled_and_refuses_few_cases():
    def cancel(task, fraction):
        raise Cancelled

    first, second = (analysis_of(frame_of(planted(40, 5, 2))) for _ in range(2))
    with pytest.raises(Cancelled), watching(cancel):
        trust.stability(first)
    assert np.array_equal(trust.stability(first).angles, trust.stability(second).angles)
    with pytest.raises(UserError, match="at least 8 different cases"):
        trust.stability(analysis_of("three cases"))


def test_a_selection_is_described_only_by_real_differences():
    values = normal(200, 10)
    values[:20, [3, 7]] += [3, -2]
    analysis = analysis_of(frame_of(values))
    assert describe_selection(analysis, range(20)).endswith("by higher v3, and by lower v7.")
    assert describe_selection(analysis, range(200)) == "All 200 cases are selected."
    rng = np.random.default_rng(0)
    claims = ["set apart" in describe_selection(analysis, rng.choice(200, 30, False)) for _ in range(200)]
    assert np.mean(claims) <= 0.08


@pytest.mark.parametrize(
    ("share", "words"),
    [
        (0.62, "62.0%"),
        (0.9996, "99.96%"),
        (1 - 1e-9, "over 99.999%"),
        (1, "100%"),
        (2e-4, "0.02%"),
        (0, "0%"),
    ],
)
def test_percentages_never_round_to_all_or_nothing(share, words):
    assert percent(share) == words


def test_a_component_made_by_one_case_is_not_named_after_variables():
    values = planted(60, 8, 1)
    values[7] += 25
    assert "of its variance to one case, Case 8" in text(findings(analysis_of(frame_of(values))))


def test_components_of_nearly_one_size_are_not_named_one_by_one():
    said = text(findings(analysis_of(frame_of(tied_pair()))))
    assert "PC1 and PC2 are nearly tied in size" in said and "v0" not in said


def test_a_common_factor_is_told_from_a_mix_and_numbers_for_names_are_quoted():
    frame = frame_of(
        (normal(300, 1) * np.linspace(0.5, 3, 12) + normal(300, 12, 1))[:, np.arange(12) * 5 % 12]
    )
    said = text(findings(analysis_of(frame.rename(columns=lambda name: name[1:]))))
    assert "PC1 moves all the variables together, led by “" in said


@pytest.mark.parametrize("told", [findings, partial(findings, brief=True), statement])
def test_the_components_are_told_of_in_their_order(told):
    scores = np.linalg.qr(normal(2000, 4))[0] * np.sqrt(2000) * [6, 3, 3, 1.5]
    values = np.repeat(scores, 3, axis=1) + 0.3 * normal(2000, 12, 1)
    said = [notice.text for notice in told(analysis_of(frame_of(values), scaling="centered"))]
    firsts = [int(words[2]) for words in said if words.startswith("PC")]
    assert firsts[:2] == [1, 2] and firsts == sorted(firsts) and "PC4" in " ".join(said)
    assert any(words.startswith("PC2 and PC3 are nearly tied") for words in said)
