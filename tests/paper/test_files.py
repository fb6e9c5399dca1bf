"""The files themselves: size, type, fonts, choices, and the same bytes from everywhere."""

import base64
import io
import re
import shutil
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import components
from components.cli import main
from components.data.examples import EXAMPLES
from components.exports.paper.fonts import family_of
from components.messages import UserError
from tests.exports.samples import ROOT
from tests.paper.support import faults_of_type, sheet_of, type_sizes, words
from tests.views.support import analysis_of, frame_of, planted

PENGUINS = EXAMPLES["penguins"].path
PANELS = ["biplot", "scree", "circle", "loadings"]


def svg_texts(content):
    return [text.text for text in ElementTree.fromstring(content).iter("{http://www.w3.org/2000/svg}text")]


def image_of(sheet, kind="png"):
    return Image.open(io.BytesIO(sheet.file(kind)[0]))


def test_a_pdf_has_its_exact_size_and_embedded_truetype():
    content, remarks = sheet_of("wine", width_mm=89, height_mm=70.5).file("pdf")
    box = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", content)
    assert [float(points) / 72 * 25.4 for points in box.groups()] == pytest.approx([89, 70.5])
    assert b"+LiberationSans" in content and b"/FontFile2" in content and b"/ToUnicode" in content
    assert b"/Type3" not in content and b"/Subtype /Image" not in content and remarks == ()


def test_an_svg_has_real_text_and_a_font_for_all_of_it():
    content, _ = sheet_of("wine", title={"biplot": "α-wine $5"}).file("svg")
    texts = svg_texts(content)
    assert {"α-wine $5", "PC1 (36.2%)", "alcohol"} <= set(texts)
    assert float(ElementTree.fromstring(content).get("width").removesuffix("pt")) == pytest.approx(
        89 / 25.4 * 72
    )
    fonts = [
        TTFont(io.BytesIO(base64.b64decode(font))) for font in re.findall(rb"woff;base64,(.*?)\)", content)
    ]
    assert set("".join(texts)) <= {chr(code) for font in fonts for code in font.getBestCmap()}


@pytest.mark.parametrize("kind", ["png", "tiff"])
def test_an_image_has_its_stated_resolution_and_no_transparency(kind):
    image = image_of(sheet_of("iris", width_mm=127, height_mm=76.2, dpi=300), kind)
    assert (image.format.lower(), image.size, image.mode) == (kind, (1500, 900), "RGB")
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_chinese_is_set_in_a_font_that_has_it():
    if family_of("酒") is None:
        pytest.skip("this machine has no Chinese font")
    table = frame_of(planted(20, 3, 2)).rename(columns={"v0": "体重"})
    sheet = sheet_of(table, "loadings", title={"loadings": "葡萄酒 wine"})
    content, remarks = sheet.file("svg")
    assert {"葡萄酒 wine", "体重"} <= set(svg_texts(content)) and remarks == ()
    content, _ = sheet.file("pdf")
    fonts = map(zlib.decompress, re.findall(rb"/Length1 .*?stream\n(.*?)\nendstream", content, re.S))
    assert ["glyf" in TTFont(io.BytesIO(font)) for font in fonts] == [True, True]  # as the PDF says they are
    assert sheet.file("pdf")[0] == content


@pytest.mark.filterwarnings("error")
def test_a_character_that_no_font_has_is_named():
    assert "\U000e0fff" in sheet_of("iris", title={"biplot": "a\U000e0fff\x00"}).file("svg")[1][0]


def test_a_dense_cloud_is_an_image_inside_vector_axes():
    content, _ = sheet_of(frame_of(planted(60_000, 4, 2))).file("svg")
    assert content.count(b"<image") == 1 and len(content) < 1_000_000
    assert any(text.startswith("PC1 (") for text in svg_texts(content))


def test_grayscale_has_no_color_and_chosen_colors_are_used():
    for view in ("biplot", "heatmap", "approximation"):
        assert np.ptp(np.asarray(image_of(sheet_of("iris", view, grayscale=True, dpi=72))), axis=2).max() == 0
    assert b"#123456" in sheet_of("penguins", group_colors={"Gentoo": "#123456"}).file("svg")[0]


def test_the_choices_of_names_legend_and_sizes_are_followed():
    figure = sheet_of(
        "usarrests", named_cases=("Ohio", "Utah"), named_variables=("Rape",), type_pt=9, point_pt=2
    ).figure()
    assert {"Ohio", "Utah", "Rape", "Murder", "Florida"} & set(words(figure)) == {"Ohio", "Utah", "Rape"}
    assert type_sizes(figure) == {9}
    assert figure.axes[0].collections[0].get_sizes() == pytest.approx([4])
    assert "Gentoo" in words(sheet_of("penguins").figure())
    assert "Gentoo" not in words(sheet_of("penguins", legend="none").figure())


@pytest.mark.parametrize(("count", "width"), [(2, 89), (2, 183), (3, 183), (4, 183)])
def test_panels_are_lettered_in_the_figure_and_in_the_caption(count, width):
    sheet = sheet_of("wine", PANELS[:count], width_mm=width, dpi=100, title={"scree": "A long title " * 9})
    figure = sheet.figure()
    assert [text.get_text() for text in figure.texts if text.get_weight() == "bold"][:count] == [
        *"abcd"[:count]
    ]
    assert re.findall(r"\((\w)\) [A-Z]", sheet.caption) == [*"abcd"[:count]]
    assert faults_of_type(figure) == []


@pytest.mark.parametrize("view", ["biplot", "scree", "approximation"])
def test_long_titles_wrap_and_stay_on_the_page(view):
    title = "The first principal component of thirteen chemical measurements of wine (36.2%)"
    figure = sheet_of(
        "wine", view, dpi=100, title={view: title}, x_title={view: title}, y_title={view: title}
    ).figure()
    assert " ".join(words(figure)).count("thirteen") == 3
    assert faults_of_type(figure) == []


def test_the_caption_tells_the_preparation_n_arrows_and_ellipses():
    caption = sheet_of(analysis_of("penguins", transform="log", scaling="centered"), ellipses="mean").caption
    for fact in ("n = 342", "4 variables", "log", "centered but not scaled", "loadings", "95% confidence"):
        assert fact in caption
    assert re.search(r"\d+ of (the )?150 variables", sheet_of("wide").caption)


def test_hollow_marks_crosses_and_ellipses_each_have_a_key():
    table = frame_of(planted(40, 4, 2), kind=["a", "b"] * 20)
    gappy = table.assign(v0=table["v0"].mask(table.index % 3 == 0))
    key = " ".join(words(sheet_of(analysis_of(gappy, table[:3], missing="mean"), ellipses="data").figure()))
    assert all(entry in key for entry in ("filled", "new case", "95%"))


def test_python_the_command_line_and_saved_settings_give_the_same_file(tmp_path, capsys):
    result, paths = components.analyze(PENGUINS), [tmp_path / f"{name}.pdf" for name in "abc"]
    caption = result.save_figure(
        "biplot", paths[0], width_mm=120, color="island", shape="sex", title="n = 342"
    )
    flags = ["--width-mm", "120", "--color", "island", "--shape", "sex", "--title", "biplot=n = 342"]
    settings = str(tmp_path / "saved.json")
    assert (
        main(["analyze", str(PENGUINS), "--figure", f"biplot={paths[1]}", *flags, "--export", settings]) == 0
    )
    assert caption in capsys.readouterr().out
    components.analyze(PENGUINS, settings=settings).save_figure("biplot", paths[2])
    assert len({path.read_bytes() for path in paths}) == 1
    assert result.figure("biplot").layout.meta["caption"].startswith(caption[:60])


def test_the_matplotlib_figure_takes_a_last_touch_and_keeps_its_text(tmp_path):
    figure = components.analyze(PENGUINS).matplotlib_figure("biplot")
    figure.axes[0].set_xlabel("Size")
    with matplotlib.rc_context({"savefig.bbox": "tight", "pdf.fonttype": 3}):
        figure.savefig(tmp_path / "touched.svg")
    assert "Size" in svg_texts((tmp_path / "touched.svg").read_bytes())


@pytest.mark.parametrize(
    ("view", "name", "choices", "message"),
    [
        ("biplot", "a.jpg", {}, "End a figure's name"),
        ("variance", "a.pdf", {}, "is no figure"),
        (["biplot"] * 5, "a.pdf", {}, "one to 4 views"),
        ("biplot", "a.pdf", {"type_pt": 5}, "from 6"),
        ("biplot", "a.pdf", {"type_pt": 30}, "no room for the plot"),
        ("biplot", "a.png", {"width_mm": 500, "dpi": 1200}, "million pixels"),
        ("biplot", "a.pdf", {"group_colors": {"Gentoo": "red"}}, "such as #0072b2"),
    ],
)
def test_what_cannot_be_saved_is_refused_and_writes_nothing(tmp_path, view, name, choices, message):
    with pytest.raises(UserError, match=message):
        components.analyze(PENGUINS).save_figure(view, tmp_path / name, **choices)
    assert not list(tmp_path.iterdir())


def test_a_name_that_is_not_there_is_warned_of(tmp_path):
    with pytest.warns(UserWarning, match="no case named “Oiho”"):
        components.analyze(EXAMPLES["usarrests"].path).save_figure(
            "biplot", tmp_path / "a.svg", named_cases=["Oiho", "Utah"]
        )


def test_the_input_is_never_overwritten(tmp_path):
    table = shutil.copy(PENGUINS, tmp_path / "table.csv")
    (tmp_path / "figure.pdf").hardlink_to(table)
    with pytest.raises(UserError, match="reads that file"):
        components.analyze(table).save_figure("biplot", tmp_path / "figure.pdf")
    assert table.read_bytes() == PENGUINS.read_bytes()


def test_threads_and_the_users_own_settings_change_nothing():
    jobs = [(sheet_of("iris", type_pt=size), kind) for size in (6, 8) for kind in ("pdf", "svg")]
    alone = [sheet.file(kind) for sheet, kind in jobs]
    with matplotlib.rc_context({"text.usetex": True, "axes.grid": True}), ThreadPoolExecutor(4) as threads:
        before = matplotlib.rcParams.copy()
        assert list(threads.map(lambda job: job[0].file(job[1]), jobs)) == alone
        assert matplotlib.rcParams.copy() == before


def test_matplotlib_is_imported_late_and_pyplot_never(tmp_path):
    program = f"""
import sys, components, components.web, components.exports.paper
result = components.analyze({str(PENGUINS)!r})
result.caption("biplot")
assert "matplotlib" not in sys.modules
result.save_figure("biplot", {str(tmp_path / "a.png")!r}, dpi=72)
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)
