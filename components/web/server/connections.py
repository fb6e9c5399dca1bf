"""How many connections this machine allows, and how a larger class shares them."""

import select
import sys
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import WSGITask

MOST_CONNECTIONS = 1000
SELECT_SOCKETS = 512  # on Windows, which has no poll()
OTHER_FILES = 96  # the program's own, and the tables that it has mapped
FILES_PER_CONNECTION = 2  # its socket, and a temporary file for a long upload or answer


def claim_connections() -> int:
    """As many as can be open at once, after asking the system for the open files that they need."""
    most = MOST_CONNECTIONS if hasattr(select, "poll") else SELECT_SOCKETS - 16
    if sys.platform == "win32":
        return most
    import resource

    wanted = OTHER_FILES + FILES_PER_CONNECTION * most
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return most
    with suppress(ValueError, OSError):  # macOS starts at 256, and usually grants more
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(8, (soft - OTHER_FILES) // FILES_PER_CONNECTION)


class _SharingTask(WSGITask):
    def build_response_header(self) -> bytes:
        server: Any = self.channel.server
        request: Any = self.request
        if len(server.active_channels) > server.adj.connection_limit // 2:
            request.headers["CONNECTION"] = "close"
        return super().build_response_header()


class SharingChannel(HTTPChannel):
    """A browser keeps its connections for as long as it polls, and the rest of a class would wait for ever.

    So only half of them are kept. The others serve one request each.
    """

    task_class = _SharingTask
