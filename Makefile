PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test test-r test-oldest lint bench screenshots browser

run: $(VENV)/installed
	$(BIN)/python app.py

test: browser
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal -m "not r"

test-r: $(VENV)/installed-dev
	$(BIN)/pytest -m r

# The reader, the API, the exports and the main journey, on the oldest libraries that pyproject.toml allows.
OLDEST_TESTS ?= tests/data tests/prepare tests/web/test_callbacks.py tests/exports/test_excel.py tests/test_docs.py \
	tests/browser/test_explore.py::test_upload_then_the_three_scalings
test-oldest: browser .venv-oldest/installed
	OPENBLAS_NUM_THREADS=1 .venv-oldest/bin/pytest -n 2 --dist worksteal -m "not r" $(OLDEST_TESTS)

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

.venv-oldest/installed: pyproject.toml
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) scripts/oldest.py > .venv-oldest/requirements.txt
	.venv-oldest/bin/pip install --quiet --no-compile -r .venv-oldest/requirements.txt -e ".[test]"
	touch $@

node_modules/installed: package.json
	@command -v npm >/dev/null || sh scripts/apt-install nodejs npm
	npm install --no-audit --no-fund --ignore-scripts
	touch $@
