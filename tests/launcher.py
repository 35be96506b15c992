"""Runs the real `spelljam` command as a subprocess, on loopback."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

PASSWORD = "wildspace-42"
SPELLJAM = [sys.executable, "-m", "spelljam_site"]
PRELUDE = """
import django, json; django.setup()
from django.apps import apps
globals().update({model.__name__: model for model in apps.get_models()})
"""


class Server:
    def __init__(self, folder, *arguments, **environment):
        self.folder, self.arguments, self.port, self.process = Path(folder), arguments, 0, None
        self.log = self.folder.with_suffix(".log")
        self.environment = {
            **{k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "REDIS_URL")},
            "DJANGO_SETTINGS_MODULE": "spelljam_site.settings",
            "SPELLJAM_DATA_DIR": str(folder),
            **environment,
        }

    def start(self):
        """Start it, on the same port as last time if there was one."""
        command = [*SPELLJAM, "--no-browser", "--port", str(self.port), *self.arguments]
        seen = len(self.output)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        deadline = time.monotonic() + 120
        while "Ctrl+C" not in self.output[seen:]:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server didn't start:\n{self.output}")
            time.sleep(0.05)
        self.port = self.port or int(re.search(r"127\.0\.0\.1:(\d+)", self.output[seen:])[1])
        return self

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text() if self.log.exists() else ""

    @property
    def owner_link(self):
        return self.url + re.search(r"/claim/\S+", self.output)[0]

    def run(self, code):
        """Run Python on this server's data, with every model imported. Returns what it prints."""
        done = subprocess.run(
            [sys.executable, "-c", PRELUDE + code],
            env=self.environment,
            cwd=Path(__file__).parent.parent,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def claim(self, page, name="Gwen"):
        """Become the owner in that page, as a new user would."""
        page.goto(self.owner_link)
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_label("Password").press("Enter")
        page.wait_for_url(lambda url: "/claim/" not in url)
