"""The real `spelljam` command."""

import http.client
import re
import shutil
import socket
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import pytest

from tests.launcher import SPELLJAM, Server

PUBLIC = "https://ships.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("launcher") / "data") as server:
        yield server


def spelljam(server, *arguments, **environment):
    environment = server.environment | environment
    command = [*SPELLJAM, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


def one_line(done):
    assert done.returncode == 1
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def get(server, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(
            "GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        response.body = response.read()
        return response


def copy_of(server, tmp_path):
    """Another data folder, restored from a backup as the manual says."""
    backup = spelljam(server, "backup", tmp_path).stdout.strip()
    shutil.unpack_archive(backup, tmp_path / "restored")
    return Server(tmp_path / "restored")


def test_static_files_are_hashed_compressed_and_cached_for_good(server):
    address = re.search(rb"/static/css/base\.\w+\.css", get(server, "/").body)[0].decode()
    sheet = get(server, address, Accept_Encoding="gzip")
    assert sheet.headers["Content-Encoding"] == "gzip"
    assert "immutable" in sheet.headers["Cache-Control"]


def test_a_busy_port_gets_one_line(server):
    assert f"port {server.port}" in one_line(spelljam(server, "--port", server.port))


def test_an_unusable_folder_gets_one_line(server):
    assert "--data-dir" in one_line(spelljam(server, "--data-dir", server.log / "data"))


def test_a_bad_public_address_gets_one_line(server):
    assert "must look like" in one_line(spelljam(server, "check", SPELLJAM_PUBLIC_URL="ships"))


def test_the_deployment_check_is_clean_behind_tls(server):
    done = spelljam(server, "check", "--deploy", "--fail-level=WARNING", SPELLJAM_PUBLIC_URL=PUBLIC)
    assert done.returncode == 0, done.stderr


def test_the_migrations_match_the_models(server):
    done = spelljam(server, "makemigrations", "--check", "--dry-run")
    assert done.returncode == 0, done.stdout


def test_behind_tls_cookies_are_secure_and_plain_http_is_sent_on(server, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    public = Server(tmp_path / "data", SPELLJAM_PUBLIC_URL=PUBLIC)
    public.port = port
    with public:
        page = get(public, "/sign-in/", Host="ships.example", X_Forwarded_Proto="https")
        assert "; Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"]
        assert get(public, "/sign-in/").headers["Location"] == f"{PUBLIC}/sign-in/"
        assert get(public, "/healthz").status == 200
        assert f"{PUBLIC}/claim/" in public.output


def test_an_oversized_body_is_refused_before_any_of_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as client:
        client.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 70000000\r\n\r\n")
        answer = client.recv(1000)
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"64 MB" in answer


def test_a_body_of_no_declared_length_is_refused_at_the_limit(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", "/", body=(bytes(2**20) for _ in range(65)))
        assert connection.getresponse().status == 413
    assert get(server, "/healthz").status == 200


def test_a_backup_of_a_running_server_restores_whole(server, tmp_path):
    server.run(
        "from combat.campaigns.pictures import store\n"
        "store(Campaign.objects.create(name='Kept'), b'art')"
    )
    with copy_of(server, tmp_path) as restored:
        kept = restored.run("p = Picture.objects.get(); print(p.campaign, p.file.read())")
        assert kept == "Kept b'art'"
        assert restored.owner_link[-33:] == server.owner_link[-33:]  # the same secret key


def test_the_database_is_backed_up_before_a_migration(server, tmp_path):
    older = copy_of(server, tmp_path)
    spelljam(older, "migrate", "sessions", "zero")
    with older:
        (backup,) = (older.folder / "backups").iterdir()
        assert str(backup) in older.output
        assert older.run("print(Session.objects.count())") == "0"
    with closing(
        sqlite3.connect(zipfile.ZipFile(backup).extract("spelljam.sqlite3", tmp_path))
    ) as old:
        assert not old.execute(
            "select 1 from sqlite_master where name = 'django_session'"
        ).fetchall()


def test_a_database_from_a_newer_release_is_refused(server, tmp_path):
    newer = copy_of(server, tmp_path)
    with closing(sqlite3.connect(newer.folder / "spelljam.sqlite3")) as database, database:
        database.execute("insert into django_migrations values (999, 'rooms', '0099_later', '')")
    assert "newer release" in one_line(spelljam(newer, "--port", 0, "--no-browser"))
