PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable
PYTEST := $(BIN)/pytest -n 2 --dist loadfile
# These run twice: with and without a resident process.
COMMAND_TESTS := tests/cli/test_conventions.py tests/analysis/teamwork \
	tests/cli/test_manual.py::test_the_guide_can_be_followed \
	tests/analysis/checks/test_accepting.py tests/analysis/impact/test_trace_and_show.py

.PHONY: demo setup test lint generate lock bench

demo: setup
	$(BIN)/python examples/worktrees.py

setup: .venv/.runtime

test: .venv/.development
	tools/with_test_server sh -c '$(PYTEST) && $(PYTEST) --resident $(COMMAND_TESTS)'

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: .venv/.development
	$(BIN)/python -m tools.generate

bench: .venv/.development
	$(BIN)/python -m benchmarks

# Needs uv. The lock covers every platform and names no registry.
lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock
	$(PYTHON) tools/check_wheels.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "codex needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing codex into .venv (about a minute)"
	$(INSTALL) '.[search]' || { echo "Going on without search by meaning"; $(INSTALL) .; }
	@$(BIN)/python -m compileall -q codex  # pip skips this for an editable install.
	@touch $@

.venv/.development: .venv/.runtime
	@echo "Installing the development tools"
	$(INSTALL) '.[search,notebooks,dev]'
	@touch $@
