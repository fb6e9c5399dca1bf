"""Running the dashboard on this machine."""

import atexit
import errno
import logging
import socket
import threading
import webbrowser
from dataclasses import replace
from functools import cache
from ipaddress import ip_address
from pathlib import Path

from waitress.server import create_server

from ...data import Reading, Table
from ...data.store import Store
from ...messages import UserError
from ...spec import Spec
from ..app import create_app
from .config import LOCAL_HOSTS, ServerConfig
from .connections import SharingChannel, claim_connections
from .network import network_addresses
from .workspace import Workspace


def serve(
    table: Path | Table | None = None, host: str = "127.0.0.1", port: int = 8050, browser: bool = True
) -> None:
    """Serve until interrupted. With `table`, visitors start on it."""
    config, listener = ServerConfig.from_environment(), _listen(host, port)
    if table is not None:
        config = replace(config, start=Spec(_keep(config.store, table, Reading())))
        Workspace(config).table(config.start)
    origins = _network_origins(listener, config)
    config = replace(config, network_origin=next(iter(origins), None))
    if not ip_address(listener.getsockname()[0]).is_loopback and config.hosts == LOCAL_HOSTS:
        config = replace(config, hosts=("*",))  # opened to a network whose names we cannot know
    local = _address(listener, config)
    first, *others = [origin + config.prefix for origin in origins] or [local]
    print(f"PCA Lab is at {first}  (Ctrl-C stops it)", flush=True)
    if others:
        print(f"This machine is also at {', '.join(others)}. Use the one on the room's network.", flush=True)
    if not origins and not ip_address(listener.getsockname()[0]).is_loopback:
        print("This machine is on no network, so no other can reach it.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(local,), daemon=True).start()
    _run(config, listener)


def serve_in_background(table: Table, spec: Spec) -> str:
    """The address that opens `table` with the settings in `spec`, for as long as this program runs."""
    config, address = _background_server()
    key = _keep(config.store, table, spec.recipe.reading)
    return f"{address}#s={replace(spec, dataset=key).to_link()}"


@cache
def _background_server() -> tuple[ServerConfig, str]:
    config, listener = ServerConfig.from_environment(), _listen("127.0.0.1", 0)
    threading.Thread(target=_run, args=(config, listener), name="pca-lab", daemon=True).start()
    return config, _address(listener, config)


def _keep(store: Store, table: Path | Table, reading: Reading) -> str:
    """A copy in the store, which goes when this program ends. A file gets the same key each time."""
    key = store.add_table(table, reading) if isinstance(table, Table) else store.add_file(table)
    atexit.register(store.remove, key)
    return key


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        taken = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "it is already in use, perhaps by another PCA Lab" if taken else str(error)
        raise UserError(
            f"Cannot listen on port {port} of {host}: {cause}. Choose another with --port."
        ) from None


def _origin(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _address(listener: socket.socket, config: ServerConfig) -> str:
    """For a browser on this machine."""
    host, port = listener.getsockname()[:2]
    return _origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port) + config.prefix


def _network_origins(listener: socket.socket, config: ServerConfig) -> list[str]:
    """For other machines, the likeliest first. If host names are listed, it answers to no other."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_loopback:
        return []
    hosts = [name for name in config.hosts if name not in (*LOCAL_HOSTS, "*")]
    if not hosts:
        hosts = network_addresses(listener.family) if ip_address(host).is_unspecified else [host]
    return [_origin(name, port) for name in hosts]


def _run(config: ServerConfig, listener: socket.socket) -> None:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # a short queue is no fault
    server = create_server(
        create_app(config).server,
        sockets=[listener],
        threads=48,  # when a class uploads, most of them wait their turn
        connection_limit=claim_connections(),
        channel_timeout=30,  # browsers open connections that they never use
        cleanup_interval=5,
        asyncore_use_poll=True,
        max_request_body_size=config.store.limits.file_bytes + 1,
        recv_bytes=1 << 20,
    )
    server.channel_class = SharingChannel  # type: ignore[union-attr]
    server.run()
