"""Runs the tests on PostgreSQL and Redis. Its arguments go to pytest."""

import os
import subprocess
import sys

from tests.cluster import services

services.install()
with services.postgres() as database, services.Redis() as redis:
    environment = {**os.environ, "DATABASE_URL": database, "REDIS_URL": redis.url}
    code = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment)
sys.exit(code)
