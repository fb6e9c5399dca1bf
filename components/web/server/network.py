"""The addresses at which other machines may reach this one. Finding them sends nothing."""

import re
import socket
from ipaddress import ip_address

# Containers, virtual machines and tunnels have networks of their own, which no phone is on.
VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|lxc|lxd|cni|u?tun|tap|wg|tailscale|zt|ppp",
    re.IGNORECASE,
)


def network_addresses(family: socket.AddressFamily) -> list[str]:
    """This machine's addresses of this family, the likeliest first."""
    import psutil  # type: ignore[import-untyped]

    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (bool(VIRTUAL.match(name)), ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == family
    ]
    found.sort(key=lambda pair: pair[0])
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]
