# Benchmarks are found by their names, and print tables in Markdown for docs/performance.md.
# `make bench ONLY=planners` runs one. OMPL names the folder that OMPL 1.7 is installed in.

OMPL ?= $(wildcard build/ompl)
ONLY ?= *
C_BENCHES := $(call find,tests/bench,*_bench.c)
BENCH_HELPERS := $(filter-out $(C_BENCHES),$(call find,tests/bench,*.c))
CHOSEN_C := $(patsubst %.c,$(BUILD)/%,$(call find,tests/bench,$(ONLY)_bench.c))
CHOSEN_JS := $(call find,tests/bench,$(ONLY)_bench.js)
PEER := $(if $(OMPL),$(BUILD)/tests/bench/ompl_peer.so)
PORTABLE := $(BUILD)/portable/tests/bench/filters_bench
PLANS := $(BUILD)/tests/bench/plans_bench

ifeq ($(filter bench,$(MAKECMDGOALS))$(CHOSEN_C)$(CHOSEN_JS),bench)
$(error ONLY=$(ONLY) names no benchmark: there is no $(ONLY)_bench.c or $(ONLY)_bench.js in tests/bench)
endif

.PHONY: bench portable-bench
# One at a time, so that each has the machine to itself.
bench: $(CHOSEN_C) $(PEER) portable-bench $(PLANS) $(BUILD)/paddock node_modules/.package-lock.json
	@for bench in $(CHOSEN_C); do echo; PEER=$(PEER) PORTABLE=$(PORTABLE) $$bench || exit; done
	@for bench in $(CHOSEN_JS); do echo; PADDOCK=$(BUILD)/paddock PLANS=$(PLANS) node $$bench || exit; done

portable-bench:
	@$(MAKE) --silent BUILD=$(BUILD)/portable CPPFLAGS=-DKERNEL_PORTABLE_ONLY BENCH_ARCHIVES=libpaddock.a $(PORTABLE)

BENCH_ARCHIVES := libserver.a libpaddock.a
$(C_BENCHES:%.c=$(BUILD)/%): %: %.o $(BENCH_HELPERS:%.c=$(BUILD)/%.o) $(addprefix $(BUILD)/,$(BENCH_ARCHIVES))
	$(call link)

$(PEER): tests/bench/ompl_peer.cpp tests/bench/peer.h
	@mkdir -p $(@D)
	$(call show,CXX)$(CXX) -std=c++17 -O2 -fPIC -shared -I. $< -o $@ \
	  $(addprefix -isystem $(OMPL)/include/,ompl-1.7 . eigen3) -L$(OMPL)/lib -Wl,-rpath,$(abspath $(OMPL))/lib -lompl
