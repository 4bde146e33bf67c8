PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo test lint benchmark

demo: $(READY)
	$(BIN)/studytrail demo

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

# mypy finds a package by its folders, so it is shown the installed layout.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/typecheck/studytrail
	ln -sfn ../../../engine build/typecheck/studytrail/engine
	ln -sfn ../../../dashboard build/typecheck/studytrail/dashboard
	cd build/typecheck && ../../$(BIN)/mypy --config-file ../../pyproject.toml -p studytrail.engine -p studytrail.dashboard
	$(BIN)/lint-imports --no-cache

benchmark: $(READY)
	$(BIN)/python -m tests.benchmarks

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
