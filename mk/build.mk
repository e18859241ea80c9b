BUILD ?= build
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/.*PADDOCK_VERSION "\(.*\)"/\1/p' server/support/version.h)
LIBRARIES := libmicrohttpd libuv jansson libsodium yaml-0.1 libpng libjpeg sqlite3 libarchive libseccomp
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wno-psabi
# Fused multiply-adds would change results from one processor to the next.
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -ffp-contract=off -fno-math-errno
INCLUDES := $(shell pkg-config --cflags $(LIBRARIES) 2>/dev/null)
ALL_CFLAGS = $(LANGUAGE) $(INCLUDES) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP

# V=1 shows whole commands.
show = $(if $(V),,@echo '  $1 $@';)
link = $(call show,LD)$(CC) $(CFLAGS) $(LDFLAGS) $^ $$(pkg-config --libs $(LIBRARIES) $1) -lm -pthread -o $@
find = $(sort $(shell find $1 -type f -name '$2' 2>/dev/null))

ENGINE_SOURCES := $(call find,engine,*.c)
ENGINE_OBJECTS := $(ENGINE_SOURCES:%.c=$(BUILD)/%.o)
# A vector kernel is compiled twice, and the processor decides at run time which one runs.
ifneq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null)),)
ENGINE_OBJECTS += $(patsubst %.c,$(BUILD)/%.avx2.o,$(filter %_kernel.c,$(ENGINE_SOURCES)))
endif
# The same objects make the installed shared library.
$(ENGINE_OBJECTS): ALL_CFLAGS += -fPIC -fno-semantic-interposition -fno-lto
SERVER_SOURCES := $(filter-out server/main.c,$(call find,server,*.c))
WHEEL := $(BUILD)/paddock-$(VERSION)-py3-none-any.whl
EMBEDDED := $(filter-out web/paddock/%,$(call find,web,[!.]*)) openapi.yaml $(BUILD)/openapi.json
EMBEDDED += $(BUILD)/paddock.py $(WHEEL)
CATALOGUE := $(sort $(patsubst %/.,%,$(wildcard catalogue/*/.)))
ARCHIVES := $(BUILD)/libserver.a $(BUILD)/libpaddock.a

.PHONY: all run clean libraries
all: $(BUILD)/paddock

run: $(BUILD)/paddock
	@exec $< serve $(ARGS)

clean:
	$(RM) -r $(BUILD)

libraries:
	@pkg-config --exists $(LIBRARIES) || { echo "Needs a C compiler, pkg-config and $(LIBRARIES)." \
	  "On Debian and Ubuntu, 'make setup' installs them." >&2; exit 1; }

$(BUILD)/paddock: $(BUILD)/server/main.o $(BUILD)/embedded.o $(ARCHIVES)
	$(call link)

$(BUILD)/libpaddock.a: $(ENGINE_OBJECTS)
$(BUILD)/libserver.a: $(SERVER_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/catalogue.o $(BUILD)/gradescope_scripts.o
$(ARCHIVES):
	$(call show,AR)$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/%.o: %.c mk/build.mk | libraries
	@mkdir -p $(@D)
	$(call show,CC)$(CC) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/%.avx2.o: %.c mk/build.mk | libraries
	@mkdir -p $(@D)
	$(call show,CC)$(CC) $(ALL_CFLAGS) -mavx2 -DKERNEL_AVX2 -c $< -o $@

$(BUILD)/openapi.json: openapi.yaml mk/yaml_to_json.c | libraries
	@mkdir -p $(@D)
	@$(CC) $(WARNINGS) mk/yaml_to_json.c $$(pkg-config --cflags --libs jansson yaml-0.1) -o $(BUILD)/yaml_to_json
	$(call show,JSON)$(BUILD)/yaml_to_json < $< > $@

# The folders are prerequisites too, so that a file which is removed leaves the program.
$(BUILD)/embedded.c: mk/embed.sh $(EMBEDDED) $(filter web/%,$(sort $(dir $(EMBEDDED))))
	@mkdir -p $(@D)
	$(call show,EMBED)mk/embed.sh $(EMBEDDED) > $@

$(BUILD)/catalogue.c: mk/embed_catalogue.sh $(wildcard catalogue catalogue/* catalogue/*/*)
	@mkdir -p $(@D)
	$(call show,EMBED)mk/embed_catalogue.sh $(CATALOGUE) > $@

$(BUILD)/gradescope_scripts.c: mk/embed.sh $(wildcard packaging/gradescope/*)
	@mkdir -p $(@D)
	$(call show,EMBED)TABLE=GRADESCOPE_SCRIPTS $^ > $@

$(BUILD)/embedded.o $(BUILD)/catalogue.o $(BUILD)/gradescope_scripts.o: %.o: %.c | libraries
	$(call show,CC)$(CC) $(ALL_CFLAGS) -c $< -o $@

.SECONDARY:
.DELETE_ON_ERROR:
-include $(call find,$(addprefix $(BUILD)/,engine server tests embedded.d catalogue.d gradescope_scripts.d),*.d)
