"""Addresses and host names, as values."""

from ipaddress import ip_address
from typing import NamedTuple


class Address(NamedTuple):
    adapter: str
    ip: str


def is_local(host: str) -> bool:
    """Whether a name can only mean the machine that uses it."""
    try:
        ip = ip_address(host)
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"
    return ip.is_loopback or ip.is_unspecified


def is_private(host: str) -> bool:
    """Whether a name can't be reached from outside its own network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return is_local(host) or host.lower().endswith(".local") or "." not in host
