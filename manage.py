#!/usr/bin/env python
"""Django's management commands: `uv run python manage.py COMMAND`."""

import sys

from spelljam_site.launcher import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["help"])
