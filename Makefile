# Needs only Python 3.11+ and make. `make run ARGS="--port 9000"` passes flags on; so does `make test`.
PYTHON ?= python3
VENV ?= .venv
PINS := dev
BIN := $(VENV)/bin

.PHONY: run test quick test-lowest lint lint-web format openapi lock

run: $(VENV)/run
	@$(BIN)/python -m service serve $(ARGS)

test: $(VENV)/$(PINS)
	$(BIN)/python -m pytest -n auto $(ARGS)

# A sample of every layer. The benchmarks and the strong bots take seconds a test, so they are left out.
quick:
	$(MAKE) test ARGS="--quick -rfE --ignore=tests/benchmarks --ignore-glob='*strong.py' $(ARGS)"

# The main tests, on the lowest version of each dependency that pyproject.toml allows.
MAIN_TESTS := tests/domain tests/released tests/service/api tests/test_installed.py tests/examples/test_play.py \
	tests/service/server tests/service/process/test_serve.py tests/service/process/test_kill.py tests/workers/test_redis_tls.py \
	tests/workers/notices/test_http_sender.py tests/workers/notices/test_signing.py tests/workers/notices/test_push.py \
	tests/games/hearts/test_pinned_moves.py
test-lowest:
	$(MAKE) test VENV=.venv-lowest PINS=lowest ARGS="$(MAIN_TESTS) $(ARGS)"

lint: $(VENV)/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Node 20 or newer, which nothing else but a benchmark does.
lint-web:
	npm ci --silent
	npm run --silent lint

format: $(VENV)/dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

openapi: $(VENV)/run
	$(BIN)/python -m service openapi > openapi.yaml

# Needs uv. Run it after changing the dependencies in pyproject.toml.
# lowest.txt has each direct dependency at its floor, and all else as in dev.txt where the floors allow.
FLOORS := requirements/floors.tmp
LOCK := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
lock:
	rm -f $(FLOORS)
	$(LOCK) --all-extras --group dev -o requirements/dev.txt
	$(LOCK) -c requirements/dev.txt -o requirements/run.txt
	cp requirements/dev.txt requirements/lowest.txt
	$(LOCK) --all-extras --resolution lowest-direct --no-deps -o $(FLOORS)
	$(LOCK) --all-extras --group dev -c $(FLOORS) -o requirements/lowest.txt
	rm $(FLOORS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Kifu needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/run $(VENV)/dev $(VENV)/lowest: $(VENV)/%: requirements/%.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@
