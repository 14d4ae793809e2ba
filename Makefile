BIN := .venv/bin
DATA ?= ../shared/data
UV := .bootstrap/bin/uv

.PHONY: install setup demo test test-slow lint bench docs lock wheel

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml
	python3 scripts/bootstrap.py
	touch $@

setup: install
	$(BIN)/nightclerk setup

demo: install
	$(BIN)/nightclerk demo

test: install
	$(BIN)/pytest

test-slow: install
	$(BIN)/pytest -m slow

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	$(BIN)/python -m benchmarks.ratios $(DATA)

docs: install
	$(BIN)/python -m scripts.reference

lock:
	$(UV) pip compile --quiet --no-header --no-annotate --python-version 3.12 \
		--python-platform linux --group dev pyproject.toml --output-file requirements.txt

wheel: install
	$(UV) build --wheel --python $(BIN)/python
