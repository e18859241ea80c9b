# `make test-work` measures the engine's work in basic blocks, which the compiler counts. Unlike a time, that
# number is the same in every run.

COUNTED := $(BUILD)/counted
WORK_TEST := $(BUILD)/tests/work/stop_polling

.PHONY: test-work counted-engine
test: test-work
test-work: $(WORK_TEST)
	@$<

$(COUNTED)/libpaddock.a: counted-engine
	@$(MAKE) BUILD=$(COUNTED) CFLAGS='-O1 -fsanitize-coverage=trace-pc' $@

$(WORK_TEST): %: %.o $(BUILD)/tests/support/main.o $(COUNTED)/libpaddock.a
	$(call link,check)
