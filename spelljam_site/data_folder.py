"""The folder that holds a server's database, uploads and secret key."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.files import locks


def data_folder() -> Path:
    chosen = os.environ.get("SPELLJAM_DATA_DIR")
    folder = Path(chosen or platformdirs.user_data_dir("spelljam", appauthor=False)).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Make workers that start together take turns to set the folder up."""
    with (folder / "lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    with sole_use(folder):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()
