# The HTTP server. A program that serves pages links $(HTTP) and $(HTTP_LIBS), and compiles what
# includes engine/http/json.h with $(HTTP_FLAGS).

HTTP_SOURCES := $(call sources,engine/http)
HTTP := $(BUILD)/libhttp.a
HTTP_FLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags libcjson 2>/dev/null))
HTTP_LIBS := -lmicrohttpd -lcjson

PACKAGES += libmicrohttpd-dev libcjson-dev
LINT_FLAGS += $(HTTP_FLAGS)
TEST_ARCHIVES_engine_http := $(HTTP)

$(call objects,$(HTTP_SOURCES)): private OWN_FLAGS = $(HTTP_FLAGS)
$(BUILD)/tests/engine/http/%: private OWN_LIBS += $(HTTP_LIBS)

$(HTTP): $(call objects,$(HTTP_SOURCES))
	$(archive)
