C_FILES := $(call find,engine mk server tests,*.[ch]) $(call find,tests,*.cpp)
# How many states the static analyser explores from one function. Loops use up any number, and its own default
# takes several times as long: make lint ANALYSER_NODES=225000
ANALYSER_NODES := 25000

.PHONY: lint lint-format lint-tidy lint-js lint-types format
lint: node_modules/.package-lock.json
	@$(MAKE) --output-sync --keep-going lint-format lint-js lint-types lint-tidy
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

format:
	@clang-format -i $(C_FILES)
