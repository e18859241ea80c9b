# The Python client, in the two forms that the daemon serves: one file, and a wheel.

# The system's packages, setuptools among them, are for the system's Python.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
CLIENT_SOURCES := $(wildcard web/paddock/*.py) web/paddock/py.typed
WHEEL_STAGE := $(BUILD)/wheel

$(BUILD)/paddock.py: mk/bundle_client.py $(CLIENT_SOURCES)
	@mkdir -p $(@D)
	$(call show,PY)$(PYTHON) $< web/paddock > $@

# setuptools writes beside the sources, so it gets a copy. Fixed dates and modes give the same bytes in every build.
$(WHEEL): pyproject.toml $(CLIENT_SOURCES)
	@$(PYTHON) -c 'import setuptools, wheel' || { echo "Needs Python 3 with setuptools and wheel." \
	  "On Debian and Ubuntu, 'make setup' installs them." >&2; exit 1; }
	@grep -q '^__version__ = "$(VERSION)"' web/paddock/__init__.py || \
	  { echo "Set __version__ in web/paddock/__init__.py to $(VERSION)." >&2; exit 1; }
	@$(RM) -r $(WHEEL_STAGE) && mkdir -p $(WHEEL_STAGE) && cp --parents $^ $(WHEEL_STAGE)
	$(call show,WHEEL)cd $(WHEEL_STAGE) && chmod -R u=rwX,go=rX . && umask 022 && SOURCE_DATE_EPOCH=315532800 \
	  $(PYTHON) -c 'from setuptools import build_meta; build_meta.build_wheel("..")' >log 2>&1 || { cat log; exit 1; }
