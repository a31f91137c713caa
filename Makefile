# Each target sets up what it needs in .venv. On Windows, use the README's plain commands.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo run doctor test lint

demo: .venv/with-demo
	$(BIN)/okeybot demo

run doctor: .venv/with-bot .env
	$(BIN)/okeybot $@

test: .venv/with-dev
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.env:
	cp .env.example $@ && chmod 600 $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "okeybot needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.$(if $(filter-out bot,$*),[$*])'
	@touch $@
