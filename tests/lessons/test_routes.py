"""The route that the Lessons pages ask."""

import io

import pytest

from components.data.store import Store
from components.spec import Spec
from components.web.app import create_app
from components.web.server.config import ServerConfig
from tests.lessons.playing import STEPS


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return Store(tmp_path_factory.mktemp("store"))


@pytest.fixture(scope="module")
def ask(store):
    client = create_app(ServerConfig(store)).server.test_client()
    return lambda **request: client.post("/scenes/step", json={"ticket": "0" * 32, **request})


def test_a_visitor_with_no_table_of_their_own_gets_the_one_that_explore_opens_on(ask):
    reply = ask(slug="donut", table={"few": ["Rape"]}).json
    assert reply["chooser"]["columns"] == ["Rape", "Murder", "Assault"]
    assert reply["refusal"] is None


def test_explores_choice_of_cases_carries_over(ask):
    spec = Spec().replaced({"left_out": list(range(20))}).to_document()
    reply = ask(slug="svd", table={"spec": spec}).json
    assert "This step uses 9 of the 30 cases, from all through the table." in reply["notes"]


def test_a_table_that_is_gone_is_refused_and_the_words_remain(ask):
    reply = ask(slug="donut", table={"spec": Spec(dataset="a" * 32).to_document()}).json
    assert reply["refusal"].startswith("Your table cannot be used")
    assert "words" in reply
    assert "scene" not in reply


def test_every_step_runs_on_a_pareto_scaled_table_under_its_new_names(ask):
    spec = Spec().replaced({"scaling": "pareto", "rename": {"Murder": "Killings"}}).to_document()
    for name, step in STEPS.items():
        slug, number = name.split()
        reply = ask(slug=slug, step=number, table={"spec": spec, "few": ["Murder"]}).json
        assert reply["refusal"] is None, name
        if step.needs:
            assert reply["chooser"]["columns"][0] == "Killings"


def test_a_correlation_matrix_is_refused_for_having_no_cases(ask, store):
    content = b",a,b,c\na,1,0.5,0.2\nb,0.5,1,0.3\nc,0.2,0.3,1\n"
    spec = Spec(store.add(io.BytesIO(content), "matrix.csv", len(content))).to_document()
    assert "The lessons draw cases" in ask(slug="biplot", table={"spec": spec}).json["refusal"]


def test_a_malformed_request_is_a_bad_request(ask):
    assert ask(slug="donut", positions={"k": "many"}).status_code == 400
