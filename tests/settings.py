"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="spelljam-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["SPELLJAM_DATA_DIR"] = _folder

from spelljam_site.settings import *  # noqa: E402, F403
from spelljam_site.settings import DATABASES, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # On disk, because threads can't share an in-memory database as they do a real one.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
SERVESTATIC_USE_FINDERS = SERVESTATIC_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
