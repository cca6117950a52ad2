"""The address in the QR code, on made-up adapters. Nothing here opens a socket."""

import io
import math
import re
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import ifaddr
import psutil
import pytest
import zxingcpp
from PIL import Image

from referee.cli import print_banner
from referee.config import Config
from referee.network import adapters as network
from referee.server.terminal import Usher
from referee.web.http.links import qr_svg
from tests.support.server import running

LAPTOP = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "wlp3s0": "192.168.1.20"}
ON_LAN = Config("sqlite://", on_lan=True)


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    def install(named):
        ipv6 = ifaddr.IP(("fe80::1", 0, 0), 64, "")
        made = [ifaddr.Adapter(n, n, [ipv6, ifaddr.IP(ip, 24, n)]) for n, ip in named.items()]
        listing = Mock(return_value=made)
        monkeypatch.setattr(ifaddr, "get_adapters", listing)
        network._lan_addresses_during.cache_clear()
        return listing

    install(LAPTOP)
    yield install
    network._lan_addresses_during.cache_clear()


@pytest.fixture(scope="module")
def laptop():
    with running(on_lan=True) as app:
        yield app


@pytest.mark.parametrize(
    ("others", "best"),
    [
        (["docker0", "br-1f2e", "virbr0", "wg0", "tailscale0", "eth0"], "wlan0"),
        (["docker0", "tun0"], "enp0s31f6"),
        (["utun3", "bridge100", "vmnet8"], "en5"),
        (
            ["Hyper-V Virtual Ethernet Adapter", "Microsoft Wi-Fi Direct Virtual Adapter"],
            "Intel(R) Wi-Fi 6 AX201 160MHz",
        ),
        (["TAP-Windows Adapter V9", "VirtualBox Host-Only"], "Realtek PCIe GbE Family Controller"),
        (["rmnet_data0", "v4-rmnet_data0", "ccmni1"], "swlan0"),
    ],
)
def test_the_real_network_comes_first(adapters, others, best):
    adapters({name: f"10.0.{n}.1" for n, name in enumerate([*others, best])})
    assert network.lan_addresses()[0].adapter == best


def test_self_assigned_addresses_come_last_and_loopback_never(adapters):
    adapters({"lo": "127.0.0.1", "wlan0": "169.254.1.1", "eth1": "100.64.0.9", "eth0": "10.0.0.5"})
    assert [found.adapter for found in network.lan_addresses()] == ["eth0", "eth1", "wlan0"]


WINDOWS = {
    "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20",
    "Realtek USB GbE Family Controller": "10.1.2.3",
    "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
}


@pytest.mark.parametrize(
    ("down", "best"),
    [
        ([], "192.168.137.1"),
        (["192.168.137.1"], "192.168.1.20"),
        (["192.168.137.1", "192.168.1.20"], "10.1.2.3"),
    ],
)
def test_on_windows_a_hotspot_comes_first_and_an_adapter_that_is_down_last(
    adapters, monkeypatch, down, best
):
    adapters(WINDOWS)
    states = {name: SimpleNamespace(isup=ip not in down) for name, ip in WINDOWS.items()}
    addresses = {name: [SimpleNamespace(address=ip)] for name, ip in WINDOWS.items()}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform="win32"))
    assert network.lan_addresses()[0].ip == best


def test_a_terminals_qr_code_is_dark_on_light_whatever_the_theme(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stdout", terminal)
    print_banner(ON_LAN, "0.0.0.0", 8000)
    lines = re.findall("\x1b\\[38;5;231m\x1b\\[48;5;16m(.*?)\x1b", terminal.getvalue())
    white = [[mark in ink for mark in line] for line in lines for ink in ("█▀", "█▄")]
    picture = Image.new("L", (len(white[0]), len(white)))
    picture.putdata([255 * dot for row in white for dot in row])
    picture = picture.resize((picture.width * 8, picture.height * 8), Image.Resampling.NEAREST)
    [code] = zxingcpp.read_barcodes(picture, try_invert=False)
    assert code.text == "http://192.168.1.20:8000"


def test_the_terminal_follows_a_new_address(adapters, capsys):
    usher = Usher(ON_LAN, "0.0.0.0", 8000)
    usher.look(0)
    assert capsys.readouterr().out == ""
    adapters({"wlp3s0": "172.20.10.2"})
    usher.look(0)
    said = capsys.readouterr().out
    assert "█" in said and "ready at http://172.20.10.2:8000\n" in said


@pytest.mark.parametrize(
    ("visitor", "helps"), [("127.0.0.1", 1), ("192.168.1.20", 1), ("192.168.1.33", 0)]
)
def test_the_terminal_helps_once_unless_another_device_has_come(capsys, visitor, helps):
    usher = Usher(ON_LAN, "0.0.0.0", 8000)
    usher.noting_arrivals(Mock())({"REMOTE_ADDR": visitor}, Mock())
    usher.look(math.inf)
    usher.look(math.inf)
    assert capsys.readouterr().out.count("No phone has arrived") == helps


def test_the_banner_gives_the_wifi_address_a_qr_code_and_the_others(capsys):
    print_banner(ON_LAN, "0.0.0.0", 8000)
    said = capsys.readouterr().out
    assert "█" in said and "ready at http://192.168.1.20:8000\n" in said
    assert "try http://10.8.0.2:8000\n" in said


def test_the_banner_prefers_the_public_url(capsys):
    print_banner(Config("", "https://example.org/cards", on_lan=True), "0.0.0.0", 8000)
    said = capsys.readouterr().out
    assert "ready at https://example.org/cards\n" in said and "192.168" not in said


def test_where_adapters_cant_be_listed_the_banner_says_so_and_has_no_qr_code(adapters, capsys):
    adapters({}).side_effect = PermissionError
    print_banner(ON_LAN, "0.0.0.0", 8000)
    said = capsys.readouterr().out
    assert "REFEREE_PUBLIC_URL" in said and "█" not in said


def start_table(client, base):
    body = {"game": "zero-out", "players": ["Ana", "Ben"]}
    return client.post("/api/tables", json=body, base_url=base).json


@pytest.mark.parametrize(
    ("opened", "joined"),
    [
        ("localhost:8000", "192.168.1.20:8000"),
        ("127.0.0.1:8000", "192.168.1.20:8000"),
        ("0.0.0.0:8000", "192.168.1.20:8000"),
        ("[::1]:8000", "192.168.1.20:8000"),
        ("localhost", "192.168.1.20"),
        ("laptop.test:8000", "laptop.test:8000"),
    ],
)
def test_the_join_link_never_names_the_hosts_own_loopback(laptop, opened, joined):
    created = start_table(laptop.test_client(), f"http://{opened}")
    assert created["join_url"] == f"http://{joined}/t/{created['code']}"


def test_the_host_can_choose_another_of_the_laptops_addresses(laptop):
    client, base = laptop.test_client(), "http://localhost:8000"
    path = client.post("/new/zero-out", base_url=base).location

    def page_after_choosing(address):
        answer = client.post(f"{path}/address", data={"address": address}, base_url=base)
        assert answer.status_code == 303
        return client.get(path, base_url=base).text

    unchanged = page_after_choosing("203.0.113.9")
    assert qr_svg(f"http://192.168.1.20:8000{path}") in unchanged and "(tun0)" in unchanged
    assert qr_svg(f"http://10.8.0.2:8000{path}") in page_after_choosing("10.8.0.2")


def test_a_page_can_follow_the_address_and_only_the_host_gets_the_others(laptop, adapters):
    client, base = laptop.test_client(), "http://localhost:8000"
    path = client.post("/new/zero-out", base_url=base).location
    assert f"http://10.8.0.2:8000{path}" in client.get(f"{path}/no-phone", base_url=base).text
    assert "10.8.0.2" not in laptop.test_client().get(f"{path}/no-phone", base_url=base).text
    adapters({"wlp3s0": "172.20.10.2"})
    invitation = client.get(f"{path}/invitation", base_url=base).json
    assert invitation == {"url": f"http://172.20.10.2:8000{path}", "arrived": False}


def test_requests_share_one_listing_until_it_is_old(adapters, monkeypatch):
    listing, clock = adapters(LAPTOP), Mock()
    monkeypatch.setattr(network, "time", clock)
    for now, listings in [(100, 1), (101, 1), (200, 2)]:
        clock.monotonic.return_value = now
        assert network.recent_lan_addresses()[0].ip == "192.168.1.20"
        assert listing.call_count == listings
