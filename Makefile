# Everything here needs only Python 3.11+ and make. uv is fetched into .tools/ if it is missing.

PYTHON ?= python3
UV := $(shell uv --version >/dev/null 2>&1 && echo uv || echo .tools/bin/uv)
NEEDS_UV := $(filter .tools/%,$(UV))
RUN := $(UV) run --frozen

# Only from the command line: some shells export a HOST of their own.
given = $(if $(filter command line,$(origin $(1))),$(2) "$($(1))")

.PHONY: run test test-cluster bench lint format browser

run: $(NEEDS_UV)
	$(RUN) --no-dev spelljam $(call given,HOST,--host) $(call given,PORT,--port) $(call given,DATA_DIR,--data-dir) $(ARGS)

test: browser
	$(RUN) python -m pytest -n auto --dist loadfile $(ARGS)

# The folders left out use no database, or start servers on their own SQLite.
test-cluster: $(NEEDS_UV)
	$(RUN) --extra cluster python -m tests.cluster $(or $(ARGS),$(addprefix --ignore=tests/,autopilot browser content imports rules))

bench: browser
	$(RUN) python -m tests.bench $(ARGS)

lint: $(NEEDS_UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

format: $(NEEDS_UV)
	$(RUN) ruff check --fix-only
	$(RUN) ruff format

browser: $(NEEDS_UV)
	$(RUN) python -m tests.chromium

# Debian's Python comes without venv or pip until they are asked for.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv \
	  || { $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv; } \
	  || $(PYTHON) -c "from urllib.request import urlopen; print(urlopen('https://astral.sh/uv/install.sh').read().decode())" \
	     | UV_UNMANAGED_INSTALL=.tools/bin sh
	@test -x $@ || { echo "Couldn't fetch uv. Install it from https://docs.astral.sh/uv/ and try again."; exit 1; }
