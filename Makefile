# make              build build/paddock
# make run          build it and serve; ARGS='--port 9000' passes flags
# make test         every test, under the sanitizers; mk/test.mk has the parts
# make bench        the benchmarks; mk/bench.mk has the options
# make fuzz         libFuzzer on the readers of uploads and requests; mk/fuzz.mk has the options
# make soak, shake  long runs, and running out of things; mk/shake.mk has the options
# make lint         formatting, static analysis and types
# make format       reformat the C and Python sources
# make install      under PREFIX; mk/install.mk has the options, and uninstall, dist and deb
# make clean
# make setup GOAL   first install the missing packages that GOAL needs (Debian and Ubuntu)

MAKEFLAGS += --no-print-directory --no-builtin-rules
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other goals run in a make of their own, which finds the new compiler and libraries when it starts.
GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(GOALS)
setup:
	@mk/setup.sh $(GOALS)
ifneq ($(GOALS),)
	@$(MAKE) $(GOALS)
$(GOALS): setup
	@:
endif

else

# These goals would disturb the others if they ran beside them.
ifneq ($(and $(word 2,$(MAKECMDGOALS)),$(filter clean format bench,$(MAKECMDGOALS))),)
.NOTPARALLEL:
endif

include mk/build.mk mk/client.mk mk/test.mk mk/work.mk mk/bench.mk mk/fuzz.mk mk/shake.mk mk/lint.mk mk/install.mk

endif
