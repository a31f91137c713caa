# Each target sets up what it needs in .venv. On Windows, use the README's plain commands.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run doctor test lint catalogue

demo: .venv/with-demo
	$(BIN)/okeybot demo

run doctor: .venv/with-bot .env
	$(BIN)/okeybot $@

# Two workers more than there are cores, as some tests wait. Many start the bot, so keep its bytecode.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(os.cpu_count() + 2)')
test: .venv/with-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses $(WORKERS) --dist worksteal

lint: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings a language's catalogue up to date with the source, or begins it: make catalogue LOCALE=de
LOCALE ?= tr
catalogue: .venv/with-bot
	cd okeybot && ../$(BIN)/pybabel -q extract --add-location=file --project=okeybot -o ../.venv/okeybot.pot .
	$(BIN)/pybabel update -i .venv/okeybot.pot -o okeybot/text/$(LOCALE).po -l $(subst -,_,$(LOCALE)) \
		--init-missing --no-wrap --no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date

.env:
	cp .env.example $@ && chmod 600 $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "okeybot needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.$(if $(filter-out bot,$*),[$*])'
	@$(INSTALL) --only-binary :all: orjson zlib-ng 2>/dev/null || echo 'Going on without the optional speed-ups.'
	@touch $@
