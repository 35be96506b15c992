"""The names and addresses by which this machine can be reached."""

import socket
from ipaddress import IPv4Address

import ifaddr

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_INTERFACE = ("0.0.0.0", "::")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest home network's first."""
    addresses = [
        IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    ]
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10.")))


def host_names(host: str) -> list[str]:
    """What a browser may call a server that listens on `host`."""
    names = [*LOOPBACK, host]
    if host not in LOOPBACK:
        machine = socket.gethostname().lower().removesuffix(".local")
        names += [*network_addresses(), machine, f"{machine}.local"]
    return [bracketed(name) for name in names]


def local_url(host: str, port: int) -> str:
    return f"http://{bracketed('127.0.0.1' if host in EVERY_INTERFACE else host)}:{port}"


def network_url(host: str, port: int) -> str:
    """The address for other devices, or "" if none can reach the server."""
    if host in EVERY_INTERFACE:
        host = next(iter(network_addresses()), LOOPBACK[0])
    return "" if host in LOOPBACK else local_url(host, port)


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
