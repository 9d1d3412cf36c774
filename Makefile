PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# What `make conformance` and `make bench` read; see docs/development.md.
export INPUTS MLIR_INCLUDES SOURCES

# The unit tests that run shipped natives. With the conformance tests, they must run them all.
NATIVES_TESTS := tests/runtime/dialects tests/runtime/syntax tests/runtime/definitions \
	tests/runtime/ops tests/emit/translate/test_dialect_natives.py tests/emit/xdsl/test_derived.py \
	tests/emit/xdsl/test_methods.py tests/emit/translate/test_trait_methods.py tests/defs/test_core_dialects.py

EXAMPLES := tests/test_docs.py::test_the_examples_run

.PHONY: build test examples lint conformance bench bytecode

build: bytecode
	$(BIN)/python -m tdgen.emit.natives.shipped
	$(BIN)/tdgen build

test: bytecode
	$(BIN)/pytest -q -n 2 --dist worksteal --ignore tests/conformance --deselect $(EXAMPLES)

examples: bytecode
	$(BIN)/pytest -q -n 2 --dist worksteal $(EXAMPLES)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/black --check -q tdgen tests generated
	$(BIN)/mypy --strict -p tdgen -p generated
	$(BIN)/tdgen build --check

conformance: bytecode $(VENV)/.conformance
	PYTHONHASHSEED=0 $(BIN)/pytest -q -n 2 --dist loadfile -rP -p tests.natives_run tests/conformance $(NATIVES_TESTS)

bench: bytecode $(VENV)/.conformance
	$(BIN)/python -m tests.benchmarks

# pip compiles a wheel as it installs it, but not an editable checkout.
bytecode: $(VENV)/.dev
	@$(BIN)/python -m compileall -q tdgen

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.dev $(VENV)/.conformance: $(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[$*]'
	touch $@
