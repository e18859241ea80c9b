# make install     the program, its manual page and libpaddock; PREFIX, DESTDIR and LIBDIR say where
# make uninstall   with the same variables
# make dist        build/paddock-VERSION.tar.gz, from the last commit
# make deb         build/paddock_VERSION_ARCH.deb, from the sources as they are

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
OBJCOPY ?= objcopy
# Its number goes up only if a program that was linked with the last release would break.
SONAME := libpaddock.so.0
SHIPPED := $(BUILD)/paddock $(BUILD)/paddock.1 $(BUILD)/lib/libpaddock.a $(BUILD)/lib/$(SONAME)

.PHONY: install uninstall dist deb
all: $(SHIPPED)

install: $(SHIPPED)
	install -D -m 755 $(BUILD)/paddock '$(DESTDIR)$(PREFIX)/bin/paddock'
	install -D -m 644 $(BUILD)/paddock.1 '$(DESTDIR)$(PREFIX)/share/man/man1/paddock.1'
	install -D -m 644 engine/library/paddock.h '$(DESTDIR)$(PREFIX)/include/paddock.h'
	install -D -m 644 -t '$(DESTDIR)$(LIBDIR)' $(BUILD)/lib/libpaddock.a $(BUILD)/lib/$(SONAME)
	ln -sf $(SONAME) '$(DESTDIR)$(LIBDIR)/libpaddock.so'
	install -D -m 644 packaging/paddock.pc.in '$(DESTDIR)$(LIBDIR)/pkgconfig/paddock.pc'
	sed -i 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
	  '$(DESTDIR)$(LIBDIR)/pkgconfig/paddock.pc'
	@if [ -z '$(DESTDIR)' ] && [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" ldconfig; fi

uninstall:
	$(RM) $(foreach file,bin/paddock share/man/man1/paddock.1 include/paddock.h,'$(DESTDIR)$(PREFIX)/$(file)')
	$(RM) $(foreach file,libpaddock.a libpaddock.so $(SONAME) pkgconfig/paddock.pc,'$(DESTDIR)$(LIBDIR)/$(file)')

# The whole engine as one object, in which every name but those of paddock.h is private.
$(BUILD)/lib/paddock.o: $(ENGINE_OBJECTS)
	@mkdir -p $(@D)
	$(call show,LD)$(LD) -r --force-group-allocation $^ -o $@ && $(OBJCOPY) -w --keep-global-symbol='paddock_*' $@

$(BUILD)/lib/libpaddock.a: $(BUILD)/lib/paddock.o
	$(call show,AR)$(RM) $@ && $(AR) rcs $@ $^

$(BUILD)/lib/$(SONAME): $(BUILD)/lib/paddock.o
	$(call show,LD)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) $^ -lm -o $@

$(BUILD)/paddock.1: mk/manual.sh packaging/paddock.1.in $(BUILD)/paddock
	$(call show,MAN)$(FIXED_ADDRESSES) $^ > $@

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=paddock-$(VERSION)/ -o $(BUILD)/paddock-$(VERSION).tar.gz HEAD

# Debian's tools clean the tree and write beside it, so they get a copy.
deb:
	$(RM) -r $(BUILD)/deb
	mkdir -p $(BUILD)/deb
	cp -R Makefile README.md openapi.yaml pyproject.toml docs engine mk packaging packaging/debian server web $(BUILD)/deb
	printf 'paddock (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' '$(VERSION)' \
	  "$$(sed -n 's/^Maintainer: //p' packaging/debian/control)" "$$(date -R)" > $(BUILD)/deb/debian/changelog
	cd $(BUILD)/deb && env -u MAKEFLAGS -u BUILD DEB_BUILD_OPTIONS=noautodbgsym dpkg-buildpackage -b -uc

# Installs into a folder, tests what is there, and sees that uninstalling leaves no file behind.
TRIAL := DESTDIR=$(abspath $(BUILD))/trial PREFIX=/opt/paddock LIBDIR=/opt/paddock/lib
.PHONY: test-install
test-install: $(SHIPPED) node_modules/.package-lock.json
	@$(RM) -r $(BUILD)/trial && $(MAKE) --silent install $(TRIAL)
	@$(TRIAL) CFLAGS='$(CFLAGS)' $(FIXED_ADDRESSES) node --test --test-reporter=spec tests/install/install.test.js
	@$(MAKE) --silent uninstall $(TRIAL) && ! find $(BUILD)/trial ! -type d | grep .
