import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FOLDERS = {"components": "pca_lab", "pca_core": "pca_core", "assets": "pca_lab/assets"}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder]
    subprocess.run([*build, folder / "source"], check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in paths}


def test_every_file_reaches_the_wheel_and_nothing_generic_does(unpacked):
    expected = {f"{target}/{name}" for source, target in FOLDERS.items() for name in files(ROOT / source)}
    assert {name for name in files(unpacked) if ".dist-info/" not in name} == expected


def test_the_wheel_runs_from_any_folder(unpacked, tmp_path):
    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": str(unpacked), "PCA_LAB_STORE": str(tmp_path / "store")}
        return subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=environment, text=True)

    example = unpacked / "pca_lab/data/examples/iris.csv"
    assert json.loads(python("-m", "pca_lab", "analyze", example, "--json"))["n_cases"] == 150
    served = python(
        "-c",
        "from pca_lab.web import create_app; app = create_app(); print(app.config.assets_folder);"
        "print(app.server.test_client().get('/assets/css/style.css').mimetype)",
    )
    assert served.splitlines() == [str(unpacked / "pca_lab/assets"), "text/css"]
