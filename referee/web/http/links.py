"""Addresses that other phones can use, QR codes for them, and the way back to a table."""

from functools import lru_cache
from itertools import groupby
from typing import Any
from urllib.parse import SplitResult, urlsplit

import qrcode
from flask import request, url_for
from markupsafe import Markup

from referee.i18n.messages import _
from referee.network.addresses import is_local
from referee.tables.log.table import Table
from referee.web.http.access import instance

ADDRESS_COOKIE = "referee_address"


def public_root() -> str:
    if public_url := instance().config.public_url:
        return public_url
    here = urlsplit(request.root_url)
    if ip := _better_address(here.hostname or ""):
        here = _at(ip, here)
    return here.geturl().rstrip("/")


def _at(ip: str, url: SplitResult) -> SplitResult:
    return url._replace(netloc=f"{ip}:{url.port}" if url.port else ip)


def _better_address(hostname: str) -> str | None:
    """The IP address that the host chose or, in place of `localhost`, the best on the network."""
    local, chosen = is_local(hostname), request.cookies.get(ADDRESS_COOKIE)
    if not local and not chosen:
        return None
    ips = [address.ip for address in instance().addresses()]
    if chosen in ips:
        return chosen
    return ips[0] if local and ips else None


def public_url(endpoint: str, **values: Any) -> str:
    return public_root() + url_for(endpoint, **values).removeprefix(request.script_root)


def join_url(code: str) -> str:
    return public_url("table.page", code=code)


def other_join_urls(code: str) -> list[str]:
    usual = urlsplit(join_url(code))
    ips = [address.ip for address in instance().addresses() if address.ip != usual.hostname]
    return [_at(ip, usual).geturl() for ip in ips]


def qr_svg(url: str) -> Markup:
    size, path = _drawn(url)
    return Markup(
        '<svg class="qr" role="img" aria-label="{name}" viewBox="0 0 {size} {size}" '
        'shape-rendering="crispEdges"><rect width="{size}" height="{size}" fill="#fff"/>'
        '<path stroke="#000" d="{path}"/></svg>'
    ).format(name=str(_("QR code for %(address)s", address=url)), size=size, path=path)


@lru_cache(maxsize=256)
def _drawn(url: str) -> tuple[int, str]:
    """A QR code's size and SVG path. Runs are drawn as strokes, a fifth of the bytes of squares."""
    code = qrcode.QRCode(border=3, mask_pattern=2)  # trying all eight masks takes 8× as long
    code.add_data(url)
    matrix = code.get_matrix()
    path = ""
    for y, row in enumerate(matrix):
        path += f"M0 {y}.5"
        for dark, run in groupby(row):
            length = len(list(run))
            path += f"h{length}" if dark else f"m{length} 0"  # draw a line, or skip
    return len(matrix), path


def way_back(table: Table, anchor: str | None = None) -> str:
    """The bare address of an earlier lesson's table would lead on to today's."""
    status = instance().status_of(table)
    stay = 1 if status and status.leads_on else None
    return url_for("table.page", code=table.code, stay=stay, _anchor=anchor)
