"""How a server is set up. docs/deployment.md describes each environment variable."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ...data.limits import MEGABYTE, Limits, environment_number
from ...data.store import Store
from ...spec import Spec

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class ServerConfig:
    store: Store
    hosts: tuple[str, ...] = LOCAL_HOSTS  # "*" for any
    prefix: str = "/"
    cache_bytes: int = 1024 * MEGABYTE
    start: Spec = field(default_factory=Spec)  # what a new visitor sees
    network_origin: str | None = None  # such as http://192.168.1.5:8050, where others reach this server

    def shared_origin(self, page: str) -> str | None:
        """Where others can open what this browser has open at the address `page`. None if they cannot."""
        parts = urlsplit(page)
        return self.network_origin if parts.hostname in LOCAL_HOSTS else f"{parts.scheme}://{parts.netloc}"

    @staticmethod
    def from_environment() -> "ServerConfig":
        store = Store(
            Path(os.environ.get("PCA_LAB_STORE") or Path.home() / ".cache" / "pca-lab"),
            environment_number("PCA_LAB_IDLE_HOURS", int(Store.idle_hours * 3600), unit=3600) / 3600,
            environment_number("PCA_LAB_STORE_MB", Store.capacity, unit=MEGABYTE),
            Limits.from_environment(),
        )
        hosts = os.environ.get("PCA_LAB_HOSTS", "").lower().replace(",", " ").split()
        prefix = f"/{os.environ.get('PCA_LAB_PREFIX', '').strip('/')}/".replace("//", "/")
        cache_bytes = environment_number("PCA_LAB_CACHE_MB", ServerConfig.cache_bytes, unit=MEGABYTE)
        return ServerConfig(store, (*LOCAL_HOSTS, *hosts), prefix, cache_bytes)
