"""Long work reports its progress, and stops when the callback raises."""

import numpy as np
import pytest

import pca_core
from tests.core.support import planted, with_holes


def resampling(method, n, share, *arguments):
    def run(progress):
        X = with_holes(planted(n, 30, 2), share)
        values = pca_core.fill_means(X)
        method(values, pca_core.fit(values), *arguments, np.isnan(X), 1, progress)

    return run


WORK = {
    "one pass": lambda progress: pca_core.summarize(planted(30_000, 4, 1), None, progress),
    "two passes": lambda progress: pca_core.summarize(np.tile(planted(30_000, 2, 1), 2), None, progress),
    "fill": lambda progress: pca_core.fill_pca(with_holes(planted(100, 8, 2), 0.2), None, progress),
    "long fill": lambda progress: pca_core.fill_pca(with_holes(planted(70_000, 8, 2), 0.2), 2, progress),
    "varimax": lambda progress: pca_core.varimax(pca_core.fit(planted(50, 9, 3)), 4, progress),
    "flipped signs": resampling(pca_core.parallel_analysis, 300, 0),
    "large-table formula": resampling(pca_core.parallel_analysis, 18_000, 0.1),
    "bootstrap": resampling(pca_core.bootstrap, 200, 0.1, 2),
    "bootstrap of a sample": resampling(pca_core.bootstrap, 16_000, 0, 2),
}


@pytest.mark.parametrize("name", WORK)
def test_progress_rises_to_one(name):
    seen = []
    WORK[name](seen.append)
    assert len(seen) > 2
    assert 0 <= seen[0] < 0.5
    assert (np.diff(seen) > -1e-12).all()
    assert seen[-1] == pytest.approx(1)


@pytest.mark.parametrize("name", WORK)
def test_raising_in_the_callback_cancels(name):
    seen = []

    def cancel(done):
        seen.append(done)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        WORK[name](cancel)
    assert len(seen) == 1
