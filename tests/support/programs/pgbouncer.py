"""PgBouncer in transaction mode, in front of the tests' PostgreSQL."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.support.programs.postgres import unprivileged
from tests.support.server import eventually, free_port, listens, missing

SETTINGS = """
[databases]
* = host=127.0.0.1 port={postgres} user=referee
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
"""


@contextmanager
def pooled(postgres, url):
    """Gives the address of the same database through the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
    if not program:
        missing("PgBouncer isn't installed. Try `apt install pgbouncer`.")
    port, file = free_port(), postgres.folder / "pgbouncer.ini"
    file.write_text(SETTINGS.format(postgres=postgres.port, port=port))
    with subprocess.Popen([program, "-q", file], **unprivileged()) as process:
        try:
            eventually(lambda: listens(port))
            yield url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
