"""Telling a full disk from any other failure to write."""

import errno
import shutil
import sqlite3

from django.conf import settings

FULL = "The server’s disk is full, so that wasn’t saved. Try again once its host has made room."
POSTGRES_DISK_FULL = "53100"
NEARLY_NOTHING = 64 * 1024  # bytes


def is_full(error: BaseException | None) -> bool:
    """Whether this error, or one that led to it, came of a lack of space."""
    while error and not _says_full(error):
        error = error.__cause__ or error.__context__
    return error is not None


def _says_full(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        # All that SQLite says when it has no room for its log or the log's index.
        return shutil.disk_usage(settings.DATA_DIR).free < NEARLY_NOTHING
    return code == sqlite3.SQLITE_FULL or getattr(error, "sqlstate", "") == POSTGRES_DISK_FULL
