# torres-web. npm supplies the board library that it embeds, and the tools that check its pages.

WEB_SOURCES := $(call sources,engine/web)
WEB := $(BUILD)/libweb.a
WEB_LIBS := $(HTTP_LIBS) -lsqlite3
WEB_BOARD := engine/web/node_modules/.package-lock.json
WEB_TOOLS := tests/engine/web/node_modules/.package-lock.json

PROGRAMS += $(BUILD)/torres-web
# Node.js from elsewhere brings its own npm, with which Debian's conflicts.
NODE_PACKAGES := $(if $(shell command -v npm),,nodejs npm ca-certificates)
PACKAGES += libsqlite3-dev chromium chromium-sandbox $(NODE_PACKAGES)
LINT_PACKAGES += $(NODE_PACKAGES)
TEST_ARCHIVES_engine_web := $(WEB) $(HTTP)

.PHONY: web lint-pages

web: $(BUILD)/torres-web ## Build and start the game in a browser (OPTIONS='--port 8000')
	@$< $(OPTIONS)

$(WEB_BOARD) $(WEB_TOOLS): %/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --include=dev
	@touch $@

$(BUILD)/web-sources: FORCE
	$(call remember,$(WEB_SOURCES))

$(call objects,$(WEB_SOURCES)): private OWN_FLAGS = $(HTTP_FLAGS)
$(BUILD)/objects/tests/engine/web/%.o: private OWN_FLAGS = $(HTTP_FLAGS)
$(call objects,engine/web/pages.c): $(wildcard engine/web/pages/*) $(WEB_BOARD)

$(WEB): $(call objects,$(WEB_SOURCES)) $(BUILD)/web-sources
	$(archive)

$(BUILD)/torres-web: private OWN_LIBS += $(WEB_LIBS)
$(BUILD)/tests/engine/web/%: private OWN_LIBS += $(WEB_LIBS)

$(BUILD)/torres-web: $(call objects,engine/web/main.c) $(WEB) $(HTTP) $(CORE)
	$(link)

# $(call selected,PATHS) is empty if ONLY leaves them all out.
selected = $(if $(ONLY),$(findstring $(ONLY),$(1)),yes)

run-tests: $(if $(call selected,tests/engine/web/test_browser.py),$(WEB_TOOLS))

LINT_TARGETS += $(if $(call selected,engine/web/pages/ tests/engine/web/),lint-pages)

lint-pages: $(WEB_TOOLS)
	tests/engine/web/node_modules/.bin/eslint --config tests/engine/web/eslint.config.js .
	tests/engine/web/node_modules/.bin/tsc --project engine/web/jsconfig.json
