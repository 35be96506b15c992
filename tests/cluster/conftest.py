"""Real servers: on PostgreSQL and Redis under `make test-cluster`, and otherwise on SQLite."""

import os
import secrets

import pytest

from tests.cluster.services import Redis
from tests.launcher import Server

POSTGRES = os.environ.get("DATABASE_URL", "")


@pytest.fixture(scope="module")
def redis():
    """Not the suite's own, since a test may restart it."""
    if not POSTGRES:
        yield None
        return
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def environment(redis):
    settings = {"SPELLJAM_COMMANDS_A_SECOND": "100000"}
    if POSTGRES:
        import psycopg

        name = f"workers_{secrets.token_hex(4)}"
        with psycopg.connect(POSTGRES, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        settings |= {
            "DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}",
            "REDIS_URL": redis.url,
        }
    return settings


@pytest.fixture(scope="module")
def worker(tmp_path_factory, environment):
    with Server(tmp_path_factory.mktemp("worker") / "data", **environment) as server:
        yield server


@pytest.fixture(scope="module")
def second_worker(worker, environment):
    if not POSTGRES:
        pytest.skip("Several workers need `make test-cluster`.")
    server = Server(worker.folder, **environment)
    server.log = server.log.with_suffix(".second.log")
    with server:
        yield server
