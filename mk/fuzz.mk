# `make fuzz` runs every target under tests/fuzz for FUZZ_SECONDS each, and `make fuzz/png` runs one.
# What they learn stays in build/fuzz/corpus for the next run; an input that fails is saved in build/fuzz.

FUZZ_SECONDS ?= 60
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(call find,tests/fuzz,*_fuzz.c))
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz fuzzers
fuzz: $(FUZZ_TARGETS:%=fuzz/%)

fuzzers:
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/tests/fuzz/%_fuzz)

fuzz/%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	@$(FIXED_ADDRESSES) $(FUZZ_BUILD)/tests/fuzz/$*_fuzz -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
	  -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/corpus/$* tests/fuzz/seeds/$* 2>$(FUZZ_BUILD)/$*.log \
	  || { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

$(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/%_fuzz): %: %.o $(ARCHIVES)
	$(call link,zlib) -fsanitize=fuzzer
