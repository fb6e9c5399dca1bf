"""The "Save figure" dialog, through its callback and its route."""

import base64
import json

from tests.web.visitor import find


def preview(visitor, view="biplot"):
    visitor.call("saving", view=view)
    (image,) = find(visitor.props["saving-preview"]["children"], "Img")
    return base64.b64decode(image["props"]["src"].partition(",")[2])


def test_the_preview_is_the_file(visitor):
    for kind, start in (("svg", b"<?xml"), ("png", b"\x89PNG")):
        visitor.gesture(figure_format=kind, dpi="100", width_mm="127", height_mm="76.2")
        assert preview(visitor) == visitor.download("figure", view="biplot")
        assert preview(visitor).startswith(start)
    assert visitor.text("saving-size") == "127 × 76.2 mm, 500 × 300 pixels"
    assert "n = 50 cases" in visitor.text("saving-caption")


def test_a_panel_is_added_and_removed(visitor):
    preview(visitor)
    (menu,) = find(visitor.props["saving-panels"]["children"], "Select")
    changes = {option["label"]: json.loads(option["value"]) for option in menu["props"]["options"]}
    visitor.gesture(**changes["Scree plot"])
    preview(visitor)
    assert "(b) Scree plot." in visitor.text("saving-caption")
    (remove,) = find(visitor.props["saving-panels"]["children"], "Button")
    visitor.gesture(**json.loads(remove["props"]["value"]))
    preview(visitor)
    assert "(b)" not in visitor.text("saving-caption")


def test_a_figure_with_no_room_says_so_and_cannot_be_saved(visitor):
    visitor.gesture(type_pt="30")
    visitor.call("saving", view="biplot")
    assert "no room for the plot" in visitor.text("saving-preview")
    assert visitor.props["saving-save"]["disabled"]
    assert b"no room for the plot" in visitor.download("figure", view="biplot")
