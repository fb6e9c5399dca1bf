import io
import random
import zipfile

import numpy as np
import pandas as pd
import pytest

from components.views import VIEWS, View
from components.web import ServerConfig, create_app
from tests.web.visitor import Visitor, find, text

TABLE = (
    b"name,height,weight,age\nAda,1.62,55.5,31.5\nBo,1.81,82.5,25.5\nCy,1.75,70.5,58.5\nDi,1.58,61.5,44.5\n"
)


def large(cases=20_000):
    values = np.random.default_rng(0).normal(size=(cases, 3)) * [5, 2, 1]
    return pd.DataFrame(values, columns=list("abc")).to_csv(index=False).encode()


def test_a_new_visitor_sees_an_example(visitor):
    assert visitor.change() == ["findings", "scaling", "biplot", "approximation", "scree"]
    assert "50 cases, 4 variables" in visitor.text("about")


@pytest.mark.parametrize("tab", sorted({tab for view in VIEWS for tab in view.tabs}))
def test_every_card_of_a_tab_is_filled(visitor, tab):
    for slug in visitor.change(dataset="penguins", tab=tab):
        if slug in (view.slug for view in VIEWS):
            assert visitor.text(f"{slug}-caption") or visitor.text(f"{slug}-content")


def test_only_what_has_changed_is_sent(visitor):
    visitor.change()
    visitor.gesture(log_scale=True)
    visitor.call("main")
    assert [name for name in visitor.sent if "graph" in name] == ['{"graph":"scree"}']


def test_only_the_views_that_a_change_touches_are_drawn(visitor, monkeypatch):
    visitor.change(tab="variables")
    drawn, panel = [], View.panel
    monkeypatch.setattr(View, "panel", lambda view, *given: drawn.append(view.slug) or panel(view, *given))
    visitor.change(tables={"variable_table": {"sort": 1}})
    assert drawn == ["variable_table"]


CHOICES = {
    "tab": ["overview", "approximation", "variables", "cases", "data"],
    "components": [1, 2, 3],
    "scaling": ["raw", "standardized"],
    "clusters": [None, 3],
    "left_out": [[], [0, 5]],
    "tables": [{}, {"scores": {"page": 1}, "columns": {"search": "bill"}}],
}


@pytest.mark.parametrize("seed", range(2))
def test_after_any_changes_the_page_is_what_a_new_server_draws(visitor, store, seed):
    chance = random.Random(seed)
    visitor.change(dataset="penguins")
    for _ in range(6):
        for name in ("components", *chance.sample(list(CHOICES), 2)):
            visitor.change(**{name: chance.choice(CHOICES[name])})
        newcomer = on_a_new_server(store, visitor.spec)
        for component, props in newcomer.props.items():
            if "answer" not in component:
                assert visitor.props[component] | props == visitor.props[component], component


def test_an_open_page_shows_a_file_that_changed_while_the_server_was_down(store, tmp_path):
    (file := tmp_path / "people.csv").write_bytes(TABLE)
    before = on_a_new_server(
        store, {"version": 2, "dataset": store.add_file(file), "display": {"tab": "cases"}}
    )
    file.write_bytes(TABLE.replace(b"Ada", b"Eve"))
    store.add_file(file)
    after = on_a_new_server(store, before.spec, before.props)
    assert "Eve" in after.text("scores-content")


def on_a_new_server(store, spec, props=None):
    client = create_app(ServerConfig(store)).server.test_client()
    visitor = Visitor(
        lambda path, body=None, json=False: (
            client.open(
                path, method="POST" if body else "GET", data=body, content_type="application/json"
            ).data
        )
    )
    visitor.spec, visitor.props = spec, props or {}
    visitor.draw()
    return visitor


def test_no_callback_that_draws_writes_a_value_or_has_a_wildcard_output(visitor):
    drawing = [output for heard, output in visitor.callbacks.items() if heard.endswith("-request")]
    assert len(drawing) > 10
    assert not any(part in output for output in drawing for part in ("ALL", ".value", "spec.data"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"PK\x03\x04 not a workbook", "workbook"),
        (b"a,b\n1.5,2.5\n", "two cases"),
        (b"name,a\nx,1.5\ny,2.5\nz,4.5\n", "two numeric variables"),
        (b"a,b\n1.5,2.5\n1.5,2.5\n1.5,2.5\n", "Nothing varies"),
    ],
)
def test_a_failed_upload_says_why_and_changes_nothing(visitor, content, message):
    visitor.change(dataset="iris", scaling="centered")
    before = visitor.spec, visitor.figure("biplot")
    visitor.upload(content)
    assert message in visitor.message
    assert (visitor.spec, visitor.figure("biplot")) == before


def test_an_expired_dataset_asks_for_the_file_and_keeps_the_settings(visitor, store):
    visitor.upload(TABLE)
    visitor.change(scaling="centered", roles={"age": "supplementary"}, left_out=[1])
    store.remove(visitor.spec["dataset"])
    recipe = visitor.spec["recipe"]
    visitor.draw()
    assert "Drop it here again" in visitor.text("refusal")
    visitor.upload(TABLE)
    assert visitor.spec["recipe"] == recipe
    assert "3 cases, 2 variables" in visitor.text("about")


def test_an_unrelated_file_after_an_expired_one_loses_no_case_and_is_told_why(visitor, store):
    visitor.upload(TABLE)
    visitor.change(roles={"age": "supplementary"}, left_out=[1])
    store.remove(visitor.spec["dataset"])
    visitor.upload(large(40))
    assert "40 cases, 3 variables" in visitor.text("about")
    assert "Bo" in visitor.text("notices")
    assert "age" in visitor.text("notices")


def test_removed_data_is_not_served_from_the_cache(visitor, client):
    visitor.upload(TABLE)
    client.delete(f"/uploads/{visitor.spec['dataset']}", headers={"X-Owner": visitor.uploaded["token"]})
    assert visitor.draw() == []
    assert b"no longer on the server" in visitor.download("export/pca.csv")


def test_a_refused_setting_leaves_the_others(visitor):
    visitor.change(scaling="raw")
    visitor.change(components=-1)
    assert "takes a whole number, 1 or more" in visitor.message
    assert visitor.spec["recipe"]["scaling"] == "raw"


def test_a_lasso_takes_the_cases_that_are_not_drawn_too(visitor):
    visitor.upload(large())
    visitor.change(scaling="centered")
    scores = pd.read_csv(io.BytesIO(visitor.download("export/pca.csv")))
    inside = (scores["PC1"].between(0, 4) & scores["PC2"].between(-1, 1)).sum()
    visitor.change(lasso={"view": "biplot", "axis": "x", "x": [0, 4, 4, 0], "y": [-1, -1, 1, 1]})
    assert f"{inside:,} " in visitor.text("marked")
    assert "20,000 cases" in visitor.text("about")
    visitor.change(leave_out=None)
    assert f"{20_000 - inside:,} cases" in visitor.text("about")


def test_roles_change_in_bulk(visitor):
    visitor.upload(TABLE)
    visitor.change(role={"role": "supplementary", "search": "eight"})
    assert visitor.spec["recipe"]["roles"] == {"height": "supplementary", "weight": "supplementary"}
    visitor.change(role={"role": "active", "search": ""})
    assert visitor.spec["recipe"]["roles"] == {}


def test_a_group_that_is_ticked_and_unticked_is_a_group_again(visitor):
    visitor.change(dataset="digits")
    before = visitor.text("about")
    visitor.change(toggle_variable="digit")
    assert visitor.spec["recipe"]["roles"] == {"digit": "active"}
    visitor.change(toggle_variable="digit")
    assert (visitor.spec["recipe"]["roles"], visitor.text("about")) == ({}, before)


def test_transposing_and_back_keeps_the_roles_and_the_cases_left_out(visitor):
    visitor.upload(TABLE)
    visitor.change(roles={"age": "supplementary"}, left_out=[1])
    visitor.change(transpose=True)
    assert "2 cases, 4 variables" in visitor.text("about")  # age is still not fitted
    visitor.change(transpose=False)
    assert "3 cases, 2 variables" in visitor.text("about")


def test_metadata_joins_by_label_and_can_be_removed_whatever_its_roles(visitor):
    visitor.upload(TABLE)
    visitor.upload(b"name,team\nDi,red\nBo,blue\nAda,red\nEve,blue\n", "metadata")
    assert visitor.options("sidebar", "color")["team"] is None  # chosen by default
    assert "Cy" in visitor.text("notices")
    assert "Eve" in visitor.text("notices")
    visitor.change(role={"role": "ignored", "column": "team"})
    visitor.change(metadata=None)
    assert visitor.text("refusal") == ""
    assert "4 cases, 3 variables" in visitor.text("about")


def test_new_cases_without_the_fitted_columns_are_refused(visitor):
    visitor.upload(TABLE)
    visitor.upload(large(5), "new_cases")
    assert "height" in visitor.message
    assert visitor.spec["new_cases"] is None


def test_tables_are_searched_sorted_and_paged_on_the_server(visitor):
    def lines(**paging):
        visitor.change(tab="cases", tables={"scores": paging})
        return [text(line) for line in find(visitor.props["scores-content"]["children"], "Tr")[1:]]

    assert len(lines(search="new ")) == 4
    assert "Florida" in lines(sort=0)[0]
    assert "North Dakota" in lines(sort=0, descending=False)[0]
    visitor.upload(large(60))
    assert [len(lines(page=page)) for page in (0, 2, 99)] == [25, 10, 10]


def test_a_long_menu_is_narrowed_by_what_is_typed(visitor):
    values = np.random.default_rng(0).normal(size=(5, 400))
    visitor.upload(pd.DataFrame(values).add_prefix("gene").to_csv(index=False).encode())
    visitor.draw(searches={"sidebar-color": "gene39"})
    assert set(visitor.options("sidebar", "color")) == {
        "Nothing",
        "gene39",
        *(f"gene39{n}" for n in range(10)),
    }


def test_a_case_is_found_by_name_or_number(visitor):
    def found(search):
        visitor.gesture(tab="cases", case=0)
        visitor.draw(searches={"case-case": search})
        return list(visitor.options("case", "case"))

    assert found("dakota") == ["North Dakota", "South Dakota", "Alabama"]
    visitor.upload(large())
    assert found("case 12345") == ["Case 12345", "Case 1"]


def test_a_script_reads_an_uploaded_file_and_comes_with_an_example(visitor):
    with zipfile.ZipFile(io.BytesIO(visitor.download("export/pca.py"))) as archive:
        assert sorted(name.rpartition(".")[2] for name in archive.namelist()) == ["csv", "py"]
    visitor.upload(TABLE, name="people.csv")
    assert b"people.csv" in visitor.download("export/pca.py")


def test_a_mean_gets_the_decimals_of_its_spread(visitor):
    visitor.change(dataset="penguins", tab="data")
    assert "43.92195.4" in visitor.text("columns-content")
