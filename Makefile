# Each target sets up .venv first, and again whenever the dependencies or the engine change.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
COMPILED := $(wildcard $(addprefix cityscape/,play/*.py table/*.py effects/*.py effects/*/*.py engine/*.py bots/*.py bots/expert/*.py bots/expert/*.c die/*.py playtest/danger/*.py))

.PHONY: lab dashboard test lint bench notebooks expert

lab: .venv/installed
	$(BIN)/cityscape lab $(ARGS)

dashboard: .venv/installed
	$(BIN)/cityscape dashboard $(ARGS)

# Where Python is set to write no bytecode, each kernel and worker would compile the package again.
test: .venv/installed .venv/browser
	$(BIN)/python -m compileall -q cityscape widgets
	$(BIN)/python -m pytest -n logical --maxprocesses 4 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: .venv/installed
	$(BIN)/python .ci/lint.py

# Plays the design book's stale studies again, and stores fresh outputs in the notebooks.
notebooks: .venv/installed
	$(BIN)/cityscape check --rebuild --results data/book
	$(BIN)/jupyter nbconvert --to notebook --execute --inplace \
		--ExecutePreprocessor.record_timing=False --ExecutePreprocessor.store_widget_state=False \
		$(filter-out %/dashboard.ipynb,$(wildcard notebooks/[a-z]*.ipynb))

# Trains the shipped nets again from nothing. If it is stopped, it goes on when it is run again.
expert: .venv/installed
	$(BIN)/python -m cityscape.balance.practice.shipping build/expert/stages build/expert/nets
	rm -r data/expert && mv build/expert/nets data/expert && rm -r build/expert

bench: .venv/installed .venv/browser
	$(INSTALL) icepool open_spiel
	set -e; for script in benchmarks/[a-z]*.py; do $(BIN)/python $$script; done

.venv/installed: pyproject.toml setup.py constraints.txt $(COMPILED)
	@echo "Setting up .venv and compiling the engine. This takes a few minutes."
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) -e ".[test,lint]"
	touch $@

# The browser tests use a Chromium on PATH, or else Playwright's own.
.venv/browser: | .venv/installed
	-test -n "$$CITYSCAPE_CHROMIUM" || command -v chromium || command -v chromium-browser \
		|| $(BIN)/python -m playwright install chromium
	touch $@
