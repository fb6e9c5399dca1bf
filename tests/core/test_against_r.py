"""The core beside R's prcomp, princomp and varimax, FactoMineR, and published figures."""

import numpy as np
import pytest

import pca_core
from tests.core.support import SCALINGS, close, close_up_to_sign, events, frame, from_r, signs_towards

ROUTINES = [("prcomp", "n-1", scaling) for scaling in SCALINGS]
ROUTINES += [("princomp", "n", scaling) for scaling in SCALINGS[1:]]


@pytest.mark.parametrize(("routine", "divisor", "scaling"), ROUTINES)
def test_usarrests_matches_r(routine, divisor, scaling):
    X, theirs = frame("usarrests"), from_r("usarrests")[routine][scaling]
    pca = pca_core.fit(X, scaling, divisor)
    signs = signs_towards(pca.directions, theirs["directions"])
    np.testing.assert_allclose(pca.variances, theirs["variances"], rtol=1e-12)
    close(pca.directions * signs, theirs["directions"], 1e-11)
    close(pca.scores(X) * signs, theirs["scores"])


def test_usarrests_figures():
    X = frame("usarrests")
    close(pca_core.fit(X).variances, [2.48024158, 0.98976515, 0.35656318, 0.17343009], 5e-9)
    close(pca_core.fit(X).directions[:, 0], [0.5358995, 0.5831836, 0.2781909, 0.5434321], 5e-8)
    close(pca_core.fit(X, "centered").variances[0], 6870.892554, 5e-7)
    close(pca_core.fit(X, "centered", "n-1").variances[0], 7011.114851, 5e-7)
    close(pca_core.fit(X, "raw").singular_values[0], 1419.0613951, 5e-8)


def test_decathlon_figures():
    pca = pca_core.fit(events())
    close(pca.variances[:4], [3.272, 1.737, 1.405, 1.057], 5e-4)
    close(pca_core.correlate(pca.scores(events(), 1), frame("decathlon")["Points"]), [[-0.956]], 5e-4)


def test_nci60_figures():
    pca = pca_core.fit(frame("nci60"))
    assert pca.directions.shape == (6830, 63)
    close(100 * pca.proportion[:3], [11.36, 6.76, 5.75], 5e-3)


@pytest.fixture(params=SCALINGS[1:])
def decathlon(request):
    """Our fit with its first four components turned FactoMineR's way, and FactoMineR's results."""
    pca, theirs = pca_core.fit(events(), request.param), from_r("decathlon")[request.param]
    signs = signs_towards(pca.scores(events(), 4), theirs["cases"]["coord"])
    return pca.flipped(np.flatnonzero(signs < 0)), theirs


def test_variables_match_factominer(decathlon):
    pca, theirs = decathlon
    close(pca.variances, theirs["variances"])
    close(pca.correlations[:, :4], theirs["variables"]["cor"])
    close(pca.cos2[:, :4], theirs["variables"]["cos2"])
    close(pca.contributions[:, :4], theirs["variables"]["contrib"])


def test_cases_match_factominer(decathlon):
    pca, theirs = decathlon
    close(pca.scores(events(), 4), theirs["cases"]["coord"])
    close(pca_core.case_cos2(pca, events(), 4), theirs["cases"]["cos2"])
    close(pca_core.case_contributions(pca, events(), 4), theirs["cases"]["contrib"])
    close(np.sqrt(pca_core.diagnose(pca, events(), 4).distance2), np.ravel(theirs["cases"]["dist"]))


def test_new_cases_match_factominer(decathlon):
    pca, theirs = pca_core.fit(events()[:36], decathlon[0].scaling), decathlon[1]["new_cases"]
    close_up_to_sign(pca.scores(events()[36:], 4), theirs["coord"])
    close(pca_core.case_cos2(pca, events()[36:], 4), theirs["cos2"])


def test_supplementary_columns_match_factominer(decathlon):
    pca, theirs = decathlon
    scores, table = pca.scores(events(), 4), frame("decathlon")
    close(pca_core.correlate(scores, table[["Rank", "Points"]]), theirs["supplementary"])
    groups = pca_core.group_statistics(scores, table["Competition"].factorize(sort=True)[0])
    assert groups.counts.tolist() == [13, 28]
    close(groups.means, theirs["groups"]["coord"])
    close(groups.v_tests, theirs["groups"]["v.test"])
    close(groups.eta_squared, theirs["groups"]["eta2"][0])


@pytest.mark.parametrize("k", [2, 3, 4])
def test_varimax_matches_r(decathlon, k):
    pca, theirs = decathlon
    close_up_to_sign(pca_core.varimax(pca, k).pattern, theirs["varimax"][k - 2])
