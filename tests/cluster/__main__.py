"""Runs the tests on PostgreSQL and Redis. Its arguments go to pytest."""

import os
import signal
import subprocess
import sys

from tests.cluster import services

signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that both are stopped
services.install()
with services.postgres() as database, services.Redis() as redis:
    environment = {**os.environ, "DATABASE_URL": database, "REDIS_URL": redis.url}
    code = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
sys.exit(code)
