PYTHON ?= python3
POSTGRES ?= postgres://postgres@127.0.0.1/postgres
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-server test-browser test-postgres lint bench messages

run: .venv/has-run
	@$(BIN)/python -m scripts.messages compile
	@$(BIN)/spiderhub serve $(ARGS)

test: test-server test-browser

test-server: .venv/has-test
	$(BIN)/pytest --ignore=tests/browser $(ARGS)

# Playwright's event loop upsets Django, so the browser tests have a process of their own.
test-browser: .venv/has-test
	$(BIN)/pytest tests/browser $(ARGS)

# The tests that use the database directly, which `test` runs on SQLite.
test-postgres: .venv/has-test
	DATABASE_URL='$(POSTGRES)' $(BIN)/pytest tests/spiderhub $(ARGS)

lint: .venv/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	SPIDERHUB_DATA=.venv/scratch $(BIN)/mypy
	$(BIN)/lint-imports
	npx biome ci --error-on-warnings
	npx tsc

bench: .venv/has-lint
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/has-run
	$(BIN)/python -m scripts.messages update

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable . polib
	@touch $@

.venv/has-test: .venv/has-run
	$(INSTALL) --editable '.[test]'
	@touch $@

.venv/has-lint: .venv/has-test
	$(INSTALL) --editable '.[lint,bench]'
	@touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
