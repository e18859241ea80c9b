# Tests are found by their names, so adding one needs no change here.
# test-c, test-api and test-web run one kind against a plain build; `test` runs them all under the sanitizers.

C_TESTS := $(call find,tests/engine tests/server,test_*.c)
THREADED_TESTS := $(shell grep -lE 'server/(jobs/pool|store/store).h' $(C_TESTS) /dev/null)
TEST_HELPERS := $(filter-out $(C_TESTS),$(call find,tests/support tests/engine tests/server,*.c))
API_TESTS := $(call find,tests/api,*.test.js)
WEB_TESTS := $(call find,tests/browser,*.test.js) $(call find,tests/web,*.test.js)
# These send one request at a time, by ways that other tests take with many clients at once.
SERIAL := agents arm assignment_files balanced catalogue_starters checks client client_install client_programs conformance
SERIAL += course_sheets digest edge_cases environment fair_marks fixtures footprints forward_only goals grade
SERIAL += grade_formula grade_matches grid_costs grid_variants hints hints_in_class http kinds kinodynamic_rrt layout
SERIAL += path_cases path_files plans proxy pursuit pursuit_assignments pursuit_secrets refusals roadmap rounded_orders
SERIAL += samples searches trees vehicle_costs wildfire_secrets
SERIAL_API_TESTS := $(SERIAL:%=tests/api/%.test.js)

SANITIZED := -O1 -g1 -fno-omit-frame-pointer -Werror
ASAN := $(SANITIZED) -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
TSAN := $(SANITIZED) -fsanitize=thread
# The sanitizers of GCC 12 and 13 cannot start under the wider address randomisation of newer kernels.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: test test-asan test-tsan test-c test-threaded test-api test-web
test: node_modules/.package-lock.json
	@$(MAKE) test-asan test-tsan
	@echo 'All tests passed.'

test-asan: node_modules/.package-lock.json
	@$(MAKE) --output-sync BUILD=$(BUILD)/asan CFLAGS='$(ASAN)' test-c test-web test-api test-install

test-tsan: node_modules/.package-lock.json
	@$(MAKE) --output-sync BUILD=$(BUILD)/tsan CFLAGS='$(TSAN)' test-threaded

test-c: $(C_TESTS:%.c=run/%)
test-api: $(API_TESTS:%=run/%)
test-web: $(WEB_TESTS:%=run/%)
test-threaded: $(THREADED_TESTS:%.c=run/%) $(addprefix run/,$(filter-out $(SERIAL_API_TESTS),$(API_TESTS)))

# For example, make run/tests/server/jobs/test_pool
run/%: $(BUILD)/%
	@$(FIXED_ADDRESSES) $<

# For example, make run/tests/api/plans.test.js
run/%.js: %.js $(BUILD)/paddock node_modules/.package-lock.json
	@PADDOCK=$(abspath $(BUILD)/paddock) $(FIXED_ADDRESSES) node --test --test-reporter=spec $<

$(BUILD)/libtests.a: $(TEST_HELPERS:%.c=$(BUILD)/%.o)
	$(call show,AR)$(RM) $@ && $(AR) rcs $@ $^

$(C_TESTS:%.c=$(BUILD)/%): %: %.o $(BUILD)/libtests.a $(ARCHIVES)
	$(call link,check geos)

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
