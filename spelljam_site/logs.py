import logging
import re

SECRET_LINK = re.compile(r"(\b(?:claim|join|me)/)[\w-]{8,}")


class WithoutLinks(logging.Formatter):
    """Whoever reads the log, or is sent it with a bug report, gets no way in."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1[secret]", super().format(record))
