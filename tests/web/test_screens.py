import io
import zipfile

import numpy as np
import pandas as pd
import pytest

from components.views import VIEWS

TABLE = (
    b"name,height,weight,age\nAda,1.62,55.5,31.5\nBo,1.81,82.5,25.5\nCy,1.75,70.5,58.5\nDi,1.58,61.5,44.5\n"
)


def large(cases=20_000):
    values = np.random.default_rng(0).normal(size=(cases, 3)) * [5, 2, 1]
    return pd.DataFrame(values, columns=list("abc")).to_csv(index=False).encode()


def test_a_new_visitor_sees_an_example(visitor):
    screen = visitor.change()
    assert list(screen["figures"]) == ["scaling", "biplot", "approximation", "scree"]
    assert "50 cases, 4 variables" in screen["html"]["about"]
    assert screen["slow"] == ["findings"]


@pytest.mark.parametrize("tab", sorted({tab for view in VIEWS for tab in view.tabs}))
def test_every_card_of_a_tab_is_filled(visitor, tab):
    screen = visitor.change(dataset="penguins", tab=tab)
    for slug in screen["shown"]:
        html = (visitor.post("slow", view=slug).json if slug in screen["slow"] else screen)["html"]
        assert html[f"{slug}-caption"] or html[f"{slug}-content"]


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
    before = visitor.change(dataset="iris", scaling="centered")
    after = visitor.upload(content)
    assert message in after["message"]
    assert (after["spec"], after["figures"]) == (before["spec"], before["figures"])


def test_an_expired_dataset_asks_for_the_file_and_keeps_the_settings(visitor, store):
    visitor.upload(TABLE)
    visitor.change(scaling="centered", roles={"age": "supplementary"}, left_out=[1])
    store.remove(visitor.spec["dataset"])
    recipe = visitor.spec["recipe"]
    assert "Drop it here again" in visitor.change()["html"]["refusal"]
    screen = visitor.upload(TABLE)
    assert screen["spec"]["recipe"] == recipe
    assert "3 cases, 2 variables" in screen["html"]["about"]


def test_another_file_is_welcome_after_one_has_expired(visitor, store):
    visitor.upload(TABLE)
    visitor.change(roles={"age": "supplementary"})
    store.remove(visitor.spec["dataset"])
    assert "40 cases, 3 variables" in visitor.upload(large(40))["html"]["about"]


def test_removed_data_is_not_served_from_the_cache(visitor, client):
    visitor.upload(TABLE)
    client.delete(f"/uploads/{visitor.spec['dataset']}")
    assert visitor.change()["figures"] == {}
    assert "no longer on the server" in visitor.post("export/pca.csv").json["refusal"]


def test_a_refused_setting_leaves_the_others(visitor):
    visitor.change(scaling="raw")
    screen = visitor.change(components=-1)
    assert "components cannot be -1" in screen["message"]
    assert screen["spec"]["recipe"]["scaling"] == "raw"


def test_a_lasso_takes_the_cases_that_are_not_drawn_too(visitor):
    visitor.upload(large())
    visitor.change(scaling="centered")
    scores = pd.read_csv(io.BytesIO(visitor.post("export/pca.csv").data))
    inside = (scores["PC1"].between(0, 4) & scores["PC2"].between(-1, 1)).sum()
    screen = visitor.change(lasso={"view": "biplot", "axis": "x", "x": [0, 4, 4, 0], "y": [-1, -1, 1, 1]})
    assert "Drawing" in screen["html"]["biplot-caption"]
    assert f"{inside:,} " in screen["html"]["notices"]
    assert "20,000 cases" in screen["html"]["about"]
    assert f"{20_000 - inside:,} cases" in visitor.change(leave_out=True)["html"]["about"]


def test_roles_change_in_bulk(visitor):
    visitor.upload(TABLE)
    visitor.change(role={"role": "supplementary", "search": "eight"})
    assert visitor.spec["recipe"]["roles"] == {"height": "supplementary", "weight": "supplementary"}
    visitor.change(role={"role": "active", "search": ""})
    assert visitor.spec["recipe"]["roles"] == {}


def test_metadata_joins_by_label(visitor):
    visitor.upload(TABLE)
    screen = visitor.upload(b"name,team\nDi,red\nBo,blue\nAda,red\nEve,blue\n", "metadata")
    assert screen["props"]["sidebar-color"]["value"] == "team"
    assert "Cy" in screen["html"]["notices"]
    assert "Eve" in screen["html"]["notices"]


def test_new_cases_without_the_fitted_columns_are_refused(visitor):
    visitor.upload(TABLE)
    screen = visitor.upload(large(5), "new_cases")
    assert "height" in screen["message"]
    assert screen["spec"]["new_cases"] is None


def test_tables_are_searched_sorted_and_paged_on_the_server(visitor):
    def lines(**paging):
        screen = visitor.change({"pages": {"scores": paging}}, tab="cases")
        return screen["html"]["scores-content"].split("<tbody>")[1].split("</tr>")[:-1]

    assert len(lines(search="new ")) == 4
    assert "Florida" in lines(sort=0)[0]
    assert "North Dakota" in lines(sort=0, descending=False)[0]
    visitor.upload(large(120))
    assert [len(lines(page=page)) for page in (0, 2, 99)] == [50, 20, 20]


def test_a_long_menu_is_narrowed_by_what_is_typed(visitor):
    values = np.random.default_rng(0).normal(size=(5, 400))
    visitor.upload(pd.DataFrame(values).add_prefix("gene").to_csv(index=False).encode())
    options = visitor.change({"searches": {"sidebar-color": "gene39"}})["props"]["sidebar-color"]["options"]
    assert {option["label"] for option in options} == {
        "Nothing",
        "gene39",
        *(f"gene39{n}" for n in range(10)),
    }


def test_a_case_is_found_by_name_or_number(visitor):
    def found(text):
        screen = visitor.change({"searches": {"case-case": text}}, tab="cases", case=0)
        return [option["label"] for option in screen["props"]["case-case"]["options"]]

    assert found("dakota") == ["North Dakota", "South Dakota", "Alabama"]
    visitor.upload(large())
    assert found("case 12345") == ["Case 12345", "Case 1"]


def test_a_script_reads_an_uploaded_file_and_comes_with_an_example(visitor):
    with zipfile.ZipFile(io.BytesIO(visitor.change() and visitor.post("export/pca.py").data)) as archive:
        assert sorted(name.rpartition(".")[2] for name in archive.namelist()) == ["csv", "py"]
    visitor.upload(TABLE, name="people.csv")
    assert b"people.csv" in visitor.post("export/pca.py").data


def test_a_mean_gets_the_decimals_of_its_spread(visitor):
    listing = visitor.change(dataset="penguins", tab="data")["html"]["columns-content"]
    assert "<td>43.9219</td><td>5.4" in listing
