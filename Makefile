# `make demo` and `make test` set up .venv on their first run.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/installed
	@$(BIN)/voicear reformulate -q "Why are the leaves of my tomato plants turning yellow?" examples/answer.html

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

# mypy and import-linter find a package by its folder's name, and trainers/ installs as voicear_trainers.
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/packages && ln -sfn ../../trainers .venv/packages/voicear_trainers
	$(BIN)/mypy voicear_* .venv/packages/voicear_trainers
	PYTHONPATH=.venv/packages $(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --only-binary :all: torch==2.13.0 || echo "No wheel of torch 2.13.0 fits here; taking another."
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@
