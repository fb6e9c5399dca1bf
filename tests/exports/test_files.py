import errno
import os
from pathlib import Path

import pytest

from components import UserError, analyze
from tests.exports.samples import measurements, saved


@pytest.fixture
def data(tmp_path):
    return saved(measurements(), tmp_path / "data.csv")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_never_over_the_input_by_any_of_its_names(data, tmp_path, link):
    target = tmp_path / ("alias.csv" if link else f"../{tmp_path.name}/data.csv")
    if link:
        link(data, target)
    before = contents(tmp_path)
    with pytest.raises(UserError, match="reads that file"):
        analyze(data).export(tmp_path / "fine.xlsx", target)
    assert contents(tmp_path) == before


def test_never_over_the_metadata_or_the_settings(data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(measurements()[["name"]].assign(site=["a", "b"] * 20), "sites.csv")
    analyze(data).export("settings.json")
    result = analyze("data.csv", metadata="sites.csv", settings="settings.json")
    monkeypatch.chdir(tmp_path.parent)
    for name in "data.csv", "sites.csv", "settings.json":
        with pytest.raises(UserError, match="reads that file"):
            result.export(tmp_path / name)


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_part_way_leaves_the_folder_as_it_was(data, tmp_path, monkeypatch, fault):
    (tmp_path / "old.csv").write_text("earlier work")
    result, before, real_open, drafts = analyze(data), contents(tmp_path), Path.open, []

    def failing_open(path, mode="r", *args, **options):
        if mode == "xb":
            drafts.append(path)
            if len(drafts) == 2:
                raise fault
        return real_open(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", failing_open)
    with pytest.raises(UserError if isinstance(fault, OSError) else KeyboardInterrupt):
        result.export(tmp_path / "old.csv", tmp_path / "new.json")
    assert contents(tmp_path) == before


def test_a_replaced_file_keeps_its_permissions_and_its_links(data, tmp_path):
    (private := tmp_path / "private.csv").touch(0o600)
    (link := tmp_path / "link.csv").symlink_to(private)
    analyze(data).export(link)
    assert link.is_symlink()
    assert "PC1" in private.read_text()
    assert private.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.pdf", "End the name in"), ("absent/out.csv", "no folder"), ("folder.csv", "it is a folder")],
)
def test_a_bad_target_is_explained(data, tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(UserError, match=message):
        analyze(data).export(tmp_path / name)
