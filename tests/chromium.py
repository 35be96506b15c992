"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright


def find_chromium(playwright):
    own = playwright.chromium.executable_path
    if Path(own).exists():
        return own
    return shutil.which("chromium") or shutil.which("chromium-browser")


def install():
    """Playwright's own, else Debian's."""
    playwright = [sys.executable, "-m", "playwright"]
    has_apt = shutil.which("apt-get")
    if subprocess.call([*playwright, "install", "chromium", "--no-shell"]) == 0:
        if has_apt:
            subprocess.call([*playwright, "install-deps", "chromium"])
    elif has_apt:
        apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
        subprocess.call([*apt, "update"])
        subprocess.call([*apt, "install", "--yes", "chromium", "fonts-liberation"])


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            install()
        if not find_chromium(playwright):
            sys.exit("Couldn't install Chromium. Put `chromium` on your PATH and try again.")
