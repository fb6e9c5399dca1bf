"""A lesson's data, as a student downloads it."""

import io

import numpy as np
import pandas as pd
import pytest

from components.data.store import Store
from components.lessons import LESSONS
from components.web import ServerConfig, create_app
from components.web.lessons import handout


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return create_app(ServerConfig(Store(tmp_path_factory.mktemp("store")))).server.test_client()


@pytest.mark.parametrize("slug", LESSONS)
def test_every_step_is_on_the_handout_and_its_example_can_be_downloaded_exactly(client, slug):
    lesson = LESSONS[slug]
    assert len(client.post(f"/scenes/handout/{slug}").json) == len(lesson.steps)
    files = [client.get(f"/lesson-data/{slug}/{name}").data for name in handout.tables(lesson)]
    tables = [pd.read_csv(io.BytesIO(file), index_col=0) for file in files]
    for step in lesson.steps:
        assert any(np.array_equal(table, step.example().values) for table in tables)


def test_the_cases_keep_their_names_and_a_wrong_file_is_not_found(client):
    assert client.get("/lesson-data/biplot/biplot-1.csv").text.splitlines()[1].startswith('"Alabama",13.2')
    assert client.get("/lesson-data/biplot/svd-1.csv").status_code == 404
