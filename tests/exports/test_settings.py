"""The stored settings are as the first release wrote them. Every later one must open them."""

from pathlib import Path

import numpy as np
import pandas as pd

from components import analyze
from components.spec import Spec
from tests.exports.samples import USARRESTS

FILE, LINK = (Path(__file__).parents[1] / f"spec/stored/usarrests-1.{kind}" for kind in ("json", "link"))


def test_a_version_1_file_gives_the_analysis_that_was_saved():
    result = analyze(USARRESTS, settings=FILE)
    logs = np.log(pd.read_csv(USARRESTS, index_col=0).drop(index="Alaska", columns="UrbanPop"))
    np.testing.assert_allclose(result.variance["variance"], np.linalg.eigvalsh(logs.cov())[::-1])
    assert result.loadings.PC2.min() == -result.loadings.PC2.abs().max()
    assert result.figure("biplot").layout.yaxis.title.text.startswith("PC3")


def test_a_version_1_link_holds_the_same_settings():
    assert Spec.from_link(LINK.read_text().strip()) == Spec.from_json(FILE.read_bytes())


def test_a_settings_file_names_no_data(tmp_path):
    text = analyze(USARRESTS).export(tmp_path / "settings.json")[0].read_text()
    assert '"version": 2' in text
    assert "usarrests" not in text


def test_the_notice_names_the_cases_that_a_version_1_file_leaves_out():
    assert any("Alaska" in notice for notice in analyze(USARRESTS, settings=FILE).notices)
