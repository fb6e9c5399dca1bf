"""What the pages of a room ask of the server, without a browser. The benchmarks use it too."""

import secrets

import orjson


class Attendee:
    """`send(path, body)` returns a response's bytes. `heard` keeps all of them, and `props` is the page."""

    def __init__(self, send, seat=None):
        self._send, self.heard = send, []
        self.props = {"room-seat.data": seat, "location.href": "http://localhost/lessons/projection"}
        self.callbacks = [one for one in self.send("/_dash-dependencies") if not one["clientside_function"]]

    @property
    def seat(self):
        return self.props["room-seat.data"]

    def send(self, path, body=None):
        self.heard.append(self._send(path, None if body is None else orjson.dumps(body)))
        return orjson.loads(self.heard[-1] or b"{}")

    def poll(self):
        return self.send(f"/rooms/{self.seat['code']}")

    def step(self, slug="", step="", **more):
        request = {"slug": slug, "step": str(step), "seat": self.seat, "ticket": secrets.token_hex(16)}
        return self.send("/scenes/step", request | more)

    def set(self, name, value):
        """Change a property, and run the server callbacks of this page that hear it."""
        self.props[name] = value
        for callback in self.callbacks:
            inputs = [f"{one['id']}.{one['property']}" for one in callback["inputs"]]
            if name in inputs and ("room-vote.value" in inputs) == ("student" in (self.seat or {})):
                self._call(callback, name)

    def _call(self, callback, changed):
        def valued(slots):
            return [one | {"value": self.props.get(f"{one['id']}.{one['property']}")} for one in slots]

        slots = (slot.rpartition(".") for slot in callback["output"].strip(".").split("..."))
        outputs = [{"id": key, "property": prop} for key, _, prop in slots]
        body = {
            "output": callback["output"],
            "outputs": outputs if len(outputs) > 1 else outputs[0],
            "inputs": valued(callback["inputs"]),
            "state": valued(callback["state"]),
            "changedPropIds": [changed],
        }
        for key, props in self.send("/_dash-update-component", body).get("response", {}).items():
            self.props |= {f"{key}.{prop}": value for prop, value in props.items()}

    def refresh(self):
        self.set("room-state.data", self.poll())
        return self.props["room-state.data"]


class Instructor(Attendee):
    def press(self, name):
        if self.seat:
            self.refresh()
        self.set(f"room-{name}.n_clicks", 1)


class Student(Attendee):
    def __init__(self, send, code):
        super().__init__(send, {"code": code, "student": secrets.token_hex(16)})

    def follow(self):
        """The room's step, as this student's page gets it."""
        state = self.refresh()
        return self.step(state["slug"], state["step"])

    def vote(self, place):
        self.set("room-vote.value", self.props["room-vote.options"][place]["value"])
        return self.props["room-status.children"]

    def guess(self, *numbers):
        answer = orjson.dumps([self.props["room-state.data"]["question"], numbers]).decode()
        self.set("room-guess.data", {"answer": answer})
        return self.props["room-status.children"]
