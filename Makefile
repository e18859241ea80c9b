BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-psabi
# Fused multiply-adds would change results from one processor to the next.
ALL_CFLAGS = -std=c17 -D_GNU_SOURCE -I. -ffp-contract=off -fno-math-errno $(WARNINGS) $(CFLAGS) -MMD -MP

ENGINE_SOURCES := $(shell find engine -name '*.c' | sort)
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(BUILD)/%.o)
# A vector kernel is compiled twice, and the processor decides at run time which one runs.
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine)),)
ENGINE_OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(filter %_kernel.c,$(ENGINE_SOURCES)))
endif
TEST_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))

all: $(BUILD)/libpaddock.a

$(BUILD)/libpaddock.a: $(ENGINE_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/%.avx2.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -mavx2 -DKERNEL_AVX2 -c $< -o $@

$(BUILD)/tests/engine/%: $(BUILD)/tests/engine/%.o $(TEST_SUPPORT) $(BUILD)/libpaddock.a
	$(CC) $(CFLAGS) $^ $(shell pkg-config --libs check) -lm -o $@

.SECONDARY:
-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
