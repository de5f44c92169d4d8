PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-model bench pictures train

run: .venv/run
	$(BIN)/mostrador $(ARGS)

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -n 2 --dist loadfile

test-model: .venv/dev .venv-model/ready
	$(BIN)/python -m scripts.real_model $(ARGS)

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

pictures: .venv/dev
	$(BIN)/python -m scripts.pictures

train: .venv/dev
	$(BIN)/python -m pip install --quiet -e ".[train]"
	OMP_NUM_THREADS=1 $(BIN)/python -m scripts.train

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[dev]"
	touch $@ .venv/run

.venv-model/ready: pyproject.toml
	$(PYTHON) -m venv .venv-model
	.venv-model/bin/python -m pip install --quiet "pip>=25.1"
	.venv-model/bin/python -m pip install --quiet --group model-server
	touch $@
