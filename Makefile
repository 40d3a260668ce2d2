PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data

.PHONY: demo test types types-on-windows docs generated model bench

demo: .venv/core
	$(BIN)/emojikit demo

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(MAKE) --jobs 2 types types-on-windows
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q emojikit
	$(BIN)/pytest --numprocesses 2 --dist loadfile

types: .venv/dev
	$(BIN)/mypy

types-on-windows: .venv/dev
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32

docs: .venv/dev
	$(BIN)/sphinx-build --quiet --fail-on-warning docs build/manual
	@echo Open build/manual/index.html in a browser.

# The files that are made from the commands' declarations. Tests fail when they are out of date.
generated: .venv/core
	$(BIN)/emojikit completions bash > completions/emojikit.bash
	$(BIN)/emojikit completions zsh > completions/_emojikit
	$(BIN)/emojikit completions fish > completions/emojikit.fish
	$(BIN)/python docs/make_reference.py > docs/commands.md

model: .venv/core
	$(BIN)/python -m emojikit.classify.needs_help.rebuild

bench: .venv/dev
	$(BIN)/pip install --quiet -c constraints-test.txt -e '.[bench]'
	$(BIN)/python benchmarks/commands.py $(DATA)
	$(BIN)/python benchmarks/readers.py $(DATA)
	$(BIN)/python benchmarks/text_speed.py $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/dev: pyproject.toml constraints-test.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints-test.txt -e '.[dev,neural,dask,parquet]'
	touch $@ .venv/core
