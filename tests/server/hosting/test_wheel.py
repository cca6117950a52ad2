"""Installed from a wheel, away from the checkout."""

import re
import subprocess
import sys

from tests.support.api import Api
from tests.support.server import ROOT, Server


def test_an_installed_wheel_serves_its_pages_and_static_files(tmp_path):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", site, ROOT], check=True)
    # Only this copy has the file, so serving it shows that the checkout isn't being used.
    (site / "referee/static/installed.txt").write_text("from the wheel")
    server = Server(tmp_path)
    server.root = site
    with server:
        api = Api(server.url)
        assert api.get("/static/any/installed.txt").text == "from the wheel"
        for path in ["/", f"/t/{api.table().code}", f"/t/{api.table('cards-were-dealt').code}"]:
            files = re.findall(r'"(/static/[^"]+)"', api.get(path).text)
            assert {api.get(file).status for file in files} == {200}
