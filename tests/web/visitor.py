"""What the page's scripts ask of the server's callbacks, without a browser. The benchmarks use it too."""

import secrets
from functools import cache

import orjson
from dash import stringify_id

from components.spec import Spec


def text(children):
    """The words in serialized Dash components."""
    if isinstance(children, dict):
        return text(children["props"].get("children"))
    if isinstance(children, list):
        return "".join(map(text, children))
    return "" if children is None else str(children)


def find(children, kind):
    """The serialized components of one type, at any depth."""
    if isinstance(children, dict):
        return [children] if children["type"] == kind else find(children["props"].get("children"), kind)
    return [found for child in children for found in find(child, kind)] if isinstance(children, list) else []


@cache
def outputs(listed):
    slots = (slot.rpartition(".") for slot in listed.strip(".").split("..."))
    return [{"id": orjson.loads(key) if "{" in key else key, "property": prop} for key, _, prop in slots]


class Visitor:
    """`send(path, body, json)` returns a response's bytes. `props` is the page as it was last drawn."""

    def __init__(self, send, **request):
        self.send, self.request = send, request
        self.spec, self.props, self.message = Spec().to_document(), {}, ""
        self.mounted = set()
        self.callbacks = {
            callback["inputs"][0]["id"]: callback["output"]
            for callback in orjson.loads(send("/_dash-dependencies"))
            if callback["inputs"] and not callback["clientside_function"]
        }

    def asking(self, **more):
        return {"spec": self.spec, "ticket": secrets.token_hex(16), **self.request, **more}

    def call(self, name, **more):
        output = self.callbacks[f"{name}-request"]
        body = {
            "output": output,
            "outputs": outputs(output),
            "inputs": [{"id": f"{name}-request", "property": "data", "value": self.asking(**more)}],
            "state": [{"id": {"answer": name}, "property": "data", "value": self.answer(name)}],
            "changedPropIds": [f"{name}-request.data"],
        }
        self.sent = orjson.loads(self.send("/_dash-update-component", orjson.dumps(body), True))["response"]
        for component, props in self.sent.items():
            self.props.setdefault(component, {}).update(props)
        return self.answer(name)

    def answer(self, name):
        return self.props.get(stringify_id({"answer": name}), {}).get("data", {})

    @property
    def panes(self):
        tab = self.spec["display"]["tab"]
        return ["main", tab] if f"{tab}-request" in self.callbacks else ["main"]

    def gesture(self, **change):
        answer = self.call("gesture", change=change)
        self.spec, self.message = answer.get("spec", self.spec), text(answer.get("refusal"))

    def draw_quick(self, **more):
        """The names of the callbacks that have slow views left to draw."""
        for closed in self.mounted - {*self.panes}:  # a tab that opens again starts empty
            for name in (closed, f"{closed}-slow"):
                self.props.pop(stringify_id({"answer": name}), None)
        self.mounted = {*self.panes}
        wanted = {f"{pane}-slow": self.call(pane, **more)["slow"] for pane in self.panes}
        return [name for name, slow in wanted.items() if slow and slow != self.answer(name).get("slow")]

    def draw(self, **more):
        """The slugs of the cards that are showing."""
        for name in self.draw_quick(**more):
            self.call(name, **more)
        return self.answer("main")["shown"]

    def change(self, **change):
        self.gesture(**change)
        return self.draw()

    def upload(self, content, setting="dataset", name="table.csv"):
        self.uploaded = orjson.loads(self.send(f"/uploads?name={name}", content))
        return self.change(upload={"key": self.uploaded["key"], "as": setting})

    def download(self, route, **more):
        return self.send(f"/downloads/{route}", orjson.dumps(self.asking(**more)), True)

    def text(self, component):
        return text(self.props[component]["children"])

    def figure(self, view):
        return self.props[stringify_id({"graph": view})]["figure"]

    def options(self, owner, setting):
        """A menu's labels, each with its value."""
        ending = f'"owner":"{owner}","setting":"{setting}"}}'
        (props,) = (props for component, props in self.props.items() if component.endswith(ending))
        return {option["label"]: orjson.loads(option["value"]) for option in props["options"]}
