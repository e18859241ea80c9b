# What takes too long for `make test`. `make soak` keeps a daemon busy for SOAK_MINUTES, and `make soak-asan` does so
# under the sanitizers. `make shake` runs it out of descriptors and memory, and goes past its limits.

.PHONY: soak soak-asan shake
soak: $(BUILD)/paddock node_modules/.package-lock.json
	@PADDOCK=$(abspath $<) $(FIXED_ADDRESSES) node tests/shake/soak.js

soak-asan:
	@$(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(ASAN)' soak

shake: $(patsubst %,run/%,$(call find,tests/shake,*.test.js))
