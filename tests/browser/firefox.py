"""The machine's own Firefox, over WebDriver BiDi. Playwright drives only the builds that it has patched."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers, self.errors = socket, count(), []
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])
        self.context = self.command("browsingContext.getTree")["contexts"][0]["context"]
        self.command(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768}
        )

    def command(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=60))).get("id") != number:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, address):
        self.command("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def _evaluate(self, expression):
        answer = self.command(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def value(self, expression):
        return json.loads(self._evaluate(f"JSON.stringify({expression})")["value"])

    def wait_for(self, condition):
        self._evaluate(
            f"new Promise(function look(done) {{ ({condition}) ? done() : setTimeout(look, 30, done) }})"
        )

    def choose_file(self, selector, path):
        element = {"sharedId": self._evaluate(f"document.querySelector({selector!r})")["sharedId"]}
        self.command("input.setFiles", context=self.context, element=element, files=[str(path)])

    def drag(self, selector, *places):
        """Press at the first of `places`, as fractions of the element's size, and let go at the last."""
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect()")
        first, *rest = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + x * box["width"]),
                "y": round(box["y"] + y * box["height"]),
            }
            for x, y in places
        )
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.command(
            "input.performActions",
            context=self.context,
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )

    def click(self, selector):
        self.drag(selector, (0.5, 0.5))


@contextmanager
def firefox(profile):
    arguments = [PROGRAM, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    try:
        address = next(line.split()[-1] for line in process.stderr if "WebDriver BiDi listening" in line)
        with connect(f"{address}/session", proxy=None, max_size=None) as socket:
            yield Tab(socket)
    finally:
        process.terminate()
        process.wait()
