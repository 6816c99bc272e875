PYTHON ?= python3
BIN := .venv/bin

.PHONY: sim card check test test-all lint mutants kill-test bench screens sounds hardware vm-test

sim: .venv/ready
	$(BIN)/ekbox sim

card: .venv/ready
	$(BIN)/ekbox card $(CARD)

check: lint test-all

test: SELECTED := -m 'not slow'
test test-all: .venv/ready
	$(BIN)/python -m compileall -q ekbox firmware/installer
	$(BIN)/pytest --numprocesses=auto --dist=worksteal $(SELECTED)

lint: .venv/lint-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy ekbox benchmarks sounds/synth.py docs/pictures/draw.py .ci/installed.py
	$(BIN)/lint-imports

mutants: .venv/ready
	$(BIN)/python -m pip install --quiet --editable '.[mutants]'
	$(BIN)/python -m tests.mutants $(MUTANTS)

kill-test: .venv/ready
	EKBOX_KILLS=1000 $(BIN)/pytest -s tests/store/test_kill.py

# With the old setuptools of a new venv, pygame loads pkg_resources, which it does not on a box.
bench: .venv/ready
	$(BIN)/python -m pip install --quiet --constraint firmware/constraints.txt setuptools
	$(BIN)/python -m compileall -q ekbox
	$(BIN)/ekbox bench
	$(BIN)/python -m benchmarks

screens: .venv/ready
	$(BIN)/python docs/pictures/draw.py
	$(BIN)/python -m docs.setup.draw

sounds:
	$(PYTHON) sounds/synth.py

hardware:
	bash hardware/build.sh

vm-test:
	bash firmware/vm/run.sh

.venv/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("ekbox needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	@$(BIN)/python -c 'import pip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	$(BIN)/python -m pip install --quiet --editable '.[test]'
	$(BIN)/python -m compileall -q ekbox
	touch $@

.venv/lint-ready: .venv/ready
	$(BIN)/python -m pip install --quiet --editable '.[lint]'
	touch $@
