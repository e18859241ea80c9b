# Tests are found by their names, so adding one needs no change here.
# test-c, test-api and test-web run one kind against a plain build; `test` runs them all under the sanitizers.

C_TESTS := $(call find,tests/engine tests/server,test_*.c)
THREADED_TESTS := $(shell grep -l 'server/host/pool.h' $(C_TESTS) /dev/null)
TEST_HELPERS := $(filter-out $(C_TESTS),$(call find,tests/support tests/engine tests/server,*.c))

SANITIZED := -O2 -g -fno-omit-frame-pointer -Werror
ASAN := $(SANITIZED) -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
TSAN := $(SANITIZED) -fsanitize=thread
# The sanitizers of GCC 12 and 13 cannot start under the wider address randomisation of newer kernels.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
NODE_TEST = PADDOCK=$(abspath $(BUILD)/paddock) $(FIXED_ADDRESSES) node --test --test-reporter=spec

.PHONY: test test-asan test-tsan test-c test-threaded test-api test-web
test: node_modules/.package-lock.json
	@$(MAKE) test-asan
	@$(MAKE) test-tsan
	@echo 'All tests passed.'

test-asan:
	@$(MAKE) --output-sync BUILD=$(BUILD)/asan CFLAGS='$(ASAN)' test-c test-api
	@$(MAKE) BUILD=$(BUILD)/asan CFLAGS='$(ASAN)' test-web

test-tsan:
	@$(MAKE) --output-sync BUILD=$(BUILD)/tsan CFLAGS='$(TSAN)' test-threaded test-api

test-c: $(C_TESTS:%.c=run/%)
test-threaded: $(THREADED_TESTS:%.c=run/%)

# For example, make run/tests/server/host/test_pool
run/%: $(BUILD)/%
	@$(FIXED_ADDRESSES) $<

test-api: $(BUILD)/paddock node_modules/.package-lock.json
	@$(NODE_TEST) $(call find,tests/api,*.test.js)

test-web: $(BUILD)/paddock node_modules/.package-lock.json
	@CHROMIUM="$$(mk/chromium.sh)" $(NODE_TEST) $(call find,tests/web tests/browser,*.test.js)

$(BUILD)/libtests.a: $(TEST_HELPERS:%.c=$(BUILD)/%.o)
	$(call show,AR)$(RM) $@ && $(AR) rcs $@ $^

$(C_TESTS:%.c=$(BUILD)/%): %: %.o $(BUILD)/libtests.a $(ARCHIVES)
	$(call link,check geos)

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
