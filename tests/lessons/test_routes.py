"""The route that the Lessons pages ask."""

import pytest

from components.data.store import Store
from components.spec import Spec
from components.web.app import create_app
from components.web.server.config import ServerConfig


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    client = create_app(ServerConfig(Store(tmp_path_factory.mktemp("store")))).server.test_client()
    return lambda **request: client.post("/scenes/step", json={"ticket": "0" * 32, **request})


def test_a_visitor_with_no_table_of_their_own_gets_the_one_that_explore_opens_on(ask):
    reply = ask(slug="donut", own=True, few=["Rape"]).json
    assert reply["chooser"]["columns"] == ["Rape", "Murder", "Assault"]
    assert reply["refusal"] is None


def test_explores_choice_of_cases_carries_over(ask):
    spec = Spec().replaced({"left_out": list(range(20))}).to_document()
    reply = ask(slug="svd", own=True, spec=spec).json
    assert "This step uses 9 of the 30 cases, evenly spaced." in reply["notes"]


def test_a_table_that_is_gone_is_refused_and_the_words_remain(ask):
    reply = ask(slug="donut", own=True, spec=Spec(dataset="a" * 32).to_document()).json
    assert reply["refusal"].startswith("Your table cannot be used")
    assert "words" in reply
    assert "scene" not in reply


def test_a_malformed_request_is_a_bad_request(ask):
    assert ask(slug="donut", positions={"k": "many"}).status_code == 400
