PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo test constraints

demo: .venv/base
	$(BIN)/ds-mcp index --config examples/ds-mcp.toml
	$(BIN)/ds-mcp search --config examples/ds-mcp.toml --limit 3 "confirm before deleting"
	$(BIN)/ds-mcp show --config examples/ds-mcp.toml ConfirmDialog

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# Pins what `make test` installed. To upgrade, empty constraints.txt and remove .venv first.
constraints: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

.venv/base: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable .
	touch $@

.venv/dev: .venv/base
	$(INSTALL) --editable '.[dev,models]'
	touch $@
