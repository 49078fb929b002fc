PYTHON ?= python3
POSTGRES ?= postgres://postgres@127.0.0.1/postgres
# Test processes. Many tests wait for a server, so three keep two cores busy. 0 runs them all in pytest's own.
JOBS ?= 3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# A file's tests stay together and in order, since they may share a server.
PYTEST := $(BIN)/pytest --numprocesses=$(JOBS) --dist=loadfile --no-loadscope-reorder
API_TYPES := $(BIN)/python -m scripts.openapi | node scripts/api-types.js

.PHONY: run test test-quick test-postgres lint api-types bench messages axe compiled FORCE

run: .venv/has-run
	@$(BIN)/python -m scripts.messages compile
	@$(BIN)/spiderhub serve $(ARGS)

test: compiled axe
	$(PYTEST) $(ARGS)

# The tests that start no server and no browser, less those that sweep through many games or inputs.
SWEEPS := test_oracle or test_properties or test_decoders or test_bad_requests or test_concurrency or from_a_dead_end or real_solver
test-quick: compiled
	$(PYTEST) tests/game tests/spiderhub -k 'not ($(SWEEPS))' $(ARGS)

# The tests that use the database directly, which `test` runs on SQLite. They share no server.
test-postgres: compiled
	DATABASE_URL='$(POSTGRES)' $(PYTEST) --dist=worksteal $(or $(ARGS),tests/spiderhub)

# Once, rather than in whichever test first needs the coach.
compiled: .venv/has-test
	$(BIN)/python -c 'import game.coach; game.coach.warm_up()'

lint: .venv/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	SPIDERHUB_DATA=.venv/scratch $(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	$(API_TYPES) | diff frontend/api.d.ts - || { echo 'The API has changed. Run `make api-types`.' >&2; exit 1; }
	npx tsc
	node scripts/compat/check.js frontend/static

api-types: .venv/has-run node_modules
	types=$$($(API_TYPES)) && printf '%s\n' "$$types" > frontend/api.d.ts

bench: .venv/has-lint
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/has-run
	$(BIN)/python -m scripts.messages update

# Checked every time, and made again if it is half made, has been moved, or has too old a Python.
.venv/pyvenv.cfg: FORCE
	@command -v '$(PYTHON)' >/dev/null || { echo 'SpiderHub needs Python 3.11 or later, and there is no $(PYTHON).' >&2; exit 1; }
	@'$(PYTHON)' scripts/make_venv.py

.venv/has-run: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) --editable . polib
	@touch $@

.venv/has-test: .venv/has-run
	$(INSTALL) --editable '.[test]'
	@touch $@

.venv/has-lint: .venv/has-test
	$(INSTALL) --editable '.[lint,bench]'
	@touch $@

# Without it, the tests that check accessibility skip and say why.
axe:
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules || echo 'Testing without node_modules.'; fi

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
