"""A real nginx with TLS on loopback, running the very block that docs/hosting.md gives."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

from tests.support.api import Answer, Api
from tests.support.server import ROOT, eventually, free_port, listens, missing

HOW = "nginx or openssl isn't installed. Try `apt install nginx-light` or `brew install nginx`."
PREFIX = "/cards"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Nginx:
    def __init__(self, folder, upstream_port, idle_seconds=60):
        self._program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if not (self._program and shutil.which("openssl")):
            missing(HOW)
        self.folder, self.port = folder, free_port()
        self.origin = f"https://127.0.0.1:{self.port}"
        self.url = self.origin + PREFIX
        self._changes = {
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "/etc/letsencrypt/live/example.org": str(folder),
            "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
            "proxy_read_timeout 60s": f"proxy_read_timeout {idle_seconds}s",
        }

    def __enter__(self):
        self._make_certificate()
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        self.api = _TlsApi(self)
        (self.folder / "nginx.conf").write_text(self._configuration())
        with (self.folder / "nginx.log").open("w") as log:
            command = [self._program, "-p", self.folder, "-c", self.folder / "nginx.conf"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        eventually(self._listens)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(timeout=30)

    def _make_certificate(self):
        command = (
            "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1 "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)

    def _configuration(self):
        manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
        block = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
        for documented, local in self._changes.items():
            assert documented in block
            block = block.replace(documented, local)
        assert re.findall(r"listen (\S+)", block) == [f"127.0.0.1:{self.port}"]
        folders = "".join(f"{name}_temp_path {self.folder / name};" for name in _TEMPORARY)
        # As root, the workers would become an account that can't enter the folder.
        user = "user root;" if os.geteuid() == 0 else ""
        return (
            f"{user} daemon off; pid {self.folder}/nginx.pid; error_log stderr; events {{}}\n"
            f"http {{ access_log off; {folders}\n{block}}}"
        )

    def _listens(self):
        assert self.process.poll() is None, (self.folder / "nginx.log").read_text()
        return listens(self.port)


class _TlsApi(Api):
    """Trusts the proxy's certificate, and follows no redirect."""

    def __init__(self, proxy):
        super().__init__(proxy.url)
        self._proxy = proxy

    def _exchange(self, method, path, data, headers):
        proxy = self._proxy
        secure = HTTPSConnection("127.0.0.1", proxy.port, timeout=60, context=proxy.tls)
        with closing(secure) as connection:
            connection.request(method, PREFIX + path, data, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
