#!/usr/bin/env python
"""Django's management commands: `python manage.py COMMAND`."""

import subprocess
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    try:
        from spelljam_site.launcher import main
    except ModuleNotFoundError:
        python = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        if not python.exists() or Path(sys.prefix).resolve() == VENV:
            sys.exit("Spelljam's libraries are missing. Run `make run` or `uv sync` once.")
        sys.exit(subprocess.call([python, *sys.argv]))
    main(sys.argv[1:] or ["help"])
