C_FILES := $(call find,engine mk server tests,*.[ch]) $(call find,tests,*.cpp)
# How many states the static analyser explores from one function. Loops use up any number, and its own default
# takes several times as long: make lint ANALYSER_NODES=225000
ANALYSER_NODES := 25000
# `make setup lint` puts ruff there, because Debian 12 has none.
RUFF ?= $(firstword $(wildcard build/ruff/bin/ruff) ruff)

.PHONY: lint lint-format lint-tidy lint-js lint-types lint-python format
lint: node_modules/.package-lock.json
	@$(MAKE) --output-sync --keep-going lint-format lint-js lint-types lint-python lint-tidy
	@echo 'Lint passed.'

lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

lint-tidy: $(patsubst %,tidy/%,$(filter %.c,$(C_FILES)))

# For example, make tidy/server/main.c
tidy/%: %
	@clang-tidy --quiet $< -- $(LANGUAGE) $(INCLUDES) $(WARNINGS) -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_NODES)

lint-js: node_modules/.package-lock.json
	@node_modules/.bin/eslint --max-warnings 0 .

lint-types: node_modules/.package-lock.json
	@node_modules/.bin/tsc

.PHONY: has-ruff
has-ruff:
	@command -v $(RUFF) >/dev/null || { echo "Needs ruff. Run 'pipx install ruff~=0.16.0', or install micromamba" \
	  "and run 'make setup lint'. RUFF=/path/to/ruff names one that is not on the PATH." >&2; exit 1; }

PYTHON_FOLDERS := catalogue mk tests web

# The starters all have the same name, so mypy takes them one at a time.
lint-python: has-ruff
	@$(RUFF) check --quiet $(PYTHON_FOLDERS)
	@$(RUFF) format --quiet --diff $(PYTHON_FOLDERS)
	@mypy --no-error-summary
	@for starter in catalogue/*/starter.py; do mypy --no-error-summary $$starter || exit; done

format: has-ruff
	@clang-format -i $(C_FILES)
	@$(RUFF) format --quiet $(PYTHON_FOLDERS)
