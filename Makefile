PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test test-r lint bench screenshots browser

run: $(VENV)/installed
	$(BIN)/python app.py

test: browser
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 -m "not r"

test-r: $(VENV)/installed-dev
	$(BIN)/pytest -m r

lint: $(VENV)/installed-dev node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings

bench: browser
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(BIN)/python -m benchmarks $(ONLY)

screenshots: browser
	$(BIN)/python -m scripts.screenshots

# Playwright's driver needs libatomic, which slim images lack.
browser: $(VENV)/installed-dev
	@command -v chromium >/dev/null || sh scripts/apt-install chromium libatomic1 || $(BIN)/playwright install chromium

# Debian ships Python without the part that makes environments.
$(VENV)/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV) || { sh scripts/apt-install python3-venv && $(PYTHON) -m venv $(VENV); }
	$(BIN)/pip install --quiet -r requirements.txt -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

node_modules/installed: package.json
	@command -v npm >/dev/null || sh scripts/apt-install nodejs npm
	npm install --no-audit --no-fund --ignore-scripts
	touch $@
