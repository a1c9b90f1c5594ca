# Every target sets up what it needs in .venv. README.md has the plain commands, for Windows too.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint screenshots

run: .venv/with-demo
	@if $(BIN)/cyclemental check --token; then \
		exec $(BIN)/cyclemental run; \
	else \
		echo "Meanwhile, here is the demo, which needs no token."; \
		exec $(BIN)/cyclemental demo; \
	fi

demo: .venv/with-demo
	$(BIN)/cyclemental demo

test: .venv/with-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

screenshots: .venv/with-test
	$(BIN)/python -m tools.screenshots

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
