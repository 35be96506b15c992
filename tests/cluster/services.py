"""A throwaway PostgreSQL and Redis, on free loopback ports. They are installed if missing."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = os.geteuid() == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def postgres_programs():
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


def install():
    needed = {"postgresql": postgres_programs(), "redis-server": shutil.which("redis-server")}
    if missing := [package for package, found in needed.items() if not found]:
        if not shutil.which("apt-get"):
            sys.exit(f"Install {' and '.join(missing)}, put them on your PATH and try again.")
        apt = [*([] if ROOT else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        subprocess.check_call([*apt, "update"])
        subprocess.check_call([*apt, "install", "--yes", "--no-install-recommends", *missing])


@contextmanager
def postgres():
    """Yields its URL."""
    programs, port = postgres_programs(), free_port()
    with tempfile.TemporaryDirectory(prefix="spelljam-postgres-", dir="/tmp") as folder:
        user = "nobody" if ROOT else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, stdout=subprocess.DEVNULL, check=True)

        run("initdb", "--username=spelljam", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgres://spelljam@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.02)
        raise RuntimeError("Redis didn't start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
