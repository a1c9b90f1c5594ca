# Every target sets up what it needs in .venv. README.md has the plain commands, for Windows too.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo install test lint screenshots

run: .venv/with-demo
	@echo 'To use the `cyclemental` command in a terminal, first run: source $(BIN)/activate'
	@exec $(BIN)/cyclemental welcome

demo: .venv/with-demo
	$(BIN)/cyclemental demo

# Everything that the commands in the docs need: the bot, the demo, the benchmarks and the tools.
install: .venv/with-test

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
